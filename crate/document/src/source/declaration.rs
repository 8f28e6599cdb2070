//! Tells whether a line of code declares something, and its name.

use super::Language::{self, *};

/// What a line declares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Declared {
    /// A function, a method or a macro.
    Function,
    /// A class, a struct or the like, whose members are named after it.
    Type,
    /// Members added to a type that is defined elsewhere, as by Rust's `impl`.
    Extension,
    /// A module or a namespace.
    Module,
    /// A constant, a variable or a property.
    Value,
    /// A `typedef` of C, whose name comes at its end.
    Alias,
    /// Go's `const (`, whose lines each declare a name.
    Group,
}

/// The first line of a definition.
pub struct Declaration<'a> {
    /// The kind of thing that it declares.
    pub what: Declared,
    /// The name that it gives.
    pub name: &'a str,
    /// The type that the line itself says it belongs to.
    pub owner: Option<&'a str>,
}

const MODIFIERS: &str = "abstract async case companion const data declare default export extern \
    file fileprivate final implicit indirect infix inline inner internal lazy local mutating \
    non nonisolated open operator override partial private protected pub public readonly \
    sealed static suspend tailrec unsafe value annotation virtual";

const STATEMENTS: &str = "if else for foreach while do switch case catch try return throw new \
    delete await yield typeof sizeof using lock with when assert static_assert import super this \
    function extends implements throws";

fn is_among(word: &str, words: &str) -> bool {
    may_be_keyword(word)
        && words.as_bytes().split(|&byte| byte == b' ').any(|known| known == word.as_bytes())
}

