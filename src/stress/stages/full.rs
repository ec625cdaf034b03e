//! Every limit of the statement, alone and together. It needs no oracle, and uses one that keeps up.

use std::ops::ControlFlow;
use std::time::Duration;

use super::recipes::{self, Order, Ran};
use crate::harness::Part;
use crate::problems::{FIRST_LARGE_CASE, Scale};
use crate::program::Start;
use crate::spec::{self, Recipe};
use crate::stress::engine::{Batch, Engine};
use crate::stress::error::Error;
use crate::stress::events::Event;
use crate::stress::inputs::{Case, Input, Origin};
use crate::stress::outcome::Stage;
use crate::stress::plan::{Format, SpecFile};
use crate::stress::shrink::Kin;
use crate::stress::trial::{Checks, Demand};

/// Of the time that is left.
const TIME_SHARE: f64 = 0.45;

pub(super) fn of_spec(engine: &Engine, file: &SpecFile) -> Result<(), Error> {
    let recipes = file.parsed.full_recipes(engine.plan.seed);
    if let Some(cause) = run(engine, file, &recipes, engine.jury.clock().after(TIME_SHARE))? {
        engine.state().outcome.doubts.push(format!("no input of full size was run: {cause}"));
    }
    Ok(())
}

/// Runs the recipes that [`of_spec`] had no time for, until this deadline.
pub(super) fn resume(engine: &Engine, file: &SpecFile, deadline: Duration) -> Result<(), Error> {
    let recipes = file.parsed.full_recipes(engine.plan.seed);
    let done = recipes.len() - engine.take_left_out(Stage::Full) as usize;
    run(engine, file, &recipes[done..], deadline).map(drop)
}

/// Gives the cause if none of them could be run.
fn run(
    engine: &Engine,
    file: &SpecFile,
    recipes: &[Recipe],
    deadline: Duration,
) -> Result<Option<String>, Error> {
    if recipes.is_empty() || engine.running().is_empty() {
        return Ok(None);
    }
    (engine.listener)(Event::Started(Stage::Full));
    let order = |recipe: &Recipe| Order { recipe: recipe.clone(), scale: spec::Scale::Full };
    let orders: Vec<_> = recipes.iter().map(order).collect();
    let checks =
        Checks { demand: Demand::IfAble, sanitize: engine.plan.sanitize, start: Start::Reused };
    let Ran { timings, rejection, .. } =
        recipes::run(engine, file, Stage::Full, &orders, deadline, checks)?;
    let unmet = || "the spec's conditions could not be met at that size".to_owned();
    Ok((timings.is_empty() && !engine.running().is_empty())
        .then(|| rejection.unwrap_or_else(unmet)))
}

/// A run that has large cases ends with these, and so does its last shard.
pub(super) fn of_builtin(engine: &Engine) -> Result<(), Error> {
    let plan = engine.plan;
    let is_last = match plan.part {
        Part::Whole => true,
        Part::Shard(shard) => shard.index == shard.count,
        Part::Case(_) => false,
    };
    let has_large_cases =
        plan.largest == Scale::Large && engine.state().outcome.seeded.planned > FIRST_LARGE_CASE;
    let Format::Builtin(entry) = plan.format else { return Ok(()) };
    if !is_last || !has_large_cases || engine.running().is_empty() {
        return Ok(());
    }
    (engine.listener)(Event::Started(Stage::Full));
    let described = |words| Origin::Described(format!("an input at the limits ({words})"));
    let cases: Vec<_> = (entry.limit_inputs().into_iter())
        .map(|at| Case::new(Input::of_builtin(at.input), described(at.description)))
        .collect();
    let batch = Batch {
        stage: Stage::Full,
        cases: 0..cases.len() as u64,
        deadline: None,
        checks: Checks { demand: Demand::IfAble, sanitize: plan.sanitize, start: Start::Plain },
        takes_part: &|_| true,
        make: &|index| Ok(Some(cases[index as usize].clone())),
    };
    let caught = engine.run(&batch, &mut |_, _| {
        engine.state().outcome.coverage.inputs_at_limits += 1;
        ControlFlow::Continue(())
    })?;
    engine.finish(caught, Kin::None)
}
