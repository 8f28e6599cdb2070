use super::{BOLD, File, SIZE};

const XS: [f32; 4] = [55.0, 155.0, 255.0, 355.0];
const EDGES: [f32; 5] = [50.0, 150.0, 250.0, 350.0, 450.0];

fn rows(file: &File) -> Vec<String> {
    file.lines_starting_with("|")
}

#[test]
fn a_tagged_cell_goes_in_the_column_that_it_stands_in() {
    let mut file = File::new();
    let table = file.element("Table", 0);
    let cells = [
        vec![(0, "Name"), (1, "Min"), (2, "Typ"), (3, "Max")],
        vec![(0, "Supply"), (3, "3.6"), (1, "1.8")],
        vec![(0, "Clock"), (2, "8")],
    ];
    for (index, cells) in cells.iter().enumerate() {
        let row = file.element("TR", table);
        for &(column, text) in cells {
            file.text(XS[column], 200.0 + 14.0 * index as f32, text).tagged("TD", row);
        }
    }
    assert_eq!(
        rows(&file),
        ["| Name | Min | Typ | Max |", "| Supply | 1.8 | | 3.6 |", "| Clock | | 8 | |"]
    );
}

#[test]
fn a_merged_cell_is_in_its_first_column() {
    let mut file = File::new();
    file.level(50.0, 450.0, &[188.0, 204.0, 220.0]).upright(&EDGES, 188.0, 204.0).upright(
        &[50.0, 150.0, 450.0],
        204.0,
        220.0,
    );
    file.row(&XS, 200.0, "Bit3|Bit2|Bit1|Bit0").row(&[55.0, 280.0], 216.0, "WAKE|RATE");
    assert_eq!(rows(&file)[1], "| WAKE | RATE | | |");
}

#[test]
fn a_label_beside_several_rows_is_in_the_first_and_joins_none() {
    let mut file = File::new();
    file.level(50.0, 450.0, &[188.0, 205.0, 233.0, 273.0]).row(&XS, 200.0, "Site|Gauge|Mean|Peak");
    file.row(&XS, 216.0, "|Float|5.2|6.1").text(55.0, 222.0, "North").row(
        &XS,
        228.0,
        "|Radar|7.0|7.4",
    );
    file.row(&XS, 244.0, "|Float|4.9|5.0").row(&XS, 256.0, "South|Radar|6.5|6.8").row(
        &XS,
        268.0,
        "|Staff|6.0|6.2",
    );
    let expected = [
        "| North | Float | 5.2 | 6.1 |",
        "| | Radar | 7.0 | 7.4 |",
        "| South | Float | 4.9 | 5.0 |",
        "| | Radar | 6.5 | 6.8 |",
        "| | Staff | 6.0 | 6.2 |",
    ];
    assert_eq!(rows(&file)[1..], expected);
}

#[test]
fn a_label_that_is_level_with_a_rule_does_not_hide_it() {
    let mut file = File::new();
    file.level(50.0, 450.0, &[188.0, 204.0, 264.0])
        .level(150.0, 450.0, &[234.0])
        .upright(&EDGES, 188.0, 264.0);
    file.row(&XS, 200.0, "Port|Pin|AF1|AF2")
        .row(&XS, 222.0, "|PA5|SCK|ETR")
        .text(55.0, 236.5, "A")
        .row(&XS, 254.0, "|PA6|MISO|BKIN");
    assert_eq!(rows(&file)[1..], ["| A | PA5 | SCK | ETR |", "| | PA6 | MISO | BKIN |"]);
}

#[test]
fn a_lone_value_stays_in_its_row() {
    let mut file = File::new();
    file.level(50.0, 450.0, &[188.0, 205.0, 245.0]).row(&XS, 200.0, "Name|Min|Typ|Max");
    file.row(&XS, 216.0, "Supply|1||3").row(&XS, 228.0, "Clock|4|8|9").row(&XS, 240.0, "Load|2||5");
    assert_eq!(rows(&file)[1..3], ["| Supply | 1 | | 3 |", "| Clock | 4 | 8 | 9 |"]);
}

#[test]
fn labels_with_no_rules_between_them_stay_with_their_values() {
    let mut file = File::new();
    file.level(50.0, 350.0, &[188.0, 204.0, 252.0]).level(150.0, 350.0, &[220.0, 236.0]).upright(
        &EDGES[..4],
        188.0,
        252.0,
    );
    file.row(&XS, 200.0, "Item|Plan|Spent")
        .row(&XS, 216.0, "Rope|14|12")
        .row(&XS, 232.0, "Paint|9|8")
        .row(&XS, 248.0, "Oars|3|4");
    assert_eq!(rows(&file)[1..], ["| Rope | 14 | 12 |", "| Paint | 9 | 8 |", "| Oars | 3 | 4 |"]);
}

