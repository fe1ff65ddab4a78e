//! Where each symbol is declared, defined and used.
