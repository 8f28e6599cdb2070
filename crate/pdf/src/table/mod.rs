//! Tables, whether tags, rules or alignment show their cells.

pub mod aligned;
mod grid;
pub mod ruled;
pub mod tagged;

pub use grid::Table;
