//! Sizes rise by steps to the statement's limits, compared with the oracle for as long as it keeps up.

use std::sync::atomic::Ordering::Relaxed;

use super::rare::RareAnswers;
use super::recipes::{self, Order};
use crate::Draw;
use crate::program::Start;
use crate::spec::{Recipe, Scale};
use crate::stress::engine::Engine;
use crate::stress::error::Error;
use crate::stress::events::Event;
use crate::stress::outcome::Stage;
use crate::stress::plan::SpecFile;
use crate::stress::trial::{Checks, Demand};

/// Of the time that is left.
const TIME_SHARE: f64 = 0.35;
/// A step may take this part of the stage's time that is left. The early ones need far less.
const STEP_SHARE: f64 = 0.3;
const COMPARED_PER_STEP: u64 = 120;
const UNCOMPARED_PER_STEP: u64 = 4;
/// Exponential brute forces end below this, so the steps are short there.
const STEEP_BELOW: i64 = 40;
/// Only bounds on values get larger than this.
const LARGEST_COUNT: i64 = 1_000_000;

fn caps(first: i64, largest: i64) -> Vec<i64> {
    let next = |&cap: &i64| match cap {
        ..STEEP_BELOW => cap + cap / 2 + 1,
        STEEP_BELOW..LARGEST_COUNT => cap * 4,
        _ => cap.saturating_mul(10_000),
    };
    let mut caps: Vec<_> = std::iter::successors(Some(first), |cap| Some(next(cap)))
        .take_while(|&cap| cap < largest)
        .collect();
    // Where the limits are small, `full` comes too soon to be the only source of new shapes.
    caps.extend((caps.len() < 4).then_some(largest));
    caps
}

/// What the stage has learnt, for any time that is left at the end.
#[derive(Default)]
pub(super) struct Grown {
    /// The rising caps at which the oracle, if there is one, can be asked.
    pub(super) kept_up: Vec<i64>,
    pub(super) rare: RareAnswers,
}

pub(super) fn run(engine: &Engine, file: &SpecFile, first_cap: i64) -> Result<Grown, Error> {
    let (plan, spec, clock) = (engine.plan, &file.parsed, engine.jury.clock());
    (engine.listener)(Event::Started(Stage::Growing));
    let (full, families, end) =
        (spec.full_recipes(plan.seed), spec.family_recipes(plan.seed), clock.after(TIME_SHARE));
    let caps = caps(first_cap, spec.largest_size());
    let mut grown = Grown::default();
    for (step, &cap) in (0u64..).zip(&caps) {
        let has_oracle = plan.has_oracle() && !engine.jury.is_oracle_retired.load(Relaxed);
        let compares = has_oracle || plan.has_judge() || engine.running().len() > 1;
        let recipe = |nth: u64| -> Recipe {
            let named = [&full, &families]
                .get(nth as usize % 3)
                .and_then(|named| named.get(nth as usize / 3));
            named.cloned().unwrap_or_else(|| {
                let draw = &mut Draw::seeded(plan.seed, "growing", step << 32 | nth);
                grown.rare.recipe(spec, draw).unwrap_or_else(|| spec.draw_recipe(draw))
            })
        };
        let count = if compares { COMPARED_PER_STEP } else { UNCOMPARED_PER_STEP };
        let orders: Vec<_> =
            (0..count).map(|nth| Order { recipe: recipe(nth), scale: Scale::Cap(cap) }).collect();
        let share = STEP_SHARE.max(1.0 / (caps.len() as u64 - step) as f64);
        let deadline = clock.toward(end, share);
        let checks =
            Checks { demand: Demand::IfAble, sanitize: plan.sanitize, start: Start::Reused };
        let ran = recipes::run(engine, file, Stage::Growing, &orders, deadline, checks)?;
        grown.rare.enter(&orders, &ran);
        if step == 0 || !engine.jury.is_oracle_retired.load(Relaxed) {
            grown.kept_up.push(cap);
        }
        if engine.running().is_empty() || clock.now() > end {
            break;
        }
    }
    Ok(grown)
}

#[test]
fn the_steps_rise_and_end_below_any_limit() {
    assert_eq!(caps(12, 200_000), [12, 19, 29, 44, 176, 704, 2816, 11_264, 45_056, 180_224]);
    assert_eq!(caps(12, 8), [8]);
    assert!(caps(0, i64::MAX).len() < 24);
}
