use crate::web::*;
use serde_json::json;

/// What `section` gives of a file.
fn part(file: &str, source: &str, name: &str) -> String {
    let url = format!("https://a.example/{file}");
    let response = if file.ends_with(".html") { html(source) } else { text(source) };
    let output = Web::with(&url, response)
        .output(json!({ "url": url, "section": name, "extract_main": false }));
    output.split_once("without `section`.]\n\n").expect(&output).1.trim_end().to_owned()
}

/// The wanted part of each source is between `«` and `»`.
fn assert_finds(cases: &[(&str, &[&str], &str)]) {
    for (file, names, marked) in cases {
        let wanted = marked.split(['«', '»']).nth(1).unwrap();
        for name in *names {
            assert_eq!(part(file, &marked.replace(['«', '»'], ""), name), wanted, "{file} {name}");
        }
    }
}

#[test]
fn a_definition_comes_whole_with_its_comments() {
    assert_finds(&[
        (
            "a.rs",
            &["ebb", "Bay::ebb", "fn ebb", "sea::Bay::ebb()"],
            "impl<'a> Tide for Bay<'a> {\n    fn ebb_all() {}\n\n«    /// Goes out.\n    #[inline]\n    pub(crate) const fn ebb<T>(\n        x: &'a T,\n    ) -> char\n    where\n        T: Fn() -> u8,\n    {\n        let _ = r#\"\n}\nfn fake() {\"#;\n        '}'\n    }»\n}\n",
        ),
        (
            "a.py",
            &["ebb", "Bay.ebb", "def ebb(self)"],
            "class Ebb: pass\nclass Bay:\n«    @rule(\n        1,\n    )\n    async def ebb(\n        self,\n    ):\n        '''\ndef fake(): (\n'''\n# aside\n        return {}»\n\n    def flow(self): pass\n",
        ),
        (
            "a.go",
            &["Ebb", "Bay.Ebb", "func (b *Bay) Ebb"],
            "type Bay[T any] struct{}\n\n«// Ebb goes out.\nfunc (b *Bay[T]) Ebb() string {\nagain:\n\treturn `\n}`\n}»\nfunc Flow() {}\n",
        ),
        ("a.go", &["Cove"], "type (\n\tBay int\n«\tCove struct {\n\t\tdepth int\n\t}»\n)\n"),
        (
            "a.ts",
            &["ebb"],
            "import { type ebb } from 'x';\n«export function ebb(a: string): void;\nexport function ebb(a: any) {\n  return /[}'\"]/.test(`${a ? `}` : 1}`);\n}»\nebb(1);\n",
        ),
        (
            "a.ts",
            &["Tide", "type Tide"],
            "«export type Tide =\n  | { low: 1 }\n  | { high: 2 };»\nexport interface Bay {}\n",
        ),
        (
            "a.jsx",
            &["Bay"],
            "«const Bay = ({ open }) => (\n  <p>It's {open && (\n    <b />)}</p>\n);»\nexport default Bay;\n",
        ),
        (
            "a.js",
            &["ebb", "Bay.prototype.ebb"],
            "(function () {\n«  Bay.prototype.ebb = function () {\n    if (a) {\n    }\n  };»\n})();\n",
        ),
        (
            "a.js",
            &["#ebb", "Bay#ebb"],
            "class Bay {\n«  static async #ebb(a) {\n    flow(a);\n  }»\n}\n",
        ),
        (
            "a.c",
            &["ebb"],
            "static int ebb(int a);\n\n«/* Goes out. */\nstatic struct bay *\nebb(a)\nint a;\n{\n#if X\n  if (a) {\n#else\n  if (!a) {\n#endif\nout:\n  }\n}»\nint flow(void) {}\n",
        ),
        (
            "a.h",
            &["bay_t", "struct bay"],
            "struct bay *open(void);\n«typedef struct bay {\n  int depth;\n} bay_t;»\n",
        ),
        (
            "a.cpp",
            &["Bay::ebb"],
            "namespace sea {\n«template <class T>\nvoid Bay::ebb(T a) const\n{\n}»\n}\n",
        ),
        ("a.hpp", &["Bay"], "class Bay;\n«class API Bay : public Sea {\npublic:\n  Bay();\n};»\n"),
        (
            "A.java",
            &["ebb"],
            "public class Bay {\n  int depth = ebb();\n«  @Override\n  public <T> List<T> ebb(int a)\n      throws Dry {\n    return ebb();\n  }»\n}\n",
        ),
        (
            "A.cs",
            &["Depth"],
            "namespace Sea\n{\n  class Bay\n  {\n«    [Key]\n    public int Depth\n    {\n      get => 1;\n    }»\n  }\n}\n",
        ),
        (
            "a.kt",
            &["ebb"],
            "data class Bay(val depth: Int)\n«suspend fun <T> List<T>.ebb() =\n    drop(1)»\nval x = 1\n",
        ),
        (
            "a.swift",
            &["Bay.ebb"],
            "extension Bay {\n«    @objc public class func ebb() {\n    }»\n}\n",
        ),
        (
            "a.rb",
            &["Bay#low?"],
            "class Bay\n«  def self.low?\n    <<~TEXT\nend\n    TEXT\n  rescue Dry\n    nil\n  end»\n  private\nend\n",
        ),
        (
            "a.php",
            &["ebb"],
            "<?php\nclass Bay\n{\n«    #[Pure]\n    public static function ebb()\n    {\n    }»\n}\n",
        ),
        (
            "install",
            &["ebb"],
            "#!/usr/bin/env bash\n«ebb() {\n  case $# in\n  1) cat <<EOF\n}\nEOF\n  esac\n}»\nebb\n",
        ),
    ]);
}

