//! Looks for a smaller input that still fails so, within a time and a number of runs.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::text::shrink_text;
use crate::FailureKind;
use crate::harness::{Outside, Size};
use crate::program::Start;
use crate::spec::Sample;
use crate::stress::engine::{Caught, Engine, finding};
use crate::stress::error::{Error, Stop};
use crate::stress::events::Event;
use crate::stress::inputs::{Case, Input, Structure};
use crate::stress::outcome::Finding;
use crate::stress::plan::Mode;
use crate::stress::trial::{Attempt, Authority, Checks, Demand, Reference, Ruling, Symptom};

const DEFAULT_TIME: Duration = Duration::from_secs(20);
/// Unless a time is given.
const MOST_RUNS: u64 = 3000;
/// How many more inputs a generator is asked for, when nothing is known of their format.
const FURTHER_INPUTS: u64 = 500;
/// An input of more tokens may be a dead end of the passes, so other failing cases are shrunk too.
const TINY_TOKENS: usize = 16;
const OTHER_FAILURES: usize = 8;
const OTHER_CASES: u64 = 2000;
const LONGEST_OTHER_CASE: usize = 16 << 10;
/// `check` leaves an input of more tokens as it is, once this many runs and this much time have not
/// taken a tenth off it. Such a failure needs its size.
const LARGE_TOKENS: usize = 1000;
const STALLED_RUNS: u64 = 24;
const STALLED_TIME: Duration = Duration::from_secs(3);

/// When the best input last lost a tenth of its tokens.
struct Gain {
    tokens: usize,
    runs: u64,
    time: Instant,
}

type Make<'a> = dyn Fn(u64) -> Result<Option<Case>, Stop> + Sync + 'a;

#[derive(Clone)]
pub(super) struct Failing {
    pub(super) case: Case,
    pub(super) attempt: Attempt,
    /// The runs that shrinking it took.
    pub(super) runs: u64,
}

pub(super) struct Search<'a> {
    engine: &'a Engine<'a>,
    caught: &'a Caught,
    /// Who answers the smaller inputs.
    authority: Option<Authority>,
    pub(super) best: Failing,
    /// Whether a budget ended the shrinking of the best.
    pub(super) was_cut_short: bool,
    deadline: Instant,
    runs: u64,
    most_runs: u64,
    /// No run starts unless there is this much time left.
    longest_run: Duration,
    last_gain: Gain,
    error: Option<Error>,
}

impl<'a> Search<'a> {
    pub(super) fn new(engine: &'a Engine<'a>, caught: &'a Caught) -> Self {
        let plan = engine.plan;
        let peer = || {
            let index = engine
                .running()
                .into_iter()
                .find(|&one| plan.solutions[one].expectation.is_trusted())?;
            Some(Authority::Solution { index, is_contested: false })
        };
        let authority = match caught.attempt.answer.as_ref().map(|answer| answer.by) {
            Some(Authority::File) if !plan.has_oracle() => peer(),
            by => by,
        };
        Self {
            engine,
            caught,
            authority,
            best: Failing { case: caught.case.clone(), attempt: caught.attempt.clone(), runs: 0 },
            was_cut_short: false,
            deadline: Instant::now() + plan.shrink_time.unwrap_or(DEFAULT_TIME),
            runs: 0,
            most_runs: if plan.shrink_time.is_some() { u64::MAX } else { MOST_RUNS },
            longest_run: Duration::ZERO,
            last_gain: Gain { tokens: caught.case.input.tokens(), runs: 0, time: Instant::now() },
            error: None,
        }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.runs >= self.most_runs
            || Instant::now() + self.longest_run >= self.deadline
            || self.error.is_some()
            || self.has_stalled()
    }

    fn has_stalled(&self) -> bool {
        let (plan, Gain { tokens, runs, time }) = (self.engine.plan, &self.last_gain);
        plan.mode == Mode::Check
            && plan.shrink_time.is_none()
            && *tokens > LARGE_TOKENS
            && self.runs - runs > STALLED_RUNS
            && time.elapsed() > STALLED_TIME
    }

    pub(super) fn answer(&self, case: &Case) -> Result<Reference, Error> {
        self.authority.map_or(Ok(Reference::Unasked), |by| self.engine.jury.ask(by, case))
    }

