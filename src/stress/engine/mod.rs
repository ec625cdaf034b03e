//! Runs a batch of cases in parallel, and enters them in order, each once it is confirmed.

mod records;

use std::ops::{ControlFlow, Range};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

pub(super) use self::records::finding;
use crate::harness::Breakdown;
use crate::harness::parallel::{self, End};
use crate::stress::error::{Error, Stop};
use crate::stress::events::{Event, Listener};
use crate::stress::inputs::{Case, Origin};
use crate::stress::jury::Jury;
use crate::stress::outcome::{Outcome, Stage};
use crate::stress::plan::{Mode, Plan};
use crate::stress::programs::Care;
use crate::stress::saved::SavedFailures;
use crate::stress::trial::{Attempt, Checks, Trial};

/// A batch runs this many cases even when its time is over.
const LEAST_CASES: u64 = 2;
/// Most faults show in the first small cases, so those may take this many times their share of the time.
const FIRST_SMALL_CASES: u64 = 300;
const FIRST_SMALL_CASES_GRACE: u32 = 2;
/// Threads run at most this many cases each ahead of the next to be entered, which bounds memory.
const CASES_AHEAD: u64 = 32;

/// What the thread that handles signals sees too. It is never locked while a program runs.
pub(in crate::stress) struct State {
    pub(in crate::stress) outcome: Outcome,
    /// An input that has failed once, and is being confirmed.
    pub(in crate::stress) suspect: Option<Arc<str>>,
}

pub(in crate::stress) struct Engine<'a> {
    pub(in crate::stress) plan: &'a Plan,
    pub(in crate::stress) jury: Jury<'a>,
    pub(in crate::stress) saved: SavedFailures,
    pub(in crate::stress) listener: &'a Listener,
    pub(in crate::stress) state: &'a Mutex<State>,
    /// The oracle may be called back for smaller inputs, but its retirement is told once.
    pub(in crate::stress) first_retirement: Once,
}

pub(in crate::stress) struct Batch<'a> {
    pub(in crate::stress) stage: Stage,
    pub(in crate::stress) cases: Range<u64>,
    /// On the jury's clock.
    pub(in crate::stress) deadline: Option<Duration>,
    pub(in crate::stress) checks: Checks,
    /// Of the solutions that are still running, those that take part.
    pub(in crate::stress) takes_part: &'a (dyn Fn(usize) -> bool + Sync),
    /// None for an input that is passed over. The validators have yet to see it.
    pub(in crate::stress) make: &'a (dyn Fn(u64) -> Result<Option<Case>, Stop> + Sync),
}

/// A confirmed failure, before shrinking.
#[derive(Clone)]
pub(in crate::stress) struct Caught {
    pub(in crate::stress) stage: Stage,
    /// Its place in the batch.
    pub(in crate::stress) index: u64,
    pub(in crate::stress) case: Case,
    pub(in crate::stress) attempt: Attempt,
}

pub(in crate::stress) enum Seen<'a> {
    Tried {
        case: &'a Case,
        trial: &'a Trial,
    },
    /// By a validator, with these words.
    Rejected {
        words: &'a str,
    },
}

/// Hears of each case in order, with its index, and may end the batch.
pub(in crate::stress) type Observer<'a> = dyn FnMut(u64, Seen) -> ControlFlow<()> + Send + 'a;

enum Step {
    Tried(Case, Trial),
    Rejected(String),
    PassedOver,
    OutOfTime,
}

#[derive(Default)]
struct Tally {
    caught: Vec<Caught>,
    entered: u64,
    answered: u64,
    missed: u64,
    is_ended: bool,
    is_out_of_time: bool,
    error: Option<Error>,
}