/// A quick test that spares most words the search of any list.
fn may_be_keyword(word: &str) -> bool {
    (2..=13).contains(&word.len()) && word.as_bytes()[0].is_ascii_lowercase()
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

/// The name that starts `code`, and what follows it.
fn split_name(code: &str) -> (&str, &str) {
    let (name, rest) = code.split_at(code.find(|c| !is_in_name(c)).unwrap_or(code.len()));
    (name, rest.trim_start())
}

fn last_name(code: &str) -> &str {
    let code = code.trim_end();
    &code[code.trim_end_matches(is_in_name).len()..]
}

/// What follows the brackets that start `code`. `None` if the line does not close them.
fn after_brackets(code: &str, open: char, close: char) -> Option<&str> {
    if !code.starts_with(open) {
        return Some(code);
    }
    let mut depth = 0;
    let (end, _) = code.char_indices().find(|&(at, c)| {
        depth += i32::from(c == open) - i32::from(c == close && !code[..at].ends_with(['-', '=']));
        depth == 0
    })?;
    Some(code[end + 1..].trim_start())
}

/// Whether a line only holds attributes, decorators or a template's parameters.
pub fn is_attribute(code: &str, language: Language) -> bool {
    let may_be = match language {
        Ruby | Shell | Perl | Lua | Go => false,
        Java if code.starts_with('[') => true,
        C => code.starts_with("template") || code.starts_with("[["),
        _ => code.starts_with('@') && !code.starts_with("@interface") || code.starts_with("#["),
    };
    may_be && (language == Elixir || without_attributes(code).is_none_or(str::is_empty))
}

fn without_attributes(mut code: &str) -> Option<&str> {
    loop {
        code = if let Some(name) = code.strip_prefix('@') {
            if name.starts_with("interface ") {
                return Some(name);
            }
            let rest = name.trim_start_matches(|c| is_in_name(c) || c == '.' || c == ':');
            after_brackets(rest, '(', ')')?.trim_start()
        } else if code.starts_with("#[") || code.starts_with('[') {
            after_brackets(code.trim_start_matches('#'), '[', ']')?
        } else if let ("template", rest) = split_name(code)
            && rest.starts_with('<')
        {
            after_brackets(rest, '<', '>')?
        } else {
            return Some(code);
        };
    }
}

/// What `word` declares in this language, if it is such a keyword.
fn keyword(word: &str, language: Language) -> Option<Declared> {
    if !may_be_keyword(word) {
        return None;
    }
    let (functions, types, modules, values) = match language {
        C => ("", "class struct union enum", "namespace", ""),
        Elixir => ("def defp defmacro defmacrop defguard", "defmodule defprotocol", "", ""),
        Go => ("func", "type", "", "const var"),
        Java => ("", "class interface enum record struct mixin extension", "namespace", ""),
        JavaScript => {
            ("function", "class interface enum type", "namespace module", "const let var")
        }
        Kotlin => (
            "fun func fn def init rpc",
            "class interface object trait enum struct protocol actor typealias type message service",
            "",
            "const val var let",
        ),
        Lua | Shell => ("function", "", "", ""),
        Perl => ("sub", "", "", ""),
        Php => ("function", "class interface trait enum", "", "const"),
        Python => ("def", "class type", "", ""),
        Ruby => ("def", "class module", "", ""),
        Rust => ("fn macro_rules", "struct enum union trait type", "mod", "const static"),
    };
    let (extensions, aliases) = match language {
        Rust => ("impl", ""),
        Kotlin => ("extension", ""),
        C => ("", "typedef"),
        _ => ("", ""),
    };
    use Declared::*;
    let lists = [functions, types, modules, values, extensions, aliases];
    let mut kinds = lists.into_iter().zip([Function, Type, Module, Value, Extension, Alias]);
    kinds.find(|(words, _)| is_among(word, words)).map(|(_, what)| what)
}

/// `code` is a masked line without its indentation. `within` is what it lies directly in: `Module`
/// at the top of a file, and `Function` in any other block.
pub fn read(code: &str, language: Language, within: Declared) -> Option<Declaration<'_>> {
    let code = without_attributes(code)?;
    let mut rest = code;
    let found = loop {
        let (word, after) = split_name(rest);
        let (next, beyond) = split_name(after);
        // `const fn` and `enum class` are told by their second word.
        let is_modifier = || {
            (keyword(next, language).is_some() || is_among(next, MODIFIERS))
                && beyond.starts_with(|c| is_in_name(c) || c == '"')
        };
        match keyword(word, language) {
            Some(what) if !is_modifier() || what == Declared::Alias => {
                break after_keyword(what, word, after, language);
            }
            None if !is_among(word, MODIFIERS) => break None,
            _ if word == "non" => rest = after.strip_prefix('-')?,
            _ if word == "pub" => rest = after_brackets(after, '(', ')')?,
            _ if after.starts_with('"') => rest = after.trim_start_matches(['"', ' ']),
            _ if after.starts_with(|c| is_in_name(c) || c == '*' || c == '#') => rest = after,
            _ => break None,
        }
    };
    let is_local = matches!(within, Declared::Function | Declared::Value | Declared::Alias);
    let found = found.or_else(|| match language {
        JavaScript => script_member(rest, within),
        C | Java if !is_local => typed_function(code).or_else(|| typed_value(code, language)),
        Go if within == Declared::Group => named(Declared::Value, split_name(code).0),
        Python | Ruby if !is_local => constant(code, within),
        Lua => assigned_function(rest),
        Shell => named(Declared::Function, code.split_once("()")?.0.trim_end())
            .filter(|found| found.name.chars().all(|c| is_in_name(c) || "-:.".contains(c))),
        _ => None,
    })?;
    let is_noise = is_local && matches!(found.what, Declared::Value | Declared::Group);
    (!is_noise).then_some(found)
}

fn named(what: Declared, name: &str) -> Option<Declaration<'_>> {
    (!name.is_empty()).then_some(Declaration { what, name, owner: None })
}

/// Reads `Owner.name`, `Owner::name` or `Owner.prototype.name`.
fn qualified(what: Declared, path: &str) -> Option<Declaration<'_>> {
    let is_name =
        |name: &&str| !name.is_empty() && !is_among(name, "prototype self this exports module");
    let mut names = path.rsplit(['.', ':']);
    let name = names.next()?;
    Some(Declaration { owner: names.find(is_name), ..named(what, name)? })
}

