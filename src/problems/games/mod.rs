//! Two-player games.
