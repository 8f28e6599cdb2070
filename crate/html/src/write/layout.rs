//! Puts finished blocks on lines, inside the lists and quotations that are open.

/// Containers nested deeper than this get no prefix, which could otherwise dwarf each line's text.
const MAX_NESTING: usize = 16;

/// Once prefixes have taken this much more than the text, only the outermost container has one.
const FREE_PREFIX_BYTES: usize = 1 << 20;

/// A list item, quotation or note. Nothing of it is written until a block goes into it.
pub struct Container {
    /// The prefix of its first line.
    pub marker: String,
    /// The prefix of each later line.
    pub indent: &'static str,
    /// Whether it follows the block before it with no blank line.
    pub is_tight: bool,
}

impl Container {
    pub fn list_item(marker: &str, task_box: &str, is_tight: bool) -> Self {
        Self {
            indent: &"            "[..marker.len()],
            marker: [marker, task_box].concat(),
            is_tight,
        }
    }
}

/// The output so far, and the containers that its next block goes into.
#[derive(Default)]
pub struct BlockLines {
    output: String,
    containers: Vec<Container>,
    /// How many of the containers, from the outside, have been written to.
    started: usize,
    /// A thematic break that waits for a block to follow it, and its depth.
    pending_rule: Option<usize>,
    /// Where the last list ended, at which depth, and the sign of its markers.
    last_list: Option<(usize, usize, char)>,
    /// The size of the blocks, without their prefixes.
    text_bytes: usize,
    /// How many containers have their prefix in the block that is being written.
    nesting: usize,
}

impl BlockLines {
    pub fn open(&mut self, container: Container) {
        self.containers.push(container);
    }

    pub fn close(&mut self) {
        self.containers.pop();
        self.started = self.started.min(self.containers.len());
        self.pending_rule = self.pending_rule.filter(|&depth| depth <= self.containers.len());
    }

    pub fn len(&self) -> usize {
        self.output.len()
    }

    /// Chooses the sign of a list's markers. Two lists in a row would merge if theirs were the
    /// same.
    pub fn list_sign(&self, usual: char, other: char) -> char {
        if self.last_list == Some((self.len(), self.containers.len(), usual)) {
            other
        } else {
            usual
        }
    }

    pub fn end_list(&mut self, sign: char) {
        self.last_list = Some((self.len(), self.containers.len(), sign));
    }

    pub fn rule(&mut self) {
        if !self.output.is_empty() && self.started == self.containers.len() {
            self.pending_rule = Some(self.started);
        }
    }

    pub fn written(&self) -> &str {
        &self.output
    }

    /// Adds a block, and returns where its first line starts, unless it is empty.
    pub fn block(&mut self, text: &str) -> Option<usize> {
        if text.is_empty() {
            return None;
        }
        self.text_bytes += text.len();
        self.nesting = self.affordable_nesting(text);
        let follows_rule = self.pending_rule.take().is_some();
        if follows_rule {
            self.blank_line();
            self.output.push('\n');
            self.indent();
            self.output += "---";
        }
        if !self.output.is_empty() {
            if follows_rule || !self.containers.get(self.started).is_some_and(|next| next.is_tight)
            {
                self.blank_line();
            }
            self.output.push('\n');
        }
        let start = self.output.len();
        if self.containers.is_empty() {
            self.output += text;
            return Some(start);
        }
        let mut lines = text.split('\n');
        self.indent();
        for container in self.containers.iter().take(self.nesting).skip(self.started) {
            self.output += &container.marker;
        }
        self.started = self.containers.len();
        self.output += lines.next().unwrap_or("");
        for line in lines {
            if line.is_empty() {
                self.blank_line();
            } else {
                self.output.push('\n');
                self.indent();
                self.output += line;
            }
        }
        Some(start)
    }

    pub fn finish(self) -> String {
        self.output
    }

    fn affordable_nesting(&self, text: &str) -> usize {
        let prefix: usize =
            self.containers.iter().take(MAX_NESTING).map(|container| container.indent.len()).sum();
        let lines =
            if prefix == 0 { 0 } else { 1 + memchr::memchr_iter(b'\n', text.as_bytes()).count() };
        let is_affordable =
            self.output.len() + prefix * lines <= FREE_PREFIX_BYTES + 2 * self.text_bytes;
        if is_affordable { MAX_NESTING } else { 1 }
    }

    fn indent(&mut self) {
        for container in &self.containers[..self.started.min(self.nesting)] {
            self.output += container.indent;
        }
    }

    fn blank_line(&mut self) {
        self.output.push('\n');
        self.indent();
        self.output.truncate(self.output.trim_end_matches(' ').len());
    }
}
