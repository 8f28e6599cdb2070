//! Finds tables and divides them into cells.
//!
//! Tags, rules or alignment show where a table is. Its cells are then found in one way for all: its
//! lines are cut into *fragments* at wide gaps, the gaps vote on where the columns divide, and the
//! lines are gathered into rows. So a value's column always comes from its place on the page.

pub mod aligned;
mod cells;
mod columns;
pub mod continued;
mod fragment;
mod header;
mod regions;
mod row_starts;
mod rows;
mod spans;

pub use cells::Table;
pub use regions::take;
