//! The pages that one file names, with the words that it has for each. The layout is flat, so that
//! the host's thread decodes it with few allocations.

use serde::{Deserialize, Serialize};

/// Many short texts in one buffer.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Strings {
    #[serde(deserialize_with = "smartfetch_document::text::deserialize")]
    text: String,
    ends: Vec<u32>,
}

impl Strings {
    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.ends.push(self.text.len() as u32);
    }

    pub fn get(&self, place: usize) -> &str {
        let start = place.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..self.ends[place] as usize]
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|place| self.get(place))
    }

    pub fn heap_bytes(&self) -> usize {
        self.text.len() + size_of_val(self.ends.as_slice())
    }
}

/// What a text is to the page that it describes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum LabelKind {
    /// The name of the whole page.
    Title,
    /// A heading, an API name or another short text, with how much it says beside 1 for a title.
    Name(f32),
    /// Running text.
    Text,
}

/// One text about one page.
#[derive(Debug, Serialize, Deserialize)]
pub struct Label {
    pub page: u32,
    pub kind: LabelKind,
    /// Whether it belongs to the same link or entry as the label before it.
    pub continues: bool,
}

/// The pages that one file names.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Listing {
    /// The path and query string of each page, which is on the file's origin.
    pub paths: Strings,
    /// For each page, how likely it is to list other pages, from 0 to 1.
    pub hub_scores: Vec<f32>,
    /// The pages whose language the file states, with that language's tag.
    pub languages: Vec<(u32, String)>,
    pub labels: Vec<Label>,
    /// The text of each label.
    pub texts: Strings,
    pub postings: Postings,
    /// Whether the file had more than a listing can hold.
    pub is_cut: bool,
}

impl Listing {
    pub fn heap_bytes(&self) -> usize {
        self.paths.heap_bytes()
            + size_of_val(self.hub_scores.as_slice())
            + 2 * size_of_val(self.languages.as_slice())
            + size_of_val(self.labels.as_slice())
            + self.texts.heap_bytes()
            + self.postings.heap_bytes()
    }
}

/// An inverted index: for each word stem, the pages that have it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Postings {
    /// In ascending order.
    stems: Strings,
    /// Where the entries of each stem end.
    ends: Vec<u32>,
    /// Each entry is three bytes of a page's number and one of the stem's strength there.
    #[serde(with = "serde_bytes")]
    entries: Vec<u8>,
}

impl Postings {
    /// Adds a stem that sorts after all earlier ones, with its pages and strengths from 0 to 1.
    pub fn push(&mut self, stem: &str, pages: impl IntoIterator<Item = (u32, f32)>) {
        for (page, strength) in pages {
            let [low, middle, high, _] = page.to_le_bytes();
            self.entries.extend([low, middle, high, (strength * 255.0) as u8]);
        }
        self.stems.push(stem);
        self.ends.push(self.entries.len() as u32);
    }

    /// Returns the pages that have this stem, if the index knows it.
    pub fn pages(&self, stem: &str) -> Option<impl Iterator<Item = (u32, f32)> + use<'_>> {
        let (mut low, mut high) = (0, self.stems.len());
        while low < high {
            let middle = low.midpoint(high);
            if self.stems.get(middle) < stem { low = middle + 1 } else { high = middle }
        }
        if low == self.stems.len() || self.stems.get(low) != stem {
            return None;
        }
        let start = low.checked_sub(1).map_or(0, |before| self.ends[before]);
        let (entries, _) = self.entries[start as usize..self.ends[low] as usize].as_chunks();
        Some(entries.iter().map(|&[low, middle, high, strength]| {
            (u32::from_le_bytes([low, middle, high, 0]), f32::from(strength) / 255.0)
        }))
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    fn heap_bytes(&self) -> usize {
        self.stems.heap_bytes() + size_of_val(self.ends.as_slice()) + self.entries.len()
    }
}
