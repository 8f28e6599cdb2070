//! Whole tool calls against a scripted web. Nothing here opens a socket.

mod arguments;
mod cache;
mod payload;
mod redirects;
mod transfer;
mod web;
