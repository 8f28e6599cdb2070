//! Content with markup of its own: code, formulas and tables.

pub mod code;
pub mod language;
pub mod math;
pub mod table;
