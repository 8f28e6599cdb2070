//! Finds where each definition starts and ends.
//!
//! Indentation says what lies inside one. If the file's brackets balance, an open bracket does too,
//! which covers code that is not indented. They may not, after a string that was misread.

use super::Language;
use super::declaration::{self, Declaration, Declared};
use crate::lines;
use crate::structure::MAX_SECTIONS;
use std::ops::Range;

const MAX_DEPTH: usize = 16;

/// A declaration shows in this much of its line.
const MAX_HEAD_BYTES: usize = 300;

const FILE_TAGS: [&str; 6] =
    ["@file", "@license", "@module", "@packageDocumentation", "Copyright", "<reference"];

/// A named piece of code, with the comments and attributes before it.
pub struct Definition<'a> {
    /// What it declares.
    pub declaration: Declaration<'a>,
    /// Its whole lines, from its first comment.
    pub range: Range<usize>,
    /// The line that has its name.
    pub first_line: &'a str,
    /// The index of the definition that it is in.
    pub parent: Option<usize>,
}

struct CodeLine<'a> {
    range: Range<usize>,
    code: &'a str,
    indent: usize,
    /// How many brackets are open before it and after it.
    depth: isize,
    depth_after: isize,
}

impl<'a> CodeLine<'a> {
    fn head(&self) -> &'a str {
        &self.code[..self.code.floor_char_boundary(MAX_HEAD_BYTES)]
    }
}

/// A definition whose end has not been seen.
struct OpenBlock {
    index: usize,
    indent: usize,
    depth: isize,
    /// The indent of its first line inside, which its members share.
    member_indent: Option<usize>,
    has_body: bool,
}

struct BlockFinder<'a> {
    language: Language,
    is_balanced: bool,
    found: Vec<Definition<'a>>,
    open: Vec<OpenBlock>,
    /// Where the comments and attributes before this line start.
    lead: Option<usize>,
    /// The depth outside an attribute that goes on over several lines.
    attribute_depth: Option<isize>,
    /// The indent of the line before, if that may hold the type of a function whose name is on this
    /// one.
    return_type_indent: Option<usize>,
}

/// The definitions of a source file, in the order of their starts.
pub fn definitions<'a>(text: &str, masked: &'a str, language: Language) -> Vec<Definition<'a>> {
    let mut finder = BlockFinder {
        language,
        is_balanced: code_lines(text, masked, language)
            .last()
            .is_none_or(|line| line.depth_after == 0),
        found: Vec::new(),
        open: Vec::new(),
        lead: None,
        attribute_depth: None,
        return_type_indent: None,
    };
    let mut follows_blank_line = false;
    for line in code_lines(text, masked, language) {
        let source = text[line.range.clone()].trim_ascii();
        if source.is_empty() || source.starts_with("#!") {
            finder.lead =
                finder.lead.filter(|&start| source.is_empty() && is_doc_comment(&text[start..]));
            (finder.attribute_depth, finder.return_type_indent) = (None, None);
        } else if line.code.is_empty() {
            if follows_blank_line && is_doc_comment(source) {
                finder.lead = None;
            }
            finder.comment(&line);
        } else if directive(line.code, language).is_some() {
            finder.directive(&line);
        } else {
            finder.code(&line);
        }
        follows_blank_line = source.is_empty();
    }
    while !finder.open.is_empty() {
        finder.close();
    }
    finder.found
}

/// Whether a text starts with a comment that documents the next definition, even across a blank
/// line. A comment about the whole file is written in the same way, and is told by its tags.
fn is_doc_comment(text: &str) -> bool {
    let start = text[..text.floor_char_boundary(MAX_HEAD_BYTES)].trim_ascii_start();
    let comment = start.split("*/").next().unwrap_or(start);
    let is_opened =
        |mark: &str| comment.strip_prefix(mark).is_some_and(|rest| !rest.starts_with(['*', '/']));
    (is_opened("/**") || is_opened("///")) && !FILE_TAGS.iter().any(|tag| comment.contains(tag))
}

