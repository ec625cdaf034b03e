//! The folder's tests. The spec, the validators and the oracle are held to them before any solution is.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rayon::prelude::*;

use crate::program::Start;
use crate::stress::engine::{Batch, Engine};
use crate::stress::error::{Error, Stop};
use crate::stress::events::Event;
use crate::stress::inputs::{Case, Origin};
use crate::stress::judge::Decision;
use crate::stress::outcome::Stage;
use crate::stress::plan::{DerivedLimit, SampleFile};
use crate::stress::shrink::{Kin, READABLE_BYTES};
use crate::stress::trial::{Answer, Authority, Checks, Demand, Reference};
use crate::text::file;

/// The oracle is spared the long samples once it has missed this many.
const MOST_ORACLE_MISSES: u64 = 2;
/// A brute force may well crash on a number of more digits.
const SMALL_NUMBER_DIGITS: usize = 4;

pub(super) fn run(engine: &Engine) -> Result<(), Error> {
    let plan = engine.plan;
    if plan.samples.is_empty() {
        return Ok(());
    }
    (engine.listener)(Event::Started(Stage::Samples));
    let misses = AtomicU64::new(0);
    let objection = |sample| Some((sample, hold_the_helpers_to(engine, sample, &misses).err()?));
    match plan.samples.par_iter().find_map_first(objection) {
        Some((_, Stop::Error(error))) => return Err(error),
        Some((sample, Stop::Broke { reason, input })) => {
            engine.break_down(Some(&Origin::File(sample.input.clone())), reason, input);
            return Ok(());
        }
        None => {}
    }
    let Some(rule) = plan.derived_limit else { return judge(engine, &|_| true) };
    let is_accepted = |solution: usize| plan.solutions[solution].expectation.is_trusted();
    judge(engine, &is_accepted)?;
    derive_time_limit(engine, rule);
    judge(engine, &|solution| !is_accepted(solution))
}

fn judge(engine: &Engine, takes_part: &(dyn Fn(usize) -> bool + Sync)) -> Result<(), Error> {
    let plan = engine.plan;
    let batch = Batch {
        stage: Stage::Samples,
        cases: 0..plan.samples.len() as u64,
        deadline: None,
        checks: Checks { demand: Demand::IfAble, sanitize: plan.sanitize, start: Start::Reused },
        takes_part,
        make: &|index| {
            Ok(Case::of_sample(&plan.format, &plan.samples[index as usize])
                .map_err(Error::Usage)?
                .ok())
        },
    };
    // A package's tests take what they take, and the duration is for the stages after them.
    let started = engine.jury.clock().now();
    let caught = engine.run(&batch, &mut |_, _| ControlFlow::Continue(()))?;
    if plan.is_package {
        engine.jury.clock().rewind_to(started);
    }
    engine.finish(caught, Kin::Samples)
}

fn derive_time_limit(engine: &Engine, DerivedLimit { multiplier, resolution }: DerivedLimit) {
    let slowest = engine
        .state()
        .outcome
        .records
        .iter()
        .filter_map(|record| Some(record.slowest.as_ref()?.0.time))
        .max();
    let Some(slowest) = slowest.map(|time| time.as_secs_f64()) else { return };
    let limit = (slowest * multiplier / resolution).ceil().max(1.0) * resolution;
    engine.jury.derived_time_limit.get_or_init(|| Duration::from_secs_f64(limit));
    engine.note(format!(
        "the package states no time limit; {limit} s is {multiplier} times its slowest accepted run of {slowest:.3} s, rounded up"
    ));
}

fn hold_the_helpers_to(
    engine: &Engine,
    sample: &SampleFile,
    misses: &AtomicU64,
) -> Result<(), Stop> {
    let (plan, jury) = (engine.plan, &engine.jury);
    let case = Case::of_sample(&plan.format, sample).map_err(Error::Usage)?.map_err(|error| {
        let spec = plan.spec().map(|spec| file::name(&spec.path)).unwrap_or_default();
        let input = file::read(&sample.input, file::STORED_FILE_BYTES).unwrap_or_default();
        Stop::Broke {
            reason: format!("the spec {spec} is wrong, or this sample is: {error}"),
            input,
        }
    })?;
    let culprit = |reason| Err(Stop::Broke { reason, input: case.input.text.to_string() });
    if let Some(words) = jury.programs.rejection(&case)? {
        return culprit(format!("the validator is wrong, or this sample is: {words}"));
    }
    let is_short = case.input.text.len() <= READABLE_BYTES;
    let Some(expected) = case.answer.clone().filter(|_| plan.interactor.is_none()) else {
        return Ok(());
    };
    if !is_short && misses.load(Relaxed) >= MOST_ORACLE_MISSES {
        return Ok(());
    }
    let name = file::name(&sample.input);
    match jury.ask_oracle(&case, Demand::IfAble)? {
        Reference::Unasked => {}
        Reference::Known(answer) => {
            match jury.decide(&case, Some(&Answer::new(expected, Authority::File)), &answer.text)? {
                Decision::Accepted(_) => {}
                Decision::Rejected(why) if is_short => {
                    return culprit(format!("the oracle is wrong on this sample: {why}"));
                }
                Decision::Rejected(_) => engine.retire_oracle(format!(
                    "the oracle is wrong on {name}, so it judged small inputs only"
                )),
                Decision::BlamesJury(reason) | Decision::Broke(reason) => return culprit(reason),
            }
        }
        Reference::Broke(reason) if is_short && is_within_a_brute_forces_reach(engine, &case) => {
            return culprit(reason);
        }
        Reference::Broke(_) | Reference::GaveUp => {
            if misses.fetch_add(1, Relaxed) == 0 {
                engine.note(format!(
                    "the oracle could not be held to every sample: it has no answer to {name}"
                ));
            }
        }
    }
    Ok(())
}

fn is_within_a_brute_forces_reach(engine: &Engine, case: &Case) -> bool {
    let cap = engine.plan.cap();
    let is_small =
        |token: &str| token.len() <= SMALL_NUMBER_DIGITS || token.parse::<f64>().is_err();
    case.input.reach(&engine.plan.format).iter().all(|size| size.value <= cap)
        && case.input.text.split_whitespace().all(is_small)
}
