//! The result of a census, and of its shards.
