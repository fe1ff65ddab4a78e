//! Lays a grammar out in the one canonical way.
