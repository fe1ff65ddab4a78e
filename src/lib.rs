//! An LALR parser generator that reads Bison's grammars and writes Rust.
