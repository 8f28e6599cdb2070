//! What Excel's and OpenDocument's spreadsheets share.

mod display;
mod grid;

pub use display::NumberDisplay;
pub use grid::{Grid, Place, place_name};
