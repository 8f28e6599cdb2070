//! Writes the times that servers give, always in UTC.

use time::UtcDateTime;

/// Returns the day of a Unix time, as `2026-01-31`.
pub fn day(seconds: i64) -> Option<String> {
    let (year, month, day) = UtcDateTime::from_unix_timestamp(seconds).ok()?.to_calendar_date();
    Some(format!("{year}-{:02}-{day:02}", u8::from(month)))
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
