//! The language server.
//!
//! The main thread keeps the documents and answers requests, from the index and at most the quick
//! half of the analysis. Diagnostics come from `background`, so no request waits for tables.

mod background;
mod client;
mod completion;
mod config;
mod diagnostics;
mod document;
mod edits;
mod facts;
mod hover;
mod language;
mod lines;
mod navigation;
mod server;
mod standard;

pub use config::Config;
pub use server::serve;