    fn is_valid(&self, case: &Case) -> bool {
        matches!(self.engine.jury.programs.rejection(case), Ok(None))
    }

    /// Runs one input, and takes it as the best if it fails so and is smaller.
    fn probe(&mut self, input: Input, runs_before: u64) -> Option<Failing> {
        let (started, case) = (Instant::now(), self.caught.case.with_input(input));
        let attempt = self.attempt(&case).unwrap_or_else(|error| {
            self.error = Some(error);
            None
        });
        self.runs += 1;
        self.longest_run = self.longest_run.max(started.elapsed());
        let failing = Failing { case, attempt: attempt?, runs: self.runs - runs_before };
        if length(&failing.case.input) < length(&self.best.case.input) {
            self.best = failing.clone();
            self.publish();
            let tokens = failing.case.input.tokens();
            if tokens * 10 <= self.last_gain.tokens * 9 {
                self.last_gain = Gain { tokens, runs: self.runs, time: Instant::now() };
            }
        }
        Some(failing)
    }

    fn attempt(&self, case: &Case) -> Result<Option<Attempt>, Error> {
        let (jury, first) = (&self.engine.jury, &self.caught.attempt);
        let Some(symptom) = first.symptom().filter(|_| self.is_valid(case)) else {
            return Ok(None);
        };
        let is_measured =
            matches!(symptom.kind(), FailureKind::TimeLimit | FailureKind::MemoryLimit);
        let start = if is_measured { Start::Plain } else { Start::Reused };
        if symptom.needs_an_answer() {
            let reference = self.answer(case)?;
            if first.answer.is_some()
                && reference.answer().is_none()
                && jury.plan.interactor.is_none()
            {
                return Ok(None);
            }
            let checks = Checks { demand: Demand::IfAble, sanitize: false, start };
            let attempt = jury.attempt(first.solution, case, reference.answer(), checks)?;
            return Ok((attempt.symptom() == Some(symptom)).then_some(attempt));
        }
        let attempt = if symptom == Symptom::Sanitizer {
            let fault = jury.sanitize(first.solution, case)?;
            fault.map(|fault| Attempt {
                ruling: Ruling::Fault(fault),
                answer: None,
                ..first.clone()
            })
        } else {
            let checks = Checks { demand: Demand::Nothing, sanitize: false, start };
            Some(jury.attempt(first.solution, case, None, checks)?)
        };
        let Some(attempt) = attempt.filter(|attempt| attempt.symptom() == Some(symptom)) else {
            return Ok(None);
        };
        // An input that crashes the oracle too is most likely outside the statement.
        let reference = self.answer(case)?;
        let is_sound = !matches!(reference, Reference::Broke(_));
        Ok(is_sound.then(|| Attempt { answer: reference.answer().cloned(), ..attempt }))
    }

    /// Lets a signal report the best so far.
    fn publish(&self) {
        let Failing { case, attempt, runs } = &self.best;
        (self.engine.listener)(Event::Shrunk { runs: self.runs, tokens: case.input.tokens() });
        let so_far = |finding| Finding {
            is_shrunk: true,
            shrink_runs: *runs,
            shrink_budget_spent: true,
            ..finding
        };
        if attempt.symptom() != Some(Symptom::JuryBlamed) {
            let found = finding(self.caught.stage, case, attempt).map(so_far);
            self.engine.state().outcome.records[attempt.solution].finding = found;
        }
    }

    fn result(&mut self) -> Result<(), Error> {
        self.error.take().map_or(Ok(()), Err)
    }

    /// Takes the first of these that fails so.
    pub(super) fn take_first(&mut self, cases: impl Iterator<Item = Case>) -> Result<(), Error> {
        for case in cases {
            if self.is_spent() || self.probe(case.input, 0).is_some() {
                break;
            }
        }
        self.result()
    }

