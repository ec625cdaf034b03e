//! Runs cases in parallel, with the result that one thread would give.
//!
//! Threads take units of consecutive cases in rising order. Finished units are added up in order,
//! up to the first that met a failure, so the report covers exactly the cases up to that one.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::schedule::{Origin, Schedule};
use super::solver::{Fault, Trial, trial};
use super::writer::case_digest;
use super::{Breakdown, Part, Problem, Report, Solver, Tally, input_text, panics, shrink};

/// Units grow with the run up to this factor: short ones stop soon, long ones merge seldom.
const LONGEST_UNIT_FACTOR: u64 = 32;
/// Threads meet after this many units, which bounds the units that wait to be added up.
const UNITS_A_WAVE: u64 = 1024;

/// How to run.
#[derive(Clone, Copy)]
pub(crate) struct Settings<'a> {
    pub(crate) seed: u64,
    /// None for the whole tiny scope and 10,000 random cases.
    pub(crate) cases: Option<u64>,
    pub(crate) part: Part,
    pub(crate) shrink_budget: u64,
    /// Stop once skips rule out a pass. For oracles whose every skip costs a time limit.
    pub(crate) skips_are_slow: bool,
    /// Hears of cases done and cases in all.
    pub(crate) progress: &'a (dyn Fn(u64, u64) + Sync),
}

impl Default for Settings<'_> {
    fn default() -> Self {
        Self {
            seed: 0,
            cases: None,
            part: Part::Whole,
            shrink_budget: 10_000,
            skips_are_slow: false,
            progress: &|_, _| {},
        }
    }
}

/// A finished run.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Run<I> {
    /// The verdict, the statistics and any failure as text.
    pub report: Report,
    /// The failure's input as a value.
    pub counterexample: Option<I>,
}

/// A failing input with what both twins said.
pub(super) struct Caught<I> {
    pub(super) case: Option<u64>,
    pub(super) input: I,
    pub(super) expected: String,
    pub(super) fault: Fault,
}

/// Consecutive cases, up to the first that stops the run.
pub(super) struct Stretch<I> {
    pub(super) report: Report,
    caught: Option<Caught<I>>,
}

impl<I: Clone> Stretch<I> {
    pub(super) fn new(report: Report) -> Self {
        Self { report, caught: None }
    }

    pub(super) fn has_stopped(&self) -> bool {
        self.caught.is_some() || self.report.breakdown.is_some()
    }

    /// Runs both twins on one more input. Gives the expected answer if they were compared.
    #[inline]
    pub(super) fn extend<P: Problem<Input = I>>(
        &mut self,
        problem: &P,
        solver: &dyn Solver<P>,
        case: Option<u64>,
        input: &I,
    ) -> Option<P::Answer> {
        match trial(problem, solver, input) {
            Trial::Compared { expected, fault } => {
                let hash = case_digest(problem, case.unwrap_or(0), input, &expected);
                self.report.cases += 1;
                self.report.digest = self.report.digest.wrapping_add(hash);
                if let Some(fault) = fault {
                    let expected = super::answer_text(problem, input, &expected);
                    self.caught =
                        Some(Caught { case, input: input.clone(), expected, fault: *fault });
                }
                return Some(expected);
            }
            Trial::Skipped => self.report.skipped += 1,
            Trial::Broke(reason) => {
                let input = input_text(problem, input);
                self.report.breakdown = Some(Breakdown { case, input, reason });
            }
        }
        None
    }

    fn append(&mut self, next: Self) {
        if !self.has_stopped() {
            self.report.append(&next.report);
            self.caught = next.caught;
        }
    }

    /// Shrinks any failure and gives the verdict.
    pub(super) fn finish<P: Problem<Input = I>>(
        mut self,
        problem: &P,
        solver: &dyn Solver<P>,
        settings: &Settings,
    ) -> Run<I> {
        let shrunk = (self.caught).map(|caught| {
            shrink::confirm_and_shrink(problem, solver, caught, settings.shrink_budget)
        });
        let (counterexample, failure) = shrunk.unzip();
        self.report.failure = failure;
        self.report.conclude(settings.part);
        Run { report: self.report, counterexample }
    }
}

