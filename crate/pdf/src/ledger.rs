//! Accounts for every character that a page draws. Each is written, or left out by a rule that says
//! so here. If any is left over, the layout has lost it, and the page is flagged.

/// The signs that the writer replaces or removes: the dots of leaders, hyphens at the ends of lines,
/// the markers of lists, mirrored brackets, the typographic forms and folding marks in listings,
/// characters of no width, and all but one of a stretch of unknown glyphs.
const REWRITTEN_ASCII: &[u8] = b".-*+,()[]{}<>";
const REWRITTEN: &str = "\u{ad}\u{2010}–—•◦▪▫■□●○‣⁃∙·◆◇►▶➢➤❖«»’−∗˜∼ˆ˓→↪←↩␣\u{200b}\u{feff}\u{fffd}";

/// For each character, how many more of it were drawn than are accounted for. Characters beyond
/// ASCII share the places of the control characters.
#[derive(Clone)]
pub struct Ledger([i32; 128]);

impl Default for Ledger {
    fn default() -> Self {
        Self([0; 128])
    }
}

impl Ledger {
    /// Enters text that the page draws.
    pub fn draw(&mut self, text: &str) {
        self.add(text, 1);
    }

    /// Enters text that is in the result.
    pub fn write(&mut self, text: &str) {
        self.add(text, -1);
    }

    /// Enters text that a rule leaves out on purpose. `docs/pdf.md` lists those rules.
    pub fn omit(&mut self, text: &str) {
        self.add(text, -1);
    }

    /// Whether something was drawn, and is neither written nor omitted.
    pub fn has_loss(&self) -> bool {
        (0u8..).zip(self.0).any(|(code, left)| left > 0 && !REWRITTEN_ASCII.contains(&code))
    }

    fn add(&mut self, text: &str, count: i32) {
        for c in text.chars() {
            if c.is_ascii_graphic() {
                self.0[c as usize] += count;
            } else if !(c.is_whitespace() || c.is_control() || REWRITTEN.contains(c)) {
                self.0[c as usize % 32] += count;
            }
        }
    }
}
