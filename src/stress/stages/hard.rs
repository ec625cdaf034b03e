//! A search for each solution's slowest input: time many recipes at a fraction of the size, vary
//! the slowest, time those again larger, and run the best at full size, beside the families that only bite there.

use std::collections::BTreeMap;
use std::time::Duration;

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

/// Of the time that is left; the rest is for the runs at full size.
const SEARCH_SHARE: f64 = 0.4;
/// Of the search's time, for the first draws.
const DRAW_SHARE: f64 = 0.6;
const DRAWS: u64 = 300;
const ROUNDS: u64 = 4;
const VARIATIONS_PER_ROUND: u64 = 24;
/// How many of a solution's slowest recipes are varied, and then run at full size.
const BEST: usize = 3;
/// A millisecond of noise can decide among small inputs, so this many are timed again, this much larger.
const FINALISTS: usize = 8;
const FINAL_GROWTH: i64 = 4;
/// Of the time that the search leaves.
const FINAL_SHARE: f64 = 0.25;
/// Inputs are timed at this fraction, but not below a size at which a slow algorithm shows.
const FRACTION: i64 = 40;
const LEAST_TIMED_SIZE: i64 = 2000;

/// The recipes on which each solution was slowest so far.
#[derive(Default)]
struct Slowest(BTreeMap<usize, Vec<(Duration, Recipe)>>);

impl Slowest {
    fn enter(&mut self, solution: usize, cpu: Duration, recipe: &Recipe) {
        let best = self.0.entry(solution).or_default();
        if best.iter().all(|(_, known)| known != recipe) {
            best.insert(best.partition_point(|(known, _)| *known >= cpu), (cpu, recipe.clone()));
            best.truncate(FINALISTS);
        }
    }

    /// Every running solution's slowest, then their second slowest, and so on.
    fn recipes(&self, running: &[usize], each: usize) -> Vec<Recipe> {
        let ranked = (0..each)
            .flat_map(|rank| running.iter().filter_map(move |one| self.0.get(one)?.get(rank)));
        let mut recipes = Vec::new();
        for (_, recipe) in ranked {
            if !recipes.contains(recipe) {
                recipes.push(recipe.clone());
            }
        }
        recipes
    }
}

pub(super) fn run(engine: &Engine, file: &SpecFile) -> Result<(), Error> {
    if engine.running().is_empty() {
        return Ok(());
    }
    let (plan, clock) = (engine.plan, engine.jury.clock());
    (engine.listener)(Event::Started(Stage::Hard));
    let families = file.parsed.family_recipes(plan.seed);
    let best = search(engine, file, &families)?;
    let at_full_size = |recipes: Vec<Recipe>, checks, share| {
        let orders: Vec<_> =
            recipes.into_iter().map(|recipe| Order { recipe, scale: Scale::Full }).collect();
        recipes::run(engine, file, Stage::Hard, &orders, clock.after(share), checks).map(drop)
    };
    // Time comes first, as the oracle and the sanitizers make each input several times as costly.
    let timed = Checks { demand: Demand::Nothing, sanitize: false, start: Start::Plain };
    // In turn, so that neither a misled search nor a long list of families takes all the time.
    at_full_size(Recipe::in_turn(vec![best, families.clone()]), timed, 0.9)?;
    if clock.has_time() {
        at_full_size(
            families,
            Checks { demand: Demand::IfAble, sanitize: plan.sanitize, ..timed },
            1.0,
        )?;
    }
    Ok(())
}

fn search(engine: &Engine, file: &SpecFile, families: &[Recipe]) -> Result<Vec<Recipe>, Error> {
    let (spec, clock, seed) = (&file.parsed, engine.jury.clock(), engine.plan.seed);
    let fraction = (spec.largest_size() / LEAST_TIMED_SIZE).min(FRACTION);
    let time = |slowest: &mut Slowest, recipes: Vec<Recipe>, fraction: i64, deadline| {
        let scale = if fraction > 1 { Scale::Fraction(fraction as u32) } else { Scale::Full };
        let orders: Vec<_> = recipes.into_iter().map(|recipe| Order { recipe, scale }).collect();
        let checks = Checks { demand: Demand::Nothing, sanitize: false, start: Start::Reused };
        for timing in recipes::run(engine, file, Stage::Hard, &orders, deadline, checks)?.timings {
            slowest.enter(timing.solution, timing.cpu, &orders[timing.order].recipe);
        }
        Ok::<_, Error>(())
    };
    let (end, mut slowest) = (clock.after(SEARCH_SHARE), Slowest::default());
    let drawn = (0..DRAWS).map(|nth| spec.draw_recipe(&mut Draw::seeded(seed, "hard", nth)));
    let first = families.iter().cloned().chain(drawn).collect();
    time(&mut slowest, first, fraction, clock.toward(end, DRAW_SHARE))?;
    for round in (0..ROUNDS).take_while(|_| clock.now() < end) {
        let best = slowest.recipes(&engine.running(), BEST);
        let varied = best.iter().cycle().zip(0..VARIATIONS_PER_ROUND);
        let varied = varied.map(|(recipe, nth)| {
            spec.vary(recipe, &mut Draw::seeded(seed, "varied", round << 32 | nth))
        });
        time(
            &mut slowest,
            varied.collect(),
            fraction,
            clock.toward(end, 1.0 / (ROUNDS - round) as f64),
        )?;
    }
    if fraction >= 2 * FINAL_GROWTH && clock.has_time() {
        let finalists = std::mem::take(&mut slowest).recipes(&engine.running(), FINALISTS);
        time(&mut slowest, finalists, fraction / FINAL_GROWTH, clock.after(FINAL_SHARE))?;
    }
    Ok(slowest.recipes(&engine.running(), BEST))
}
