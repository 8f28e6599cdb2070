//! A read-only XML tree that points into its text, at 20 bytes a node.
//!
//! `quick-xml` finds the tags. The tree forgives what real files get wrong, such as a bare `&` or a
//! missing end tag. Names are matched without their prefixes, and entities that a DTD declares are
//! never expanded.

#![warn(missing_docs)]

mod element;
mod tree;

pub use element::{Content, Element};
pub use tree::{Fault, Xml};
