//! The programming languages whose definitions are found.

/// A language, or several that declare things alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    /// C and C++.
    C,
    /// Elixir.
    Elixir,
    /// Go.
    Go,
    /// Java, C#, Dart and Groovy.
    Java,
    /// JavaScript and TypeScript.
    JavaScript,
    /// Kotlin, Scala, Swift, Zig and Protocol Buffers.
    Kotlin,
    /// Lua.
    Lua,
    /// Perl.
    Perl,
    /// PHP.
    Php,
    /// Python.
    Python,
    /// Ruby.
    Ruby,
    /// Rust.
    Rust,
    /// The Bourne shell and its kin.
    Shell,
}

use Language::*;

impl Language {
    /// Tells the language by the file's extension, its media type or its `#!` line.
    pub fn of(path: &str, content_type: Option<&str>, text: &str) -> Option<Self> {
        let name = path.rsplit('/').next()?;
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        // Packages on a CDN have no extension.
        let by_type = || content_type?.contains("javascript").then_some(JavaScript);
        Self::named(&extension.to_ascii_lowercase()).or_else(by_type).or_else(|| {
            let command = text[..text.floor_char_boundary(100)].strip_prefix("#!")?;
            let mut words = command.lines().next()?.split(['/', ' ']);
            words.find_map(|word| Self::named(word.trim_end_matches(|c: char| !c.is_alphabetic())))
        })
    }

    fn named(extension_or_program: &str) -> Option<Self> {
        Some(match extension_or_program {
            "c" | "h" | "cc" | "cpp" | "cxx" | "hh" | "hpp" | "hxx" | "cu" | "ino" => C,
            "ex" | "exs" => Elixir,
            "go" => Go,
            "java" | "cs" | "dart" | "groovy" => Java,
            "js" | "mjs" | "cjs" | "jsx" | "ts" | "mts" | "cts" | "tsx" | "node" => JavaScript,
            "kt" | "kts" | "scala" | "swift" | "zig" | "proto" => Kotlin,
            "lua" => Lua,
            "pl" | "pm" | "perl" => Perl,
            "php" => Php,
            "py" | "pyi" | "python" => Python,
            "rb" | "rake" | "ruby" => Ruby,
            "rs" => Rust,
            "sh" | "bash" | "zsh" => Shell,
            _ => return None,
        })
    }

    /// Whether blocks are in braces, and not marked by indentation or `end`.
    pub(super) fn has_braces(self) -> bool {
        !matches!(self, Elixir | Lua | Python | Ruby)
    }

    /// Whether comments are written `//` and `/* */`.
    pub(super) fn has_slash_comments(self) -> bool {
        matches!(self, C | Go | Java | JavaScript | Kotlin | Php | Rust)
    }

    pub(super) fn has_hash_comments(self) -> bool {
        matches!(self, Elixir | Perl | Php | Python | Ruby | Shell)
    }
}
