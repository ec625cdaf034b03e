//! Measurements on any built-in problem.

use serde::Deserialize;

use super::Figure;
use super::kind::{Doubt, Kind, Measure};
use crate::harness::Twin;
use crate::problems::{self, Instance};
use crate::text::Reader;

pub(super) const KINDS: &[Kind] = &[Kind::of::<Answer>("answer")];

/// The fast solver's answer to one input.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Answer {
    problem: String,
    input: String,
}

impl Answer {
    fn instance(&self) -> Result<Box<dyn Instance>, String> {
        let entry = problems::find(&self.problem)?;
        entry.read(Reader::new(self.input.as_bytes())).map_err(|error| format!("`input`, {error}"))
    }
}

impl Measure for Answer {
    fn check(&self) -> Result<(), String> {
        self.instance().map(drop)
    }

    fn measure(&self, _: u64) -> Result<Figure, Doubt> {
        let answer = self.instance().map_err(Doubt)?.answer(Twin::FastSolver)?;
        Ok(answer.parse().map_or(Figure::Text(answer), Figure::Integer))
    }
}
