//! The integer expressions that specs and rules share.
