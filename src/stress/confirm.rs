//! A failure is run again, alone and from a plain start, before anyone is blamed. A few passes are too.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::error::{Error, Stop};
use super::inputs::Case;
use super::judge::Decision;
use super::jury::Jury;
use super::programs::{Care, Runner};
use super::trial::{Answer, Attempt, Authority, Checks, Fault, Reference, Ruling, Symptom, Trial};
use crate::FailureKind;
use crate::program::Start;

/// A failure that does not repeat is put down to its company only after this many more passes.
const MOST_REPEATS: usize = 12;
const REPEAT_TIME: Duration = Duration::from_secs(2);

pub(super) struct Confirmation<'a> {
    pub(super) jury: &'a Jury<'a>,
    pub(super) case: &'a Case,
    pub(super) checks: Checks,
    /// Whether the first runs had the machine to themselves.
    pub(super) was_alone: bool,
    /// Hears of a change in how programs are run.
    pub(super) note: &'a dyn Fn(String),
}

impl Confirmation<'_> {
    /// The trial as it comes out with care. With `audit`, what passed in a reused process is run again too.
    pub(super) fn settle(&self, mut trial: Trial, audit: bool) -> Result<Trial, Stop> {
        let audit = audit && self.jury.plan.start == Start::Reused;
        let mut confirmed: Vec<(Authority, Arc<Answer>)> = Vec::new();
        for attempt in &mut trial.attempts {
            if attempt.is_clean() && !(audit && self.rests_on_reuse(attempt)) {
                continue;
            }
            let first = attempt.answer.clone();
            let rests_on_it = audit || attempt.symptom().is_none_or(Symptom::needs_an_answer);
            let answer = match first.as_ref().filter(|_| rests_on_it) {
                None => first.clone(),
                Some(first) => match confirmed.iter().find(|(by, _)| *by == first.by) {
                    Some((_, answer)) => Some(answer.clone()),
                    None => {
                        let answer = self.answer(first)?;
                        confirmed.push((first.by, answer.clone()));
                        Some(answer)
                    }
                },
            };
            let has_changed = first.as_ref().map(Arc::as_ptr) != answer.as_ref().map(Arc::as_ptr);
            *attempt = self.attempt(attempt, answer.as_ref(), has_changed)?;
        }
        if let Some((_, answer)) = confirmed.into_iter().find(|(by, _)| *by == Authority::Oracle) {
            trial.reference = Reference::Known(answer);
        }
        Ok(trial)
    }

    fn rests_on_reuse(&self, attempt: &Attempt) -> bool {
        attempt.start == Start::Reused
            || self.jury.programs.oracle.as_ref().is_some_and(Runner::is_reused)
    }

    fn carefully<T>(&self, work: impl FnOnce() -> T) -> T {
        self.jury.programs.with_care(Care::PlainStart, work)
    }

    fn broke(&self, reason: String) -> Stop {
        Stop::Broke { reason, input: self.case.input.text.to_string() }
    }

    /// Succeeds if an oracle that crashed answers when alone, and the run could be changed to suit it.
    pub(super) fn retry_oracle(&self) -> Result<(), Stop> {
        let ask = || self.jury.ask_oracle(self.case, self.checks.demand);
        if let Reference::Broke(reason) = self.carefully(ask)? {
            return Err(self.broke(reason));
        }
        let oracle = Vec::from_iter(&self.jury.programs.oracle);
        if !self.adapt("the oracle", &oracle, || Ok(matches!(ask()?, Reference::Broke(_))))? {
            return Err(
                self.broke("the oracle crashed once, and not again on the same input".to_owned())
            );
        }
        Ok(())
    }

    /// The same answer if it holds when its author runs alone; else the one that does.
    pub(super) fn answer(&self, first: &Arc<Answer>) -> Result<Arc<Answer>, Stop> {
        let (who, author) = match (first.by, &self.jury.programs.oracle) {
            (Authority::Solution { index, .. }, _) => {
                (&*self.jury.plan.solutions[index].name, self.jury.runner(index)?)
            }
            (Authority::Oracle, Some(oracle)) => ("the oracle", oracle),
            _ => return Ok(first.clone()),
        };
        let ask = || match self.jury.ask(first.by, self.case)? {
            Reference::Known(answer) => Ok(Some(answer)),
            Reference::Broke(reason) => {
                Err(self.broke(format!("{reason}\nthough it had answered this input before")))
            }
            Reference::GaveUp | Reference::Unasked => Ok(None),
        };
        let agree = |one: &Answer, other: &Answer| {
            let is_accepted = || {
                Ok(matches!(
                    self.jury.decide(self.case, Some(one), &other.text)?,
                    Decision::Accepted(_)
                ))
            };
            if one.text == other.text { Ok::<_, Error>(true) } else { is_accepted() }
        };
        // One that runs out of time now was near its limit, which speaks against no answer.
        let Some(second) = self.carefully(ask)? else { return Ok(first.clone()) };
        if agree(first, &second)? {
            return Ok(first.clone());
        }
        let differs = |again: Option<Arc<Answer>>| {
            again.map_or(Ok(false), |again| Ok::<_, Stop>(!agree(&second, &again)?))
        };
        if differs(self.carefully(ask)?)? || !self.adapt(who, &[author], || differs(ask()?))? {
            return Err(self.broke(format!(
                "{who} gives different answers to one input, even when it runs alone"
            )));
        }
        Ok(second)
    }

    fn attempt(
        &self,
        first: &Attempt,
        answer: Option<&Arc<Answer>>,
        has_answer_changed: bool,
    ) -> Result<Attempt, Stop> {
        let checks = Checks { sanitize: self.checks.sanitize && !first.is_clean(), ..self.checks };
        let run = || self.jury.attempt(first.solution, self.case, answer, checks);
        let involved = self.jury.involved(first.solution)?;
        let was_careful = self.was_alone && !involved.iter().any(|runner| runner.is_reused());
        let second = self.carefully(run)?;
        if fail_alike(first, &second) {
            return Ok(second);
        }
        if !second.is_clean() {
            if was_careful && !first.is_clean() && !has_answer_changed {
                return Ok(flaky(first, &second));
            }
            let third = self.carefully(run)?;
            if first.is_clean() && !has_answer_changed {
                involved.iter().for_each(|runner| runner.stop_reuse());
            }
            return Ok(
                if fail_alike(&second, &third) || self.was_near_the_limit(&second, &third) {
                    third
                } else {
                    flaky(&second, &third)
                },
            );
        }
        if first.is_clean() || has_answer_changed || self.was_near_the_limit(first, &second) {
            return Ok(second);
        }
        let started = Instant::now();
        for _ in (0..MOST_REPEATS).take_while(|_| !was_careful && started.elapsed() < REPEAT_TIME) {
            let again = self.carefully(run)?;
            if !again.is_clean() {
                return Ok(flaky(&again, &second));
            }
        }
        let who = if self.jury.plan.solutions.len() > 1 {
            &self.jury.plan.solutions[first.solution].name
        } else {
            "the program"
        };
        let is_explained = self.adapt(who, &involved, || Ok(!run()?.is_clean()))?;
        Ok(if is_explained { second } else { flaky(first, &second) })
    }

    /// A program near the limit lands on either side of it, and a judge too would run it again.
    fn was_near_the_limit(&self, late: &Attempt, in_time: &Attempt) -> bool {
        late.symptom() == Some(Symptom::Fails(FailureKind::TimeLimit))
            && in_time.is_clean()
            && in_time.usage.time * 2 > self.jury.limits().time
    }

    /// Removes what set the first run apart from the careful ones. False if nothing did.
    fn adapt(
        &self,
        who: &str,
        runners: &[&Runner],
        recurs: impl FnOnce() -> Result<bool, Stop>,
    ) -> Result<bool, Stop> {
        let (programs, origin) = (&self.jury.programs, &self.case.origin);
        let is_reused = runners.iter().any(|runner| runner.is_reused());
        if is_reused && (self.was_alone || programs.with_care(Care::Alone, recurs)?) {
            runners.iter().for_each(|runner| runner.stop_reuse());
            (self.note)(format!(
                "on {origin}, {who} behaved differently in a reused process; going on with plain starts"
            ));
        } else if !self.was_alone && !programs.has_one_job() {
            programs.keep_to_one_job();
            (self.note)(format!(
                "on {origin}, {who} went wrong only beside other runs, as when they share a file; going on with one job"
            ));
        }
        Ok(is_reused || !self.was_alone)
    }
}