#[test]
fn a_definition_says_its_lines_and_its_namesakes() {
    let url = "https://a.example/a.py";
    let source = "class Bay:\n    def ebb(self):\n        pass\n\ndef ebb():\n    pass\n";
    let output = Web::with(url, text(source)).get(&format!("{url}#ebb"));
    assert_has(&output, &["(#ebb), lines 5 to 6. Other matches: #Bay.ebb"], &["self"]);
}

#[test]
fn an_option_is_told_from_those_like_it() {
    assert_finds(&[
        (
            "tide.1.txt",
            &["-n", "--dry-run", "dry-run", "--no-dry-run"],
            "NAME\n       tide - rise\n\nOPTIONS\n       -N     Count. It is not\n              -n at all.\n\n       --dry-run-all\n              All.\n\n«       -n, −−[no-]dry-run[=WHEN]\n              Only say.\n\n              -N still counts.»\n\n       TIDE_HOME\n              A folder.\n",
        ),
        (
            "help.txt",
            &["--all", "-a"],
            "Usage: tide\n\n«  -a, --all     every bay,\n                  also dry ones»\n      --author  who\n",
        ),
        (
            "tide.txt",
            &["-m", "--message=hi"],
            "OPTIONS\n-------\n«-m <text>::\n--message=<text>::\n\tSay it.\n+\nTwice.»\n\n-q::\n\tHush.\n",
        ),
        ("tide.md", &["--depth"], "# Flags\n\n«- `--depth <n>`: how deep»\n- `--dry`: how dry\n"),
    ]);
    let terms =
        "<dl><dt>-F<dd>File.<dt>--force-all<dd>All.<dt>-f<dt>--force<dd>Push.</dl><h2>Force</h2>";
    let preformatted = "<h2>OPTIONS</h2><pre>  <b>-F</b>\n     File.\n\n  <b>-f</b>, <b>--force</b>\n     Push.\n\n  <b>-g</b>  All.</pre>";
    let paragraphs =
        "<p>Use <b>-f</b>.<p><b>-F</b><p>File.<p><b>-f, --force</b><p>Push.<p><b>-g</b><p>All.";
    for page in [terms, preformatted, paragraphs] {
        for name in ["-f", "--force"] {
            assert_has(&part("tide.html", page, name), &["Push."], &["File.", "All."]);
        }
    }
}

#[test]
fn a_section_of_an_rfc_is_found_by_its_number() {
    let rfc = "Request for Comments: 9999          A. Bay\n\nTable of Contents\n\n\
        1. Scope ........ 2\n\n1.11. tides ...... 2\n\n1 Scope\n\n   Alpha.\n\n   1.  A step.\n\n\
        1.1.  4xx Codes\n\n   Beta.\n\nBay        Informational       [Page 1]\n\n\
        RFC 9999  Tides  May 2020\n\n   Gamma.\n\n1.11.  tides\n\n   Delta.\n\n\
        2.  Rules\n\n   2.1  Old Style\n\n      Epsilon.\n\nAppendix A.  Tables\n\n\
        A.1.  Depths\n\n   Zeta.\n\nAuthor's Address\n\n   Eta.\n";
    for (name, words) in [
        ("1", "Alpha Beta Gamma Delta"),
        ("1.1", "Beta Gamma"),
        ("Section 1.1.", "Beta Gamma"),
        ("section-1.11", "Delta"),
        ("§2.1", "Epsilon"),
        ("Appendix A", "Zeta"),
        ("A.1", "Zeta"),
        ("depths", "Zeta"),
    ] {
        let text = part("rfc9999.txt", rfc, name);
        let all = ["Alpha", "Beta", "Gamma", "Delta", "Epsilon", "Zeta", "Eta"];
        let found: Vec<_> = all.into_iter().filter(|word| text.contains(word)).collect();
        assert_eq!(found.join(" "), words, "{name}");
    }
    let url = "https://a.example/rfc9999.txt";
    assert_has(&Web::with(url, text(rfc)).get(&format!("{url}#section-11.1")), &["not found"], &[]);
}
