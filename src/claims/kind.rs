//! The kinds of measurement that a claims file can ask for.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;

use super::Figure;

/// Why a measurement has no result, such as an oracle that gave up. Any error converts to it.
#[derive(Debug)]
pub(super) struct Doubt(pub(super) String);

impl<E: std::error::Error> From<E> for Doubt {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// The fields of a claim's `measure` table, but for `kind`.
pub(super) trait Measure: Sync {
    /// Refuses fields past their limits. Runs when the file is read, before anything is measured.
    fn check(&self) -> Result<(), String>;

    /// Measures afresh. It never sees the expected value.
    fn measure(&self, seed: u64) -> Result<Figure, Doubt>;
}

pub(super) struct Kind {
    pub(super) name: &'static str,
    pub(super) read: fn(toml::Table) -> Result<Box<dyn Measure>, String>,
}

impl Kind {
    pub(super) const fn of<M: Measure + DeserializeOwned + 'static>(name: &'static str) -> Self {
        Self {
            name,
            read: |fields| {
                let measure: M = fields.try_into().map_err(|error| error.to_string())?;
                measure.check()?;
                Ok(Box::new(measure))
            },
        }
    }
}

/// For [`Measure::check`].
pub(super) fn within<T: PartialOrd + Display>(
    field: &str,
    value: T,
    limits: RangeInclusive<T>,
) -> Result<(), String> {
    if limits.contains(&value) {
        return Ok(());
    }
    Err(format!("`{field}` is {value}; it must be from {} to {}", limits.start(), limits.end()))
}