pub(super) fn fail_alike(one: &Attempt, other: &Attempt) -> bool {
    match (&one.ruling, &other.ruling) {
        (Ruling::Fault(one), Ruling::Fault(other)) => {
            let is_same_answer = if one.is_dialogue {
                one.reason == other.reason
            } else {
                one.actual == other.actual
            };
            one.symptom == other.symptom && (!one.symptom.needs_an_answer() || is_same_answer)
        }
        (Ruling::JudgeBroke(_), Ruling::JudgeBroke(_)) => true,
        _ => false,
    }
}

/// The failure of the first, as one that the next run did not repeat.
pub(super) fn flaky(first: &Attempt, next: &Attempt) -> Attempt {
    let Some(fault) = first.fault().filter(|fault| fault.symptom != Symptom::JuryBlamed) else {
        return first.clone();
    };
    let kind = fault.symptom.kind();
    let then = match next.symptom().map(Symptom::kind) {
        Some(FailureKind::WrongAnswer) if kind == FailureKind::WrongAnswer => {
            "gave another wrong answer".to_owned()
        }
        Some(other) => format!("gave {other}"),
        None => "passed".to_owned(),
    };
    let reason =
        format!("one run gave {kind} ({}); another, on the same input, {then}", fault.reason);
    let fault = Fault { symptom: Symptom::Fails(FailureKind::Flaky), reason, ..fault.clone() };
    Attempt { ruling: Ruling::Fault(fault), ..first.clone() }
}
