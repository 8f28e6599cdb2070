//! Walls: pages that ask something of the reader before they show the content.

pub mod challenge;
pub mod consent;
pub mod login;
mod short_page;

pub use short_page::ShortPage;
