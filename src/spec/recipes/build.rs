//! From a recipe and a scale to an input.

use super::choice::Recipe;
use super::director::Following;
use super::outline::{Kind, Level, Part};
use crate::Draw;
use crate::expr::Error;
use crate::spec::model::Role;
use crate::spec::{Sample, Sizes, Spec};

/// How far the cap on sizes falls after an input could not be made.
const RETREAT: i64 = 8;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Scale {
    Full,
    /// Each size at about 1/n of its limit.
    Fraction(u32),
    /// No size above this.
    Cap(i64),
}

#[derive(Debug)]
pub(crate) struct Built {
    pub(crate) sample: Sample,
    /// Such as "n = 200,000; a: all 10^9".
    pub(crate) description: String,
}

impl Spec {
    /// If the limits together pass the limit on tokens, the input is as large as fits, roughly.
    pub(crate) fn build(&self, recipe: &Recipe, scale: Scale) -> Result<Built, Error> {
        let parts = self.outline();
        let (divisor, cap) = match scale {
            Scale::Full => (1, i64::MAX),
            Scale::Fraction(divisor) => (divisor.max(1), self.shared_cap(&parts, divisor.max(1))),
            Scale::Cap(cap) => (1, cap),
        };
        let attempt = |max_count| {
            let mut director = Following::new(self, &parts, recipe, divisor);
            let draw = &mut Draw::seeded(recipe.seed, "recipe", 0);
            let sample = self.direct(Sizes { max_count, full: false }, &mut director, draw)?;
            let description = self.description(&sample, &parts, &director.notes());
            Ok(Built { sample, description })
        };
        let mut lower = std::iter::successors(Some(cap.min(self.largest_count(&parts))), |cap| {
            Some(cap / RETREAT)
        })
        .skip(1)
        .take_while(|&cap| cap >= Sizes::DEFAULT_MAX_COUNT);
        attempt(cap).or_else(|error| lower.find_map(|cap| attempt(cap).ok()).ok_or(error))
    }

    /// Counts inside a repeat share the cap, so it scales their total with them.
    fn shared_cap(&self, parts: &[Part], divisor: u32) -> i64 {
        let shares = parts
            .iter()
            .any(|part| matches!(part.kind, Kind::Size(size) if size.level == Level::Blocks));
        if shares && divisor > 1 {
            (self.largest_count(parts) / i64::from(divisor)).max(1)
        } else {
            i64::MAX
        }
    }

    fn largest_count(&self, parts: &[Part]) -> i64 {
        let counts = parts
            .iter()
            .filter_map(|part| part.slot)
            .filter(|&slot| self.role(slot) == Role::Count);
        counts.map(|slot| self.variables[slot].bounds.hi).max().unwrap_or(0)
    }
}
