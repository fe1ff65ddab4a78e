//! Writes the parser.