fn split_path(code: &str) -> (&str, &str) {
    let rest = code.trim_start_matches(|c| is_in_name(c) || c == '.' || c == ':');
    let path = code[..code.len() - rest.len()].trim_end_matches(':');
    (path, code[path.len()..].trim_start())
}

fn after_keyword<'a>(
    what: Declared,
    word: &'a str,
    rest: &'a str,
    language: Language,
) -> Option<Declaration<'a>> {
    use Declared::*;
    if what == Function && matches!(language, Ruby | Elixir | Shell) {
        return qualified(what, rest.split(['(', ' ', ';', ',', '{']).next()?);
    }
    let rest = after_brackets(rest.trim_start_matches(['*', '!', '&', ' ']), '<', '>')?;
    let (name, after) = split_name(rest.strip_prefix("mut ").unwrap_or(rest));
    match (what, language) {
        (Alias, _) => Some(Declaration { what, name: "", owner: None }),
        (Function, Go) if rest.starts_with('(') => {
            let (name, after) = split_name(after_brackets(rest, '(', ')')?);
            let owner = Some(last_name(rest.split([')', '[']).next()?));
            after.starts_with('(').then_some(Declaration { owner, ..named(what, name)? })
        }
        (_, Go) if rest.starts_with('(') => {
            Some(Declaration { what: Group, name: "", owner: None })
        }
        (Function, Kotlin) if word == "init" => named(what, word),
        (Function, Kotlin) if after.starts_with('<') => {
            let member = after_brackets(after, '<', '>')?.trim_start_matches('?').strip_prefix('.');
            named(what, member.map_or(name, |member| split_name(member).0))
        }
        (Function, Kotlin | Lua) | (Type, Ruby | Elixir) => qualified(what, split_path(rest).0),
        (Extension, Rust) => {
            let target = rest.split_once(" for ").map_or(rest, |(_, target)| target);
            let target = target.split(['<', '{']).next()?.split(" where").next()?;
            named(what, last_name(target.trim_end_matches(|c| !is_in_name(c))))
        }
        // Otherwise the type is only used, as in `struct stat *open_stat(void)`.
        (Type, C) => {
            let head = rest.split(['{', '<']).next()?;
            let head = head.split(" :").next()?.split(": ").next()?.trim_end();
            let is_defined = !head.contains(['(', ')', '=', ';', '*', ',', '&']);
            qualified(what, head.trim_end_matches(" final").rsplit(' ').next()?)
                .and_then(|found| is_defined.then_some(found))
        }
        // Otherwise it is a variable of that name, or part of an import.
        (Type, JavaScript | Python) if word == "type" && !after.starts_with(['=', '<', '[']) => {
            None
        }
        (Type, JavaScript) if name == "extends" => None,
        (Value, JavaScript) if after.contains("require(") => None,
        (Value, JavaScript)
            if is_function_value(after.split_once("= ").map_or("", |sides| sides.1)) =>
        {
            named(Function, name)
        }
        (Value, Kotlin) if after.contains("@import") => None,
        (Value, Kotlin) if after.starts_with('=') && after.ends_with("struct {") => {
            named(Type, name)
        }
        _ => named(what, name),
    }
}

/// Whether the right side of an assignment is a function.
fn is_function_value(value: &str) -> bool {
    let value = value.trim_start();
    let value = value.strip_prefix("async").unwrap_or(value).trim_start();
    let Some(value) = after_brackets(value, '<', '>') else { return false };
    match split_name(value) {
        ("function", _) => true,
        ("", _) if value.starts_with('(') => after_brackets(value, '(', ')')
            .map_or(value == "(" || value == "({", |rest| {
                rest.starts_with([':', '=']) && rest.contains("=>")
            }),
        (name, after) => !name.is_empty() && after.starts_with("=>"),
    }
}

