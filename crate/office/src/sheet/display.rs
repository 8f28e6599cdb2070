//! Shows a stored number as a spreadsheet displays it. ECMA-376 part 1, section 18.8.31.

use ssfmt::{DateSystem, FormatOptions, NumberFormat};

/// Excel takes no longer format code.
const MAX_CODE_BYTES: usize = 255;

/// A cell's number format.
#[derive(Default)]
pub struct NumberDisplay {
    /// `None` for the format "General".
    format: Option<(NumberFormat, FormatOptions)>,
}

impl NumberDisplay {
    /// One of the formats that a file names by number only.
    pub fn built_in(id: u32, counts_from_1904: bool) -> Self {
        let code = match id {
            // These dates follow the reader's locale, so they get the form that is the same in all.
            14 | 27..=31 | 34..=36 | 50..=58 => "yyyy-mm-dd",
            22 => "yyyy-mm-dd hh:mm",
            32 | 33 => "h:mm:ss",
            _ => ssfmt::format_code_from_id(id).unwrap_or(""),
        };
        Self::of_code(code, counts_from_1904)
    }

    /// A format such as `0.0%`. Dates are days since 1900, or in some workbooks since 1904.
    pub fn of_code(code: &str, counts_from_1904: bool) -> Self {
        let is_general = code.eq_ignore_ascii_case("general") || matches!(code, "" | "@");
        let date_system =
            if counts_from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
        let parsed =
            (!is_general && code.len() <= MAX_CODE_BYTES).then(|| NumberFormat::parse(code));
        let options = || FormatOptions { date_system, ..FormatOptions::default() };
        Self { format: parsed.and_then(Result::ok).map(|format| (format, options())) }
    }

    /// The text that is displayed for a stored value. What is no number stays as it is.
    pub fn show(&self, stored: &str) -> String {
        let stored = stored.trim();
        let Some(number) = stored.parse::<f64>().ok().filter(|number| number.is_finite()) else {
            return stored.into();
        };
        // 1.005 is stored as a little less, and a spreadsheet rounds it up all the same.
        let is_fraction = number.fract() != 0.0 && number.abs() < 1e12;
        let nudged = if is_fraction { number * (1.0 + 2.0 * f64::EPSILON) } else { number };
        let formatted =
            self.format.as_ref().map(|(format, options)| format.format(nudged, options));
        match formatted.as_deref().map(str::trim) {
            Some(text) if !text.is_empty() => text.into(),
            _ => general(number),
        }
    }
}

/// A spreadsheet keeps 15 digits. Those after them are only the error of binary fractions.
fn general(number: f64) -> String {
    let shortest = number.to_string();
    if shortest.len() <= 15 {
        return shortest;
    }
    let rounded = format!("{number:.14e}").parse().unwrap_or(number);
    match rounded.abs() {
        1e-20..1e21 => rounded.to_string(),
        _ => format!("{rounded:E}"),
    }
}
