//! What each node is: its names, its role and its block.

pub mod blocks;
pub mod hints;
pub mod implied_tags;
pub mod roles;