/// Reads `a.b = function` or `b: () =>`.
fn assigned_function(code: &str) -> Option<Declaration<'_>> {
    let (path, rest) = split_path(code);
    let is_function = is_function_value(rest.strip_prefix(['=', ':'])?);
    is_function.then(|| qualified(Declared::Function, path))?
}

/// A method of a class or an object, or a function that is assigned to a name.
fn script_member(code: &str, within: Declared) -> Option<Declaration<'_>> {
    let accessor = code.strip_prefix("get ").or_else(|| code.strip_prefix("set "));
    let code = accessor.unwrap_or(code).trim_start_matches(['*', '#', ' ']);
    let (name, rest) = split_name(code);
    let rest = after_brackets(rest.trim_start_matches('?'), '<', '>').unwrap_or("(");
    if !rest.starts_with('(') {
        let has_body = within == Declared::Type || code.ends_with('{') || code.contains("function");
        return has_body.then(|| assigned_function(code))?;
    }
    let opens_body = after_brackets(rest, '(', ')')
        .is_some_and(|rest| rest.starts_with(['{', ':']) && rest.ends_with('{'));
    let is_method = within == Declared::Type || (opens_body && !is_among(name, STATEMENTS));
    is_method.then(|| named(Declared::Function, name))?
}

/// Reads `int add(`, `Stack::push(` or a constructor.
fn typed_function(code: &str) -> Option<Declaration<'_>> {
    let head = code.split_once('(')?.0.trim_end();
    if let Some(at) = head.find("operator").filter(|&at| split_name(&head[at..]).0 == "operator") {
        return named(Declared::Function, &head[at..]);
    }
    let head = if head.ends_with('>') { &head[..head.rfind('<')?] } else { head };
    let path = &head[head.trim_end_matches(|c| is_in_name(c) || ":~.".contains(c)).len()..];
    let is_macro = path.len() == head.len() && !path.contains(char::is_lowercase);
    let is_declared = head.starts_with(|c| is_in_name(c) || c == '~' || c == '<')
        && !head.contains(['=', '{', '"'])
        && !is_among(split_name(head).0, STATEMENTS)
        && !is_among(path, "void int char __attribute__ __declspec")
        && !is_macro;
    is_declared.then(|| qualified(Declared::Function, path))?
}

/// A table of C, an alias of C++, or a property of C#.
fn typed_value(code: &str, language: Language) -> Option<Declaration<'_>> {
    let head = code.split(['=', '{']).next()?;
    let is_worth_naming = match language {
        C => code.contains('=') && (code.ends_with(['{', '=']) || code.starts_with("using ")),
        _ => {
            is_among(split_name(code).0, "public protected internal")
                && (!code.ends_with(';') || code.contains(['=', '{']))
        }
    };
    let head = if language == C { head.split('[').next()? } else { head };
    (is_worth_naming && !head.contains('(')).then(|| named(Declared::Value, last_name(head)))?
}

/// Reads `NAME = value`, outside any class.
fn constant(code: &str, within: Declared) -> Option<Declaration<'_>> {
    let (name, rest) = split_name(code);
    let is_assigned = rest.starts_with("= ") || (rest.starts_with(": ") && rest.contains(" = "));
    let is_worth_naming = within == Declared::Module || !name.contains(char::is_lowercase);
    (is_assigned && is_worth_naming).then(|| named(Declared::Value, name))?
}

/// The name that a whole `typedef` gives.
pub fn alias_name(code: &str) -> &str {
    let tail = code.rsplit('}').next().unwrap_or(code);
    match tail.split_once("(*") {
        Some((_, pointer)) => split_name(pointer.trim_start()).0,
        None => {
            let tail = tail.rsplit('>').next().unwrap_or(tail);
            let ends: &[char] = if tail.contains('(') { &[';'] } else { &[';', ',', '['] };
            let first = tail.split(ends).next().unwrap_or(tail).trim_end();
            last_name(if first.ends_with(')') {
                first.split('(').next().unwrap_or("")
            } else {
                first
            })
        }
    }
}
