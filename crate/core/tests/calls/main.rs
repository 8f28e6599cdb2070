//! Whole tool calls against a scripted web. Nothing here opens a socket.

mod addresses;
mod arguments;
mod cache;
mod concurrency;
mod definitions;
mod headers;
mod json_values;
mod layers;
mod llms;
mod options;
mod outlines;
mod paging;
mod payload;
mod prompts;
mod queries;
mod redirects;
mod search;
mod sections;
mod transfer;
mod twins;
mod untrusted;
mod url_rules;
mod verdicts;
mod web;
