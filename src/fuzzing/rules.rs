//! The parsers of expressions and rules files.
