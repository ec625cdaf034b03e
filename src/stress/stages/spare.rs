//! Spends the time that is left after `hard`: first on what `small` and `full` had no time for,
//! then on new inputs of every size, which count as `growing`.

use std::sync::atomic::Ordering::Relaxed;

use super::growing::Grown;
use super::rare::RareAnswers;
use super::recipes::{self, Order};
use super::{full, small};
use crate::Draw;
use crate::program::Start;
use crate::spec::Scale;
use crate::stress::engine::Engine;
use crate::stress::error::Error;
use crate::stress::events::Event;
use crate::stress::outcome::{Outcome, Stage};
use crate::stress::plan::SpecFile;
use crate::stress::trial::{Checks, Demand};

/// Each of the time that is left.
const SMALL_SHARE: f64 = 0.5;
const FULL_SHARE: f64 = 0.7;
const INPUTS_PER_BATCH: u64 = 1000;

pub(super) fn run(
    engine: &Engine,
    file: &SpecFile,
    small_cap: i64,
    Grown { mut kept_up, rare }: Grown,
) -> Result<(), Error> {
    let (clock, is_retired) = (engine.jury.clock(), &engine.jury.is_oracle_retired);
    let goes_on = || clock.has_time() && !engine.running().is_empty();
    // Whoever has counted the cases wants an end when they are done.
    if engine.plan.cases.is_some() {
        return Ok(());
    }
    if goes_on() {
        small::resume(engine, small_cap, clock.after(SMALL_SHARE))?;
    }
    if goes_on() {
        full::resume(engine, file, clock.after(FULL_SHARE))?;
    }
    if !goes_on() || has_had_every_input(&engine.state().outcome) {
        return Ok(());
    }
    (engine.listener)(Event::Started(Stage::Growing));
    let mut is_retired_at_full = is_retired.load(Relaxed);
    let mut more = More { engine, file, rare, batches: 0 };
    while goes_on() {
        let mut step = 0;
        while step < kept_up.len() && goes_on() {
            is_retired.store(false, Relaxed);
            let share = 1.0 / (kept_up.len() + 1 - step) as f64;
            more.run(Scale::Cap(kept_up[step]), share)?;
            if is_retired.load(Relaxed) {
                kept_up.truncate(step);
                is_retired_at_full = true;
            }
            step += 1;
        }
        is_retired.store(is_retired_at_full, Relaxed);
        if goes_on() {
            more.run(Scale::Full, 1.0)?;
            is_retired_at_full = is_retired.load(Relaxed);
        }
    }
    Ok(())
}

fn has_had_every_input(Outcome { seeded, coverage, .. }: &Outcome) -> bool {
    let tried = seeded.cases + seeded.skipped + coverage.rejected;
    coverage.whole_space == Some(tried) && !coverage.sizes.fall_short()
}

/// Draws batches of inputs that no stage has had.
struct More<'a> {
    engine: &'a Engine<'a>,
    file: &'a SpecFile,
    rare: RareAnswers,
    batches: u64,
}

impl More<'_> {
    /// Recipes take turns with the generator's own mixture, whose sizes vary more.
    fn run(&mut self, scale: Scale, share: f64) -> Result<(), Error> {
        let (engine, plan, spec) = (self.engine, self.engine.plan, &self.file.parsed);
        let order = |nth: u64| {
            let draw = &mut Draw::seeded(plan.seed, "spare", self.batches << 32 | nth);
            let recipe = self.rare.recipe(spec, draw).unwrap_or_else(|| match nth % 2 {
                0 => spec.draw_recipe(draw),
                _ => spec.free_recipe(draw),
            });
            Order { recipe, scale }
        };
        let orders: Vec<_> = (0..INPUTS_PER_BATCH).map(order).collect();
        self.batches += 1;
        let checks =
            Checks { demand: Demand::IfAble, sanitize: plan.sanitize, start: Start::Reused };
        let deadline = engine.jury.clock().after(share);
        let ran = recipes::run(engine, self.file, Stage::Growing, &orders, deadline, checks)?;
        self.rare.enter(&orders, &ran);
        Ok(())
    }
}
