//! The parser and the tree that it makes.

pub mod names;
pub mod parse;
pub mod tree;
