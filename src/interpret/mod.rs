//! Runs the tables with nothing compiled, and makes sentences of a grammar.
