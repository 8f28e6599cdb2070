//! Runs a call as an `async fn` whose every wait is an effect that the shim performs.

pub mod call;
pub mod caller;
pub mod effect;
mod gate;
pub(crate) mod host;
pub mod job;
pub(crate) mod mailbox;
pub mod page_effect;