    /// An input of unknown format cannot be cut down and stay valid, so the generator is asked for more.
    pub(super) fn take_shortest(&mut self, first: u64, make: &Make) -> Result<(), Error> {
        if !matches!(self.best.case.input.structure, Structure::Unknown) {
            return Ok(());
        }
        let (bytes, now) = (self.best.case.input.text.len(), Instant::now());
        let halfway = now + self.deadline.saturating_duration_since(now) / 2;
        let made = |further| make(first.wrapping_add(further)).ok().flatten();
        // Lengths only: five hundred large inputs should not be held at once.
        let further = (1..=FURTHER_INPUTS).into_par_iter().filter(|_| Instant::now() < halfway);
        let lengths =
            further.filter_map(|further| Some((made(further)?.input.text.len(), further)));
        let mut shorter: Vec<_> = lengths.filter(|&(length, _)| length < bytes).collect();
        shorter.sort_unstable();
        self.take_first(shorter.into_iter().filter_map(|(_, further)| made(further)))?;
        self.best.runs = self.runs;
        Ok(())
    }

    pub(super) fn shrink_best(&mut self) -> Result<(), Error> {
        let (shrunk, was_cut_short) = self.shrink(self.best.clone(), 0);
        (self.best, self.was_cut_short) = (shrunk, was_cut_short);
        self.result()
    }

    /// Spends what is left on the failing cases after this one, and keeps the smallest.
    pub(super) fn try_other_failures(&mut self, first: u64, make: &Make) -> Result<(), Error> {
        let has_structure = !matches!(self.best.case.input.structure, Structure::Unknown);
        let mut failures = 0;
        for case in (1..=OTHER_CASES).map(|further| first.wrapping_add(further)) {
            if !has_structure
                || self.is_spent()
                || failures == OTHER_FAILURES
                || self.best.case.input.tokens() <= TINY_TOKENS
            {
                break;
            }
            let other = make(case)
                .ok()
                .flatten()
                .filter(|other| other.input.text.len() <= LONGEST_OTHER_CASE);
            let (runs_before, best) = (self.runs, self.best.clone());
            let Some(other) = other.and_then(|other| self.probe(other.input, runs_before)) else {
                continue;
            };
            failures += 1;
            let (shrunk, was_cut_short) = self.shrink(other, runs_before);
            if shrunk.case.input.tokens() < best.case.input.tokens() {
                (self.best, self.was_cut_short) = (shrunk, was_cut_short);
            } else {
                self.best = best;
            }
        }
        self.result()
    }

    /// Runs the passes of the input's format. Also gives whether a budget ended them.
    fn shrink(&mut self, start: Failing, runs_before: u64) -> (Failing, bool) {
        let (plan, input) = (self.engine.plan, start.case.input.clone());
        let has_answers = self.authority.is_some()
            || self.caught.attempt.answer.is_none()
            || plan.interactor.is_some();
        if plan.shrink_time == Some(Duration::ZERO)
            || (!has_answers && start.attempt.symptom().is_some_and(Symptom::needs_an_answer))
        {
            return (start, false);
        }
        let (this, smallest) = (RefCell::new(self), RefCell::new(start));
        let still_fails = |input| {
            let failing = this.borrow_mut().probe(input, runs_before);
            failing.map(|failing| smallest.replace(failing)).is_some()
        };
        let is_spent = || this.borrow().is_spent();
        let was_cut_short = match (&input.structure, plan.spec()) {
            (Structure::Builtin(instance), _) => {
                instance.shrink(&mut |smaller| still_fails(Input::of_builtin(smaller)), &is_spent)
            }
            (Structure::Spec(sample), Some(file)) => {
                let spec = &file.parsed;
                let outside = Outside {
                    is_valid: &|sample| spec.admits(sample),
                    size: &|sample| Size::written(|out| spec.write(sample, out)),
                    still_fails: &mut |it: &Sample| still_fails(Input::of_spec(spec, it.clone())),
                    is_spent: &is_spent,
                };
                outside.shrink(Sample::clone(sample), |shrinker| spec.shrink(shrinker))
            }
            _ if plan.validators.is_empty() => false,
            _ => {
                let is_valid = |text: &str| {
                    let this = this.borrow();
                    !this.is_spent()
                        && this.is_valid(&this.caught.case.with_input(Input::of_text(text)))
                };
                shrink_text(
                    &input.text,
                    &is_valid,
                    &|text| still_fails(Input::of_text(text)),
                    &is_spent,
                )
            }
        };
        let runs = this.borrow().runs - runs_before;
        (Failing { runs, ..smallest.into_inner() }, was_cut_short)
    }
}

/// Enough to tell progress across different cases. Within one, the passes have the finer order.
fn length(input: &Input) -> (usize, usize) {
    (input.tokens(), input.text.len())
}
