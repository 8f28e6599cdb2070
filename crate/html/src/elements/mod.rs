//! Content with markup of its own: code, formulas, tables, images and what is embedded.

pub mod code;
pub mod embed;
pub mod field;
pub mod image;
pub mod language;
pub mod math;
pub mod table;