impl Engine<'_> {
    pub(in crate::stress) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The solutions that nothing has caught yet; none once a helper has broken.
    pub(in crate::stress) fn running(&self) -> Vec<usize> {
        let outcome = &self.state().outcome;
        let is_running =
            |&one: &usize| outcome.records[one].is_running() && outcome.breakdown().is_none();
        (0..outcome.records.len()).filter(is_running).collect()
    }

    /// Says it at once in `stress`, and in the report of `check`.
    pub(in crate::stress) fn note(&self, note: String) {
        let notes = &mut self.state().outcome.notes;
        if !notes.contains(&note) {
            if self.plan.mode == Mode::Stress {
                (self.listener)(Event::Note(&note));
            }
            notes.push(note);
        }
    }

    pub(in crate::stress) fn retire_oracle(&self, why: String) {
        self.jury.is_oracle_retired.store(true, Relaxed);
        self.first_retirement.call_once(|| self.note(why));
    }

    pub(in crate::stress) fn break_down(
        &self,
        origin: Option<&Origin>,
        mut reason: String,
        input: String,
    ) {
        match origin {
            None | Some(Origin::Case(_)) => {}
            Some(Origin::Saved(path)) => {
                reason.extend(self.saved.caveat(path).map(|caveat| format!("\n{caveat}")));
                reason = format!("{}: {reason}", Origin::Saved(path.clone()));
            }
            Some(other) => reason = format!("{other}: {reason}"),
        }
        let case = origin.and_then(Origin::case);
        self.state().outcome.seeded.breakdown.get_or_insert(Breakdown { case, input, reason });
    }

    /// Gives the failures that it confirmed. Their solutions have stopped running.
    pub(in crate::stress) fn run(
        &self,
        batch: &Batch,
        observe: &mut Observer,
    ) -> Result<Vec<Caught>, Error> {
        let (mut tally, total) = (Tally::default(), batch.cases.end - batch.cases.start);
        let participants = self.participants(batch);
        let window = CASES_AHEAD * rayon::current_num_threads() as u64;
        let mut start = batch.cases.start;
        while start < batch.cases.end && !tally.is_ended && !self.participants(batch).is_empty() {
            let cases = start..batch.cases.end.min(start.saturating_add(window));
            start = cases.end;
            let work = |cases: Range<u64>, _: &End| self.step(batch, cases.start);
            parallel::in_order(cases, 1, &work, &mut |step, next, end| {
                let flow = self.enter(batch, next - 1, step, &mut tally, observe).unwrap_or_else(
                    |error| {
                        tally.error = Some(error);
                        ControlFlow::Break(())
                    },
                );
                (self.listener)(Event::Progress { done: next - batch.cases.start, total });
                if flow.is_break() || self.participants(batch).is_empty() {
                    tally.is_ended = true;
                    end.lower_to(next);
                }
            });
        }
        let records = &mut self.state().outcome.records;
        // The other stages have no fixed list of inputs.
        let is_cut_short =
            tally.is_out_of_time && matches!(batch.stage, Stage::Small | Stage::Full);
        for solution in participants {
            if records[solution].is_running() && is_cut_short {
                records[solution].stage(batch.stage).left_out += total - tally.entered;
            }
        }
        tally.error.map_or(Ok(tally.caught), Err)
    }

    /// How many of its last inputs a stage had no time for. They then count as left out no more.
    pub(in crate::stress) fn take_left_out(&self, stage: Stage) -> u64 {
        let records = &mut self.state().outcome.records;
        let running = records.iter_mut().filter(|record| record.is_running());
        let stages = running.flat_map(|record| &mut record.stages).filter(|it| it.stage == stage);
        stages.map(|it| std::mem::take(&mut it.left_out)).max().unwrap_or(0)
    }

    fn participants(&self, batch: &Batch) -> Vec<usize> {
        self.running().into_iter().filter(|&solution| (batch.takes_part)(solution)).collect()
    }

    fn step(&self, batch: &Batch, index: u64) -> Result<Step, Stop> {
        let is_early = batch.stage == Stage::Small
            && batch.cases.start == 0
            && index < FIRST_SMALL_CASES
            && self.plan.spec().is_some();
        let grace = if is_early { FIRST_SMALL_CASES_GRACE } else { 1 };
        let is_late =
            batch.deadline.is_some_and(|deadline| self.jury.clock().now() > deadline * grace);
        if is_late && index - batch.cases.start >= LEAST_CASES {
            return Ok(Step::OutOfTime);
        }
        let Some(case) = (batch.make)(index)? else { return Ok(Step::PassedOver) };
        // Samples were validated before any solution ran.
        if batch.stage != Stage::Samples
            && let Some(words) = self.jury.programs.rejection(&case)?
        {
            return Ok(Step::Rejected(words));
        }
        let trial = self.jury.trial(&case, &self.participants(batch), batch.checks)?;
        Ok(Step::Tried(case, trial))
    }

    fn enter(
        &self,
        batch: &Batch,
        index: u64,
        step: Result<Step, Stop>,
        tally: &mut Tally,
        observe: &mut Observer,
    ) -> Result<ControlFlow<()>, Error> {
        // A generator or a validator too may fail only for its company.
        let step = step.or_else(|stop| match stop {
            Stop::Broke { .. } => {
                self.jury.programs.with_care(Care::PlainStart, || self.step(batch, index))
            }
            Stop::Error(_) => Err(stop),
        });
        let (origin, stop) = match step {
            Ok(Step::OutOfTime) => {
                tally.is_out_of_time = true;
                return Ok(ControlFlow::Break(()));
            }
            Ok(Step::PassedOver) => {
                tally.entered += 1;
                return Ok(ControlFlow::Continue(()));
            }
            Ok(Step::Rejected(words)) => {
                tally.entered += 1;
                return Ok(observe(index, Seen::Rejected { words: &words }));
            }
            Ok(Step::Tried(case, trial)) => {
                match self.conclude(batch, index, &case, trial, tally) {
                    Ok(trial) => {
                        return Ok(observe(index, Seen::Tried { case: &case, trial: &trial }));
                    }
                    Err(stop) => (Some(case.origin), stop),
                }
            }
            Err(stop) => ((batch.stage == Stage::Small).then_some(Origin::Case(index)), stop),
        };
        match stop {
            Stop::Error(error) => return Err(error),
            Stop::Broke { reason, input } => self.break_down(origin.as_ref(), reason, input),
        }
        Ok(ControlFlow::Break(()))
    }
}