fn code_lines<'a>(
    text: &str,
    masked: &'a str,
    language: Language,
) -> impl Iterator<Item = CodeLine<'a>> {
    let (mut depth, mut depths_at_if) = (0, Vec::new());
    lines::ranges(masked).map(move |range| {
        let (indent, code) =
            (lines::indent(&text[range.clone()]), masked[range.clone()].trim_ascii());
        let before = depth;
        // Each branch of an `#if` may open the same bracket.
        match directive(code, language).map(first_word) {
            Some("if" | "ifdef" | "ifndef") => depths_at_if.push(depth),
            Some("else" | "elif") => depth = depths_at_if.last().copied().unwrap_or(depth),
            Some("endif") => _ = depths_at_if.pop(),
            Some(_) => {}
            None => depth += depth_change(code, language),
        }
        CodeLine { range, code, indent, depth: before, depth_after: depth }
    })
}

/// What follows the `#` of a line for the preprocessor.
fn directive(code: &str, language: Language) -> Option<&str> {
    let rest = code.strip_prefix('#')?;
    matches!(language, Language::C | Language::Java).then(|| rest.trim_start())
}

fn depth_change(code: &str, language: Language) -> isize {
    // The patterns of a shell's `case` close brackets that were never opened.
    let has_parentheses = language != Language::Shell;
    let change = |byte| match byte {
        b'{' => 1,
        b'}' => -1,
        b'(' | b'[' if has_parentheses => 1,
        b')' | b']' if has_parentheses => -1,
        _ => 0,
    };
    code.bytes().map(change).sum()
}

fn first_word(code: &str) -> &str {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("")
}

impl<'a> BlockFinder<'a> {
    fn comment(&mut self, line: &CodeLine) {
        self.lead.get_or_insert(line.range.start);
        if let Some(block) = self.open.last().filter(|block| line.indent > block.indent) {
            self.found[block.index].range.end = line.range.end;
        }
    }

    /// A line for the preprocessor is indented without regard to the code around it.
    fn directive(&mut self, line: &CodeLine<'a>) {
        let definition =
            directive(line.code, self.language).and_then(|rest| rest.strip_prefix("define"));
        if let Some(name) = definition.map(|rest| first_word(rest.trim_start()))
            && self.open.iter().all(|block| self.what(block) == Declared::Module)
        {
            self.add(Declaration { what: Declared::Value, name, owner: None }, line);
        }
        self.lead = None;
    }

    fn code(&mut self, line: &CodeLine<'a>) {
        while self.open.last().is_some_and(|block| !self.holds(block, line)) {
            self.close();
        }
        let within = self.enter(line);
        let head = line.head();
        if self.attribute_depth.is_some() || declaration::is_attribute(head, self.language) {
            let outside = self.attribute_depth.unwrap_or(line.depth);
            self.attribute_depth = (line.depth_after > outside).then_some(outside);
            self.lead.get_or_insert(line.range.start);
            return;
        }
        let declared = declaration::read(head, self.language, within);
        let is_return_type = declared.is_none()
            && matches!(self.language, Language::C | Language::Java)
            && line.depth == line.depth_after
            && !line.code.ends_with([';', '}', ':', ',']);
        if let Some(declaration) = declared
            && self.open.len() < MAX_DEPTH
            && let Some(index) = self.add(declaration, line)
        {
            let indent =
                self.return_type_indent.map_or(line.indent, |above| above.min(line.indent));
            let (depth, has_body) = (line.depth, line.code.contains('{'));
            self.open.push(OpenBlock { index, indent, depth, member_indent: None, has_body });
        }
        self.return_type_indent = is_return_type.then_some(line.indent);
        self.lead = is_return_type.then(|| self.lead.unwrap_or(line.range.start));
        if self.open.last().is_some_and(|block| self.ends(block, line)) {
            self.close();
        }
    }