#[test]
fn a_cell_that_lists_pins_gives_a_row_for_each_and_one_description() {
    let mut file = File::new();
    file.level(50.0, 450.0, &[188.0, 204.0, 232.0, 248.0])
        .upright(&[50.0, 150.0, 250.0, 450.0], 188.0, 248.0)
        .row(&XS, 200.0, "Pin|Name|Use");
    file.row(&XS, 216.0, "83|TX_P|The lane that carries the data to")
        .row(&XS, 227.0, "81|TX_N|the screen.")
        .row(&XS, 244.0, "96|HPD|Plug");
    assert_eq!(
        rows(&file)[1..3],
        ["| 83 | TX_P | The lane that carries the data to the screen. |", "| 81 | TX_N | |"]
    );
}

#[test]
fn a_framed_row_keeps_the_lines_and_labels_around_it() {
    let mut file = File::new();
    file.level(150.0, 450.0, &[205.0, 220.0]).upright(&EDGES[1..], 205.0, 220.0);
    file.row(&XS, 200.0, "Bit|2|1|0")
        .row(&XS, 216.0, "0x35|LAMP|HORN|WAKE")
        .row(&XS, 232.0, "Access|R|R/W|R")
        .row(&XS, 246.0, "Default|0|1|0");
    let expected = [
        "| Bit | 2 | 1 | 0 |",
        "| 0x35 | LAMP | HORN | WAKE |",
        "| Access | R | R/W | R |",
        "| Default | 0 | 1 | 0 |",
    ];
    assert_eq!(rows(&file), expected);
}

#[test]
fn a_name_over_a_group_of_columns_is_in_the_first_of_them() {
    let mut file = File::new();
    file.level(50.0, 400.0, &[186.0, 222.0, 252.0]).level(152.0, 390.0, &[205.0]).row(
        &[55.0, 255.0],
        200.0,
        "Site|Level",
    );
    file.row(&XS, 216.0, "|Low|Mean|High").row(&XS, 234.0, "Pier|1|2|3").row(
        &XS,
        246.0,
        "Quay|4|5|6",
    );
    assert_eq!(rows(&file)[..2], ["| Site | Level | | |", "| | Low | Mean | High |"]);
}

#[test]
fn a_name_that_wraps_in_a_cell_gains_no_space() {
    let mut file = File::new();
    file.text(50.0, 100.0, "The pin EVENTOUT marks an event.");
    file.level(50.0, 450.0, &[188.0, 204.0, 232.0, 248.0]).upright(&EDGES, 188.0, 248.0).row(
        &XS,
        200.0,
        "Pin|AF1|AF2|AF3",
    );
    file.row(&XS, 216.0, "PA2|TIM2_|UART|EVEN").row(&XS, 227.0, "|CH3|_TX|TOUT").row(
        &XS,
        244.0,
        "PA3|-|-|-",
    );
    assert_eq!(rows(&file)[1], "| PA2 | TIM2_CH3 | UART_TX | EVENTOUT |");
}

#[test]
fn notes_and_the_labels_of_a_figure_are_no_table() {
    let mut notes = File::new();
    notes.row(&[50.0, 100.0, 125.0], 200.0, "Notes:|1.|With the lid closed.").row(
        &[100.0, 125.0],
        214.0,
        "2.|At ten degrees.",
    );
    assert_eq!(rows(&notes), [""; 0]);
    let mut figure = File::new();
    figure.row(&XS, 200.0, "Clock|Divider|Timer").row(&XS, 220.0, "Reset|Latch|Pin");
    assert_eq!(rows(&figure).len(), 2);
    figure.last_page().drawing.curves =
        vec![[90.0, 195.0, 150.0, 215.0], [200.0, 195.0, 250.0, 215.0]];
    assert_eq!(rows(&figure), [""; 0]);
}

#[test]
fn a_table_that_goes_on_to_the_next_page_keeps_its_header() {
    let mut file = File::new();
    for (x, name) in XS.into_iter().zip(["Name", "Min", "Max"]) {
        file.styled(x, 600.0, name, BOLD, SIZE);
    }
    file.row(&XS, 614.0, "Supply|1|3").row(&XS, 628.0, "Clock|4|9");
    file.page().row(&XS, 150.0, "Load|2|5").row(&XS, 164.0, "Drift|0|7");
    assert_eq!(rows(&file)[3..], ["| Name | Min | Max |", "| Load | 2 | 5 |", "| Drift | 0 | 7 |"]);
}
