//! Reads and writes the times that servers give, always in UTC.

use std::time::UNIX_EPOCH;
use time::UtcDateTime;

/// Returns the day of a Unix time, as `2026-01-31`.
pub fn day(seconds: i64) -> Option<String> {
    let (year, month, day) = UtcDateTime::from_unix_timestamp(seconds).ok()?.to_calendar_date();
    Some(format!("{year}-{:02}-{day:02}", u8::from(month)))
}

/// Returns the day of a time that is written in ISO 8601 or as in an HTTP header.
pub fn day_in(text: &str) -> Option<String> {
    let fits =
        |(byte, shape): (u8, u8)| if shape == b'-' { byte == b'-' } else { byte.is_ascii_digit() };
    if let Some(day) = text.get(..10).filter(|day| day.bytes().zip(*b"YYYY-MM-DD").all(fits)) {
        return Some(day.to_owned());
    }
    let since_1970 = httpdate::parse_http_date(text).ok()?.duration_since(UNIX_EPOCH).ok()?;
    day(since_1970.as_secs().try_into().ok()?)
}

/// Returns the time of day of a Unix time, as `14:05:00 UTC`.
pub fn time_of_day(seconds: i64) -> Option<String> {
    let (hour, minute, second) = UtcDateTime::from_unix_timestamp(seconds).ok()?.as_hms();
    Some(format!("{hour:02}:{minute:02}:{second:02} UTC"))
}

/// Says how long a wait is and when it ends, as `for 30 min more, until 14:05:00 UTC`.
pub fn wait(now_ms: f64, wait_ms: f64) -> String {
    let length = match (wait_ms / 1000.0).ceil() as u64 {
        seconds @ ..120 => format!("{seconds} s"),
        seconds @ ..7200 => format!("{} min", seconds.div_ceil(60)),
        seconds => format!("{} h", seconds.div_ceil(3600)),
    };
    let end = time_of_day(((now_ms + wait_ms) / 1000.0).ceil() as i64);
    format!("for {length} more{}", end.map_or(String::new(), |end| format!(", until {end}")))
}
