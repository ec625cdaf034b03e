//! Measurements on games.

use super::kind::Kind;

pub(super) const KINDS: &[Kind] = &[];
