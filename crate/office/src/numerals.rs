//! Writes the numbers of list items.

/// A larger number is written in digits, since its letters would run on and on.
const MAX_LETTERED: u32 = 3999;

const ROMAN: [(u32, &str); 13] = [
    (1000, "m"),
    (900, "cm"),
    (500, "d"),
    (400, "cd"),
    (100, "c"),
    (90, "xc"),
    (50, "l"),
    (40, "xl"),
    (10, "x"),
    (9, "ix"),
    (5, "v"),
    (4, "iv"),
    (1, "i"),
];

/// Writes a number in the system whose first numeral is `first`: `a`, `A`, `i`, `I`, `01` or `1`.
pub fn numeral(number: u32, first: &str) -> String {
    match first {
        _ if !(1..=MAX_LETTERED).contains(&number) => number.to_string(),
        "A" | "I" => numeral(number, &first.to_ascii_lowercase()).to_ascii_uppercase(),
        // After `z`, word processors go on with `aa`, `bb` and so on.
        "a" => {
            let letter = char::from(b'a' + ((number - 1) % 26) as u8);
            letter.to_string().repeat(number.div_ceil(26) as usize)
        }
        "i" => {
            let (mut text, mut rest) = (String::new(), number);
            for (value, letters) in ROMAN {
                text += &letters.repeat((rest / value) as usize);
                rest %= value;
            }
            text
        }
        "01" => format!("{number:02}"),
        _ => number.to_string(),
    }
}
