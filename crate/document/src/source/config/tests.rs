use super::{key_path, scan};

/// The text of the section with this anchor.
fn part<'a>(text: &'a str, file: &str, anchor: &str) -> Option<&'a str> {
    let sections = scan(text, file, None)?.sections;
    sections
        .into_iter()
        .find(|section| section.anchor == anchor)
        .map(|section| &text[section.range])
}

const WORKFLOW: &str = "\
on: [push]
jobs:
  # Runs first.
  build:
    steps:
    - uses: checkout
    - name: Make
      run: |
        fake: key

        # not a comment
    # env: off

  \"test\": &shared # why
    needs:
      - build
";

#[test]
fn a_yaml_key_has_its_comments_and_its_whole_value() {
    let part = |anchor| part(WORKFLOW, "ci.yml", anchor);
    assert!(
        part("jobs.build")
            .is_some_and(|text| text.starts_with("  # Runs") && text.ends_with("off\n"))
    );
    assert_eq!(part("jobs.build.steps.0"), Some("    - uses: checkout\n"));
    assert!(part("jobs.build.steps.1.run").is_some_and(|text| text.ends_with("# not a comment\n")));
    assert_eq!(part("jobs.build.steps.1.run.fake"), None);
    assert_eq!(part("jobs.test.needs"), Some("    needs:\n      - build\n"));
}

#[test]
fn the_documents_of_a_yaml_file_are_numbered_only_if_there_are_several() {
    assert_eq!(part("---\na: 1\n---\n", "x.yaml", "a"), Some("a: 1\n"));
    assert_eq!(
        part("kind: A\n---\nkind: B\nspec:\n  n: 2\n", "x.yaml", "1.spec.n"),
        Some("  n: 2\n")
    );
}

const PROJECT: &str = "\
# The linter.
[tool.ruff]
select = [
  [\"x\"], # ]
]
# off = true

[tool.ruff.lint]
note = '''
[fake]
'''
[[bin]]
name = \"a\"
[[bin]]
name = \"b\"
[tool.\"my.py\"]
strict.all = true
";

#[test]
fn a_toml_table_holds_the_tables_whose_paths_go_on_from_it() {
    let part = |anchor| part(PROJECT, "pyproject.toml", anchor);
    assert!(
        part("tool.ruff")
            .is_some_and(|text| text.starts_with("# The") && text.ends_with("]\n'''\n"))
    );
    assert_eq!(part("tool.ruff.select"), Some("select = [\n  [\"x\"], # ]\n]\n"));
    assert_eq!(part("bin.1"), Some("[[bin]]\nname = \"b\"\n"));
    assert_eq!(part("tool.my.py.strict.all"), Some("strict.all = true\n"));
    assert_eq!((part("fake"), part("tool~2").is_some()), (None, true));
}

#[test]
fn a_text_without_an_extension_is_a_config_file_only_if_it_reads_as_one() {
    assert!(part(WORKFLOW, "-", "jobs.test").is_some() && part(PROJECT, "-", "bin.0").is_some());
    assert!(scan("# Title\n\nSome prose.\nNote: more\n  of: it\n", "README", None).is_none());
}

#[test]
fn a_path_may_be_written_in_any_usual_way() {
    for name in ["a.b[0]", "/a/b/0", "$.a.b.0", ".a.\"b\"[0]", "a > b > 0", "[a.b.0]"] {
        assert_eq!(key_path(name), "a.b.0");
    }
}

#[test]
fn a_file_s_name_counts_in_any_case() {
    assert_eq!(part("on: [push]\n", "CI.YML", "on"), Some("on: [push]\n"));
    assert_eq!(part("version = 4\n", "Cargo.lock", "version"), Some("version = 4\n"));
}
