//! The slow twins.