/// Checks a solver against the problem's oracle, on the current rayon pool.
pub(crate) fn run<P: Problem>(
    problem: &P,
    solver: &dyn Solver<P>,
    settings: &Settings,
) -> Run<P::Input> {
    let schedule = Schedule::new(problem, settings.seed);
    let planned = settings.cases.unwrap_or_else(|| schedule.default_cases());
    let mut report = Report::empty(problem.name(), planned);
    let floors = problem.floors().into_iter();
    report.statistics.floors = floors.map(|f| (f.label.to_owned(), f.per_thousand)).collect();
    if let Some(scope) = &schedule.scope {
        report.statistics.tiny_scope = Some(scope.description.clone());
        report.statistics.tiny_inputs = scope.inputs.len() as u64;
    }

    let cases = settings.part.range(planned);
    let crew = Crew { problem, solver, schedule, end: AtomicU64::new(cases.end) };
    let ledger =
        Mutex::new(Ledger { total: Stretch::new(report), next: cases.start, early: [].into() });
    let mut start = cases.start;
    while start < crew.end.load(Relaxed) {
        let unit = match solver.cases_a_unit() {
            1 => 1,
            least => {
                least
                    * (1 + (start - cases.start) / (least * UNITS_A_WAVE)).min(LONGEST_UNIT_FACTOR)
            }
        };
        let wave = start..start.saturating_add(unit * UNITS_A_WAVE);
        start = wave.end;
        share_out(wave, unit, &crew.end, &|unit| {
            let stretch = crew.run_unit(unit.clone());
            let mut ledger = ledger.lock().unwrap_or_else(PoisonError::into_inner);
            ledger.enter(unit, stretch);
            if settings.skips_are_slow && ledger.total.report.skipped > planned / 100 {
                crew.end.fetch_min(ledger.next, Relaxed);
            }
            (settings.progress)(ledger.next.min(cases.end) - cases.start, cases.end - cases.start);
        });
    }
    let ledger = ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
    ledger.total.finish(problem, solver, settings)
}

/// Lets every thread take the wave's lowest free unit, until none is left before `end`.
fn share_out(wave: Range<u64>, unit: u64, end: &AtomicU64, work: &(dyn Fn(Range<u64>) + Sync)) {
    let taken = AtomicU64::new(0);
    rayon::scope(|scope| {
        for _ in 0..rayon::current_num_threads() {
            scope.spawn(|_| {
                loop {
                    let first = wave.start.saturating_add(taken.fetch_add(unit, Relaxed));
                    if first >= wave.end.min(end.load(Relaxed)) {
                        return;
                    }
                    work(first..first.saturating_add(unit));
                }
            });
        }
    });
}

/// What the threads of a run share.
struct Crew<'a, P: Problem> {
    problem: &'a P,
    solver: &'a dyn Solver<P>,
    schedule: Schedule<'a, P>,
    /// No case from here on is needed.
    end: AtomicU64,
}

impl<P: Problem> Crew<'_, P> {
    fn run_unit(&self, cases: Range<u64>) -> Stretch<P::Input> {
        let mut stretch = Stretch::new(Report::empty("", 0));
        let mut tally = Tally::default();
        for case in cases.take_while(|&case| case < self.end.load(Relaxed)) {
            match panics::catch(|| self.schedule.input(case)) {
                Ok(input) => self.run_case(case, input, &mut stretch, &mut tally),
                Err(panic) => {
                    let reason = format!("the generator {panic}");
                    let breakdown = Breakdown { case: Some(case), input: String::new(), reason };
                    stretch.report.breakdown = Some(breakdown);
                }
            }
            if stretch.has_stopped() {
                self.end.fetch_min(case + 1, Relaxed);
            }
        }
        stretch.report.statistics.record(&tally);
        stretch
    }

    #[inline]
    fn run_case(
        &self,
        case: u64,
        input: Cow<P::Input>,
        stretch: &mut Stretch<P::Input>,
        tally: &mut Tally,
    ) {
        if let Some(expected) = stretch.extend(self.problem, self.solver, Some(case), &input) {
            self.problem.observe(&input, &expected, tally);
            match self.schedule.origin(case) {
                Origin::Tiny(_) => stretch.report.statistics.tiny_cases += 1,
                Origin::Random(_) => stretch.report.statistics.random_cases += 1,
            }
        }
    }
}

/// Adds up units in the order of their cases, whatever the order in which they finish.
struct Ledger<I> {
    total: Stretch<I>,
    next: u64,
    /// By first case: where the unit ends, and its result.
    early: BTreeMap<u64, (u64, Stretch<I>)>,
}

impl<I: Clone> Ledger<I> {
    fn enter(&mut self, cases: Range<u64>, stretch: Stretch<I>) {
        self.early.insert(cases.start, (cases.end, stretch));
        while let Some((end, stretch)) = self.early.remove(&self.next) {
            self.total.append(stretch);
            self.next = end;
        }
    }
}