    /// Adds the line to the innermost block, and returns what it lies directly in.
    fn enter(&mut self, line: &CodeLine) -> Declared {
        let has_braces = self.language.has_braces();
        let Some(block) = self.open.last_mut() else {
            let is_top = line.indent == 0 || matches!(self.language, Language::C | Language::Java);
            return if is_top { Declared::Module } else { Declared::Function };
        };
        let definition = &mut self.found[block.index];
        definition.range.end = line.range.end;
        block.has_body |= line.code.contains('{');
        let is_member = if self.is_balanced {
            line.depth == block.depth + isize::from(has_braces)
        } else {
            line.indent > block.indent
                && (line.code.ends_with(':') && has_braces
                    || line.indent <= *block.member_indent.get_or_insert(line.indent))
        };
        let what = definition.declaration.what;
        if is_member || what == Declared::Module { what } else { Declared::Function }
    }

    fn what(&self, block: &OpenBlock) -> Declared {
        self.found[block.index].declaration.what
    }

    fn holds(&self, block: &OpenBlock, line: &CodeLine) -> bool {
        if line.indent > block.indent || (self.is_balanced && line.depth > block.depth) {
            return true;
        }
        let is_label = self.language == Language::C && line.code.ends_with(':');
        if is_label && (line.depth > block.depth || !self.is_balanced) {
            return true;
        }
        // Between a function's name and its body stand macros, or the parameters of early C.
        if self.awaits_body(block)
            && declaration::read(line.head(), self.language, Declared::Module).is_none()
            && !line.code.starts_with('}')
        {
            return true;
        }
        let word = first_word(line.code);
        // Only `end` ends such a block: a line further out is the rest of a string.
        if self.language == Language::Ruby
            && self.what(block) != Declared::Value
            && !["def", "class", "module", "end"].contains(&word)
        {
            return true;
        }
        let goes_on = match self.language {
            Language::Ruby | Language::Elixir | Language::Lua => {
                ["end", "rescue", "ensure", "else", "catch", "after"].contains(&word)
                    && (word == line.code || word == "end")
            }
            _ => ["where", "throws"].contains(&word) || line.code.starts_with(['{', ':', '>']),
        };
        let closes = line.code.starts_with(['}', ')', ']']) && !self.is_balanced;
        line.indent == block.indent && (goes_on || closes)
    }

    fn awaits_body(&self, block: &OpenBlock) -> bool {
        self.language == Language::C && self.what(block) == Declared::Function && !block.has_body
    }

    fn ends(&self, block: &OpenBlock, line: &CodeLine) -> bool {
        let is_level = line.indent <= block.indent;
        if !self.language.has_braces() {
            let has_end = first_word(line.code) == "end"
                || line.code.ends_with(" end")
                || line.code.ends_with(";end");
            return is_level && has_end && self.language != Language::Python;
        }
        let is_closed = line.depth_after <= block.depth
            || (!self.is_balanced && is_level && line.code.starts_with('}'));
        let is_parameter = self.awaits_body(block)
            && self.found[block.index].first_line.ends_with([')', ','])
            && !line.code.contains([')', '}']);
        let may_end = (is_level || self.is_balanced) && !is_parameter;
        is_closed && (line.code.ends_with(';') && may_end || line.code.ends_with('}') && is_level)
    }

    fn add(&mut self, declaration: Declaration<'a>, line: &CodeLine<'a>) -> Option<usize> {
        if self.found.len() == MAX_SECTIONS {
            return None;
        }
        let range = self.lead.unwrap_or(line.range.start)..line.range.end;
        let parent = self.open.last().map(|block| block.index);
        self.found.push(Definition { declaration, range, first_line: line.code, parent });
        Some(self.found.len() - 1)
    }

    fn close(&mut self) {
        let Some(block) = self.open.pop() else { return };
        let end = self.found[block.index].range.end;
        // Comments at the end of this block do not introduce the next.
        self.lead = self.lead.map(|start| start.max(end));
        if let Some(outer) = self.open.last() {
            self.found[outer.index].range.end = self.found[outer.index].range.end.max(end);
        }
    }
}
