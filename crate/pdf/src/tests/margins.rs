use super::{File, PROSE};

/// Five pages with a running head and a page number, and whatever `draw` adds to each.
fn manual(draw: impl Fn(&mut File, usize)) -> String {
    let mut file = File::new();
    for number in 1..=5 {
        if number > 1 {
            file.page();
        }
        file.text(50.0, 30.0, "Tide manual").text(50.0, 400.0, PROSE).text(
            550.0,
            770.0,
            &number.to_string(),
        );
        draw(&mut file, number);
    }
    let markdown = file.markdown();
    assert!(
        !markdown.contains("Tide manual") && !markdown.lines().any(|line| line == "2"),
        "{markdown}"
    );
    markdown
}

#[test]
fn a_line_that_is_level_with_the_page_number_stays() {
    let markdown = manual(|file, number| {
        if number == 3 {
            file.text(50.0, 770.0, "Only with the lid closed");
        }
    });
    assert!(markdown.contains("\n\nOnly with the lid closed\n\n"), "{markdown}");
}

#[test]
fn the_header_that_a_table_repeats_on_each_page_stays() {
    let xs = [55.0, 200.0, 300.0];
    let markdown = manual(|file, number| {
        file.row(&xs, 70.0, "Parameter|Min|Max").text(
            55.0,
            90.0,
            ["Supply", "Clock", "Lamp", "Horn", "Radio"][number - 1],
        );
        for row in 0..3 {
            file.row(
                &xs,
                110.0 + 20.0 * row as f32,
                &format!("Level|{}|{}", number * row, 9 + row),
            );
        }
    });
    assert_eq!(markdown.matches("| Parameter | Min | Max |").count(), 5, "{markdown}");
}
