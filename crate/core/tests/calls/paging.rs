use crate::web::*;
use fastrand::Rng;
use serde_json::{Value, json};

const URL: &str = "https://a.example/doc";

fn chapters(count: usize, edition: &str) -> String {
    (1..=count).map(|n| format!("## Chapter {n}\n\n{edition} {}\n\n", filler(10).trim())).collect()
}

fn small_pages(response: Response) -> Web {
    Web::with(URL, response).options(json!({ "webfetch": { "max_output_bytes": 4000 } }))
}

/// Follows each page's own next call.
fn walk(web: &mut Web, first: Value) -> Vec<String> {
    let mut pages = vec![web.output(first)];
    while let Some((_, call)) = pages.last().unwrap().rsplit_once("call webfetch with ") {
        let call = call.trim_end_matches(" -->").strip_suffix(']').unwrap();
        pages.push(web.output(serde_json::from_str(call).unwrap()));
    }
    pages
}

/// A page without its frontmatter, outline and footer.
fn body(page: &str) -> &str {
    let body = page.split_once("\n-->\n").map_or_else(|| content(page), |(_, body)| body);
    let body = body.split("\n\n<!-- [webfetch:").next().unwrap();
    body.split("\n\n[webfetch:").next().unwrap()
}

#[test]
fn pages_break_at_headings_and_lead_to_each_other() {
    let source = chapters(20, "First");
    let pages = walk(&mut small_pages(markdown(&source)), json!({ "url": URL }));
    assert_eq!(pages.iter().map(|page| body(page)).collect::<String>(), source);
    for (index, page) in pages.iter().enumerate() {
        assert_eq!(field(page, "page"), (index + 1).to_string());
        assert_eq!(field(page, "page_count"), pages.len().to_string());
        assert!(body(page).starts_with("## Chapter"));
        assert_eq!(page.contains("[webfetch: Outline"), index == 0);
    }
    assert!(pages[0].ends_with(&format!(r#"call webfetch with {{"url":"{URL}","page":2}}]"#)));
    assert!(pages.last().unwrap().ends_with("This is the last.]"));
    for line in pages[0].lines().filter(|line| line.starts_with("- Chapter")) {
        let (title, place) = line[2..].split_once(" (#chapter-").unwrap();
        let page: usize = place.split([' ', ')']).nth(2).unwrap().parse().unwrap();
        assert!(pages[page - 1].contains(&format!("## {title}\n")), "{line}");
    }
}

#[test]
fn a_page_past_the_end_gives_the_range() {
    let mut web = small_pages(markdown(&chapters(20, "First")));
    let count = field(&web.get(URL), "page_count").to_owned();
    assert!(web.error(json!({ "url": URL, "page": 99 })).ends_with(&format!("1 to {count}")));
    let mut short = Web::with(URL, text("short"));
    assert_eq!(field(&short.get(URL), "page_count"), "");
    assert!(short.error(json!({ "url": URL, "page": 2 })).ends_with("1 to 1"));
}

#[test]
fn a_walk_keeps_to_one_download_of_a_page_that_may_not_be_stored() {
    let edition = |name| markdown(&chapters(20, name)).header("cache-control", "no-store");
    let mut web = small_pages(edition("First")).and(URL, edition("Second"));
    let pages = walk(&mut web, json!({ "url": URL }));
    assert_has(&pages.concat(), &["First"], &["Second"]);
    assert_eq!((web.requested.len(), web.asked.len()), (0, 1));
    web.wait_seconds(16.0 * 60.0);
    let late = web.output(json!({ "url": URL, "page": 2 }));
    assert_has(&late, &["Second", "The document has changed"], &["First"]);
}

#[test]
fn only_a_block_too_large_for_a_page_is_split_and_it_is_reopened() {
    let code = format!("````rust\n{}````\n", "let x = 1;\n".repeat(900));
    for page in walk(&mut small_pages(markdown(&code)), json!({ "url": URL })) {
        let body = body(&page).trim_end();
        assert!(body.starts_with("````rust\nlet x") && body.ends_with("1;\n````"), "{page}");
    }
    let table = format!("<table><tr><th>Key<th>Value{}</table>", "<tr><td>a<td>b".repeat(2000));
    let pages = walk(&mut small_pages(html(&table)), json!({ "url": URL }));
    assert!(
        pages
            .iter()
            .all(|page| body(page).starts_with("| Key | Value |\n| --- | --- |\n| a | b |"))
    );
    assert_eq!(pages.concat().matches("| a | b |").count(), 2000);
    let fitting = format!("```\n{}```\n", "y();\n".repeat(400));
    let source = format!("{}\n\n{fitting}", filler(30));
    let pages = walk(&mut small_pages(markdown(&source)), json!({ "url": URL }));
    assert_eq!(body(&pages[1]), fitting);
}

#[test]
fn one_huge_line_pages_within_the_usual_limit() {
    let line = json!(vec![json!({ "é": 1 }); 30_000]).to_string();
    let pages = walk(&mut Web::with(URL, typed("application/json", &line)), json!({ "url": URL }));
    assert!(pages.len() > 4 && pages.iter().all(|page| page.len() <= 51_200));
    assert_eq!(pages.iter().map(|page| body(page)).collect::<String>(), line);
}

#[test]
fn the_command_prints_everything_unless_asked_for_a_page() {
    let source = chapters(200, "First");
    let mut web = Web::with(URL, markdown(&source)).unpaged();
    assert_eq!(content(&web.get(URL)), source);
    assert!(web.output(json!({ "url": URL, "page": 1 })).ends_with("--page 2]"));
}

/// Every word is a new number between `«` and `»`, so a lost or repeated one shows.
struct Generator {
    random: Rng,
    words: usize,
}

impl Generator {
    fn some(&mut self, most: usize, mut part: impl FnMut(&mut Self) -> String) -> String {
        let most = if self.random.u8(..8) == 0 { most * 12 } else { most };
        (0..self.random.usize(1..=most)).map(|_| part(self)).collect()
    }

    fn words(&mut self, most: usize) -> String {
        self.some(most, |it| {
            it.words += 1;
            format!("«{}»{}", it.words, it.random.choice([" ", " ", "", "語", ", "]).unwrap())
        })
    }

    fn block(&mut self) -> String {
        match self.random.u8(..6) {
            0 => format!("<h{0}>Title</h{0}>", self.random.u8(1..5)),
            1 => format!("<pre>{}</pre>", self.some(12, |it| it.words(5) + "\n")),
            2 => {
                let rows =
                    self.some(12, |it| format!("<tr><td>{}<td>{}", it.words(2), it.words(2)));
                format!("<table><tr><th>Key<th>Value{rows}</table>")
            }
            3 => format!("<ul>{}</ul>", self.some(8, |it| format!("<li>{}", it.words(6)))),
            _ => format!("<p>{}</p>", self.words(60)),
        }
    }
}

#[test]
fn paging_always_fits_and_loses_and_repeats_nothing() {
    let mut paged = 0;
    for seed in 0..150 {
        let mut generator = Generator { random: Rng::with_seed(seed), words: 0 };
        let mut source = generator.some(30, Generator::block);
        let random = &mut generator.random;
        let mut response = html(&source);
        if random.bool() {
            let call = json!({ "url": URL, "extract_main": false, "include_metadata": false });
            source = Web::with(URL, response).unpaged().output(call);
            response = if random.bool() { markdown(&source) } else { text(&source) };
        }
        let (bytes, lines) = (random.usize(1000..9000), random.usize(24..200));
        let mut web = Web::with(URL, response);
        (web.host.caller.max_bytes, web.host.caller.max_lines) =
            (Some(bytes as f64), Some(lines as f64));
        let format = random.choice(["markdown", "markdown", "text"]).unwrap();
        let mut call = json!({ "url": URL, "format": format, "extract_main": false });
        let count = field(&web.output(call.clone()), "page_count").parse().unwrap_or(1);
        let mut joined = String::new();
        for number in 1..=count {
            call["page"] = number.into();
            let page = web.output(call.clone());
            assert!(page.len() <= bytes && page.split('\n').count() <= lines, "seed {seed}");
            joined += body(&page);
        }
        paged += usize::from(count > 1);
        joined.retain(|c| c.is_ascii_digit() || c == '«');
        let expected: String = (1..=generator.words).map(|n| format!("«{n}")).collect();
        assert!(joined == expected, "seed {seed}");
    }
    assert!(paged > 100);
}

#[test]
fn html_pages_fit_and_join_up() {
    let source: String = (0..300).map(|n| format!("<h2>T</h2><p>«{n}» a &amp; b</p>")).collect();
    let call = json!({ "url": URL, "format": "html" });
    let whole = Web::with(URL, html(&source)).unpaged().output(call.clone());
    let pages = walk(&mut small_pages(html(&source)), call);
    assert!(pages.len() > 2 && pages.iter().all(|page| page.len() <= 4000));
    assert_eq!(pages.iter().map(|page| body(page)).collect::<String>(), body(&whole));
}

#[test]
fn in_little_room_the_frontmatter_keeps_what_matters_most() {
    let mut web = Web::with(URL, markdown(&chapters(3, "First")));
    web.host.caller.max_lines = Some(26.0);
    assert_has(&web.get(URL), &["final_url: ", "quality_signals: ", "truncated: "], &["headings:"]);
}
