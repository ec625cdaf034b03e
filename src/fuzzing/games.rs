//! The parsers of the `game` commands.
