//! The order of the stages. `small` is a function of the seed; the others depend on files or on the
//! clock, stay outside digests and shards, and repeat through the input that they save.

mod full;
mod given;
mod growing;
mod hard;
mod rare;
mod recipes;
mod samples;
mod saved;
mod small;
mod spare;

use std::sync::{Arc, Mutex, Once, PoisonError};

use super::engine::{Engine, State};
use super::error::Error;
use super::events::{Event, Listener};
use super::jury::Jury;
use super::outcome::Outcome;
use super::plan::{Mode, Plan};
use super::programs::{Programs, start_session};
use super::saved::SavedFailures;
use super::test_set;
use crate::harness::Part;

/// Runs a plan. If a signal ends it after a failure, `interrupted` gets the best input so far.
pub(crate) fn run(
    plan: &Plan,
    listener: Arc<Listener>,
    interrupted: impl FnOnce(Outcome) + Send + 'static,
) -> Result<Outcome, Error> {
    let session = start_session(&*listener)?;
    listener(Event::Building);
    let programs = Programs::build(plan, &session)?;
    let state = Arc::new(Mutex::new(State { outcome: Outcome::new(plan), suspect: None }));
    let saved = SavedFailures::of(plan);
    session.on_signal(Box::new(last_words(
        state.clone(),
        saved.clone(),
        listener.clone(),
        interrupted,
    )));
    let engine = Engine {
        plan,
        jury: Jury::new(plan, programs),
        saved,
        listener: &*listener,
        state: &state,
        first_retirement: Once::new(),
    };
    enter_builds(&engine)?;
    run_stages(&engine)?;
    engine.state().outcome.limits = engine.jury.limits();
    if let Some(folder) = &plan.write_tests {
        test_set::write(&engine, folder)?;
    }
    let outcome = engine.state().outcome.clone();
    Ok(outcome)
}

fn run_stages(engine: &Engine) -> Result<(), Error> {
    let plan = engine.plan;
    if plan.is_whole() {
        samples::run(engine)?;
    }
    engine.jury.derived_time_limit.get_or_init(|| plan.limits.time);
    if let Some(input) = &plan.input {
        return given::run(engine, input);
    }
    // A shard must not depend on what another shard has saved meanwhile.
    if plan.part == Part::Whole && !plan.fresh {
        saved::run(engine)?;
    }
    if engine.running().is_empty() || !plan.makes_inputs() {
        return Ok(());
    }
    let cap = small::run(engine)?;
    let Some(file) = plan.spec().filter(|_| plan.mode == Mode::Check && plan.part == Part::Whole)
    else {
        small::sum_up(engine);
        return full::of_builtin(engine);
    };
    let grown = growing::run(engine, file, cap)?;
    full::of_spec(engine, file)?;
    hard::run(engine, file)?;
    spare::run(engine, file, cap, grown)?;
    small::sum_up(engine);
    Ok(())
}

/// One solution that does not build does not stop the others.
fn enter_builds(engine: &Engine) -> Result<(), Error> {
    let built = &engine.jury.programs.solutions;
    if built.iter().all(|one| one.judged.is_err()) {
        engine.jury.runner(0)?;
    }
    for (index, (built, solution)) in built.iter().zip(&engine.plan.solutions).enumerate() {
        engine.state().outcome.records[index].unbuilt = built.judged.as_ref().err().cloned();
        if let (Ok(_), Some(Err(cause))) = (&built.judged, &built.sanitized) {
            (engine.listener)(Event::Warning(cause));
            engine
                .note(format!("{} ran without sanitizers, since that build failed", solution.name));
        }
    }
    Ok(())
}

fn last_words(
    state: Arc<Mutex<State>>,
    saved: SavedFailures,
    listener: Arc<Listener>,
    interrupted: impl FnOnce(Outcome) + Send,
) -> impl FnOnce() + Send {
    move || {
        let mut state = state.lock().unwrap_or_else(PoisonError::into_inner);
        let save = |input: &str, is_shrunk| {
            saved.save(input).ok().inspect(|path| listener(Event::Saved { path, is_shrunk }))
        };
        state.suspect.iter().for_each(|input| drop(save(input, false)));
        let findings =
            state.outcome.records.iter_mut().filter_map(|record| record.finding.as_mut());
        for finding in findings.filter(|finding| finding.file.is_none()) {
            finding.file = save(&finding.input, finding.is_shrunk);
            finding.repeat_file.clone_from(&finding.file);
        }
        if state.outcome.records.iter().any(|record| record.finding.is_some()) {
            state.outcome.doubts.push("a signal ended the run".to_owned());
            interrupted(state.outcome.clone());
        }
    }
}
