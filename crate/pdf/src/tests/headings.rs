use super::{BOLD, File, PROSE};

/// Draws each title in bold at its size, with prose under it. An empty title starts a page.
fn headings(titles: &[(&str, f32, Option<&str>)]) -> Vec<String> {
    let (mut file, mut y) = (File::new(), 150.0);
    for &(title, size, role) in titles {
        if title.is_empty() {
            file.page();
            y = 150.0;
            continue;
        }
        file.styled(50.0, y, title, BOLD, size);
        if let Some(role) = role {
            file.tagged(role, 0);
        }
        file.text(50.0, y + 25.0, PROSE);
        y += 70.0;
    }
    file.lines_starting_with("#")
}

#[test]
fn a_label_that_is_tagged_too_high_stays_inside_its_section() {
    let titles = [
        ("6 Commands", 12.0, Some("H1")),
        ("6.3 03 Read", 10.0, Some("H2")),
        ("Request", 10.0, Some("H1")),
        ("6.4 Clear", 10.0, Some("H4")),
        ("Request", 10.0, Some("H1")),
    ];
    assert_eq!(
        headings(&titles),
        ["# 6 Commands", "## 6.3 03 Read", "### Request", "## 6.4 Clear", "### Request"]
    );
}

#[test]
fn a_cover_does_not_use_up_the_levels() {
    let cover = [
        ("Gauge", 30.0),
        ("For harbours", 24.0),
        ("Data sheet", 20.0),
        ("Overview", 17.0),
        ("", 0.0),
    ];
    let body =
        [("5 Registers", 14.0), ("5.4 Details", 12.0), ("5.4.1 Identity", 10.0), ("Index", 14.0)];
    let titles: Vec<_> =
        cover.into_iter().chain(body).map(|(title, size)| (title, size, None)).collect();
    assert_eq!(
        headings(&titles)[4..],
        ["## 5 Registers", "### 5.4 Details", "#### 5.4.1 Identity", "## Index"]
    );
}

#[test]
fn steps_and_repeated_titles_do_not_end_a_section() {
    let titles = [
        ("4 Tests", 14.0),
        ("4.1 Self-test", 12.0),
        ("1. Start it", 10.0),
        ("", 0.0),
        ("4.1 Self-test (continued)", 12.0),
        ("4.2 Rate", 12.0),
    ];
    let titles = titles.map(|(title, size)| (title, size, None));
    assert_eq!(
        headings(&titles),
        ["# 4 Tests", "## 4.1 Self-test", "### 1. Start it", "## 4.2 Rate"]
    );
}

#[test]
fn a_watermark_is_written_once_and_is_no_heading() {
    for direction in [[0.7, -0.7], [1.0, 0.0]] {
        let mut file = File::new();
        for page in 0..2 {
            if page > 0 {
                file.page();
            }
            file.text(50.0, 200.0, PROSE).styled(150.0, 500.0, "DRAFT", BOLD, 60.0);
            file.last_string().2[2..].copy_from_slice(&direction);
        }
        assert_eq!(file.markdown(), format!("{PROSE}\n\nDRAFT\n\n[Page 2]\n\n{PROSE}"));
    }
}
