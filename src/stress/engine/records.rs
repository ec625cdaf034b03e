//! Confirms each trial, and enters it in its solutions' records.

use super::{Batch, Caught, Engine, Tally};
use crate::program::Start;
use crate::spec::Reach;
use crate::stress::confirm::Confirmation;
use crate::stress::error::Stop;
use crate::stress::events::Event;
use crate::stress::inputs::Case;
use crate::stress::outcome::{Finding, Stage};
use crate::stress::plan::Reception;
use crate::stress::trial::{Attempt, Authority, Demand, Fault, Reference, Ruling, Symptom, Trial};

/// The cases of a batch that are run again from a plain start, even though they passed.
const AUDITED: [u64; 4] = [0, 17, 150, 1200];

impl Engine<'_> {
    pub(super) fn conclude(
        &self,
        batch: &Batch,
        index: u64,
        case: &Case,
        mut trial: Trial,
        tally: &mut Tally,
    ) -> Result<Trial, Stop> {
        let (started, running) = (self.jury.clock().now(), self.participants(batch));
        let is_discredited = |attempt: &Attempt| matches!(attempt.answer.as_ref().map(|answer| answer.by), Some(Authority::Solution { index, .. }) if !running.contains(&index));
        if trial.attempts.iter().any(is_discredited) {
            trial = self.jury.trial(case, &running, batch.checks)?;
        }
        trial.attempts.retain(|attempt| running.contains(&attempt.solution));
        for attempt in trial
            .attempts
            .iter_mut()
            .filter(|one| self.reception(one) == Some(Reception::Permitted))
        {
            (attempt.ruling, attempt.start) = (Ruling::Unjudged, Start::Plain);
        }
        self.state().suspect =
            trial.attempts.iter().find_map(Attempt::fault).map(|_| case.input.text.clone());
        let audit = AUDITED.contains(&tally.entered) && batch.checks.demand != Demand::Nothing;
        let note = &|note| self.note(note);
        let confirmation = |was_alone| Confirmation {
            jury: &self.jury,
            case,
            checks: batch.checks,
            was_alone,
            note,
        };
        // Each round takes away a reused process or the other jobs, or ends the run.
        while matches!(trial.reference, Reference::Broke(_))
            && batch.checks.demand == Demand::Required
        {
            confirmation(trial.was_alone).retry_oracle()?;
            trial = self.jury.trial(case, &running, batch.checks)?;
        }
        let mut trial = confirmation(trial.was_alone).settle(trial, audit)?;
        self.state().suspect = None;
        self.doubt_the_oracle(batch, case, &mut trial)?;
        self.watch_the_oracle(batch, case, &trial.reference, tally);
        tally.entered += 1;
        let (sizes, caught_before) = (case.input.reach(&self.plan.format), tally.caught.len());
        for attempt in &mut trial.attempts {
            if let Ruling::JudgeBroke(reason) = &attempt.ruling {
                if batch.checks.demand == Demand::Required || batch.stage == Stage::Samples {
                    return Err(Stop::Broke {
                        reason: reason.clone(),
                        input: case.input.text.to_string(),
                    });
                }
                self.note(format!(
                    "some outputs of the stage `{}` were not judged: {reason}",
                    batch.stage
                ));
                attempt.ruling = Ruling::Unjudged;
            }
            if self.record(batch.stage, case, &sizes, attempt) {
                tally.caught.push(Caught {
                    stage: batch.stage,
                    index,
                    case: case.clone(),
                    attempt: attempt.clone(),
                });
            }
        }
        if tally.caught.len() > caught_before {
            self.jury.clock().rewind_to(started);
        }
        Ok(trial)
    }

    pub(in crate::stress) fn reception(&self, attempt: &Attempt) -> Option<Reception> {
        let symptom = attempt.symptom().filter(|&symptom| symptom != Symptom::JuryBlamed)?;
        Some(self.plan.solutions[attempt.solution].expectation.receive(symptom.kind()))
    }

    /// Brute forces go wrong in silence past their arrays' ends, so one that disagrees runs under sanitizers.
    fn doubt_the_oracle(&self, batch: &Batch, case: &Case, trial: &mut Trial) -> Result<(), Stop> {
        let rests_on_the_oracle = |attempt: &Attempt| {
            attempt.symptom().is_some_and(Symptom::needs_an_answer)
                && attempt.answer.as_ref().is_some_and(|answer| answer.by == Authority::Oracle)
        };
        if trial.attempts.iter().any(rests_on_the_oracle)
            && let Some(build) = self.jury.programs.sanitized_oracle()
            && let Some(Fault { reason, .. }) = self.jury.sanitizer_finding(build, case)?
        {
            let reason =
                format!("under sanitizers, {}", reason.replacen("the program", "the oracle", 1));
            if batch.checks.demand == Demand::Required {
                return Err(Stop::Broke { reason, input: case.input.text.to_string() });
            }
            self.retire_oracle(format!("the comparison ended on {}: {reason}", self.size_of(case)));
            trial
                .attempts
                .iter_mut()
                .filter(|one| rests_on_the_oracle(one))
                .for_each(|one| one.ruling = Ruling::Unjudged);
            trial.reference = Reference::Unasked;
        }
        Ok(())
    }

    /// Ends the comparison once the oracle misses a good part of a batch of larger inputs.
    fn watch_the_oracle(
        &self,
        batch: &Batch,
        case: &Case,
        reference: &Reference,
        tally: &mut Tally,
    ) {
        let how = match reference {
            Reference::Known(_) => return tally.answered += 1,
            Reference::Unasked => return,
            Reference::GaveUp => "the oracle gave up",
            Reference::Broke(reason) => reason.lines().next().unwrap_or_default(),
        };
        tally.missed += 1;
        if matches!(batch.stage, Stage::Growing | Stage::Full | Stage::Hard)
            && tally.missed >= 2
            && tally.missed * 4 >= tally.answered
        {
            self.retire_oracle(format!("the comparison ended on {}: {how}", self.size_of(case)));
        }
    }

    /// Its largest size, where the spec gives it one.
    fn size_of(&self, case: &Case) -> String {
        let largest = case.input.reach(&self.plan.format).into_iter().max_by_key(|size| size.value);
        largest.map_or_else(
            || case.origin.to_string(),
            |size| format!("{} = {}", size.name, size.value),
        )
    }

    /// Returns whether the attempt stops its solution.
    fn record(&self, stage: Stage, case: &Case, sizes: &[Reach], attempt: &Attempt) -> bool {
        if let Some(Fault { symptom: Symptom::JuryBlamed, reason, .. }) = attempt.fault() {
            self.break_down(Some(&case.origin), reason.clone(), case.input.text.to_string());
            return true;
        }
        let is_caught =
            attempt.fault().is_some() && self.reception(attempt) != Some(Reception::Permitted);
        let mut state = self.state();
        let record = &mut state.outcome.records[attempt.solution];
        let reached = record.stage(stage);
        reached.cases += 1;
        reached.sizes.enter(sizes);
        if matches!(attempt.ruling, Ruling::Accepted(_))
            || attempt.symptom().is_some_and(Symptom::needs_an_answer)
        {
            reached.compared += 1;
            reached.compared_sizes.enter(sizes);
        }
        if attempt.is_clean() {
            record.peak_memory = record.peak_memory.max(attempt.usage.memory);
            if record.slowest.as_ref().is_none_or(|(usage, _)| usage.time < attempt.usage.time) {
                record.slowest = Some((attempt.usage, case.origin.clone()));
            }
        }
        record.finding = finding(stage, case, attempt).filter(|_| is_caught);
        drop(state);
        if let Some(kind) = attempt.symptom().filter(|_| is_caught).map(Symptom::kind) {
            let solution = (self.plan.solutions.len() > 1)
                .then(|| &*self.plan.solutions[attempt.solution].name);
            (self.listener)(Event::Found { solution, kind, origin: &case.origin });
        }
        is_caught
    }
}

/// None for an attempt with no fault.
pub(in crate::stress) fn finding(stage: Stage, case: &Case, attempt: &Attempt) -> Option<Finding> {
    let Fault { symptom, reason, actual, stderr, .. } = attempt.fault()?.clone();
    let expected = attempt.answer.as_ref().map_or("", |answer| &answer.text);
    Some(Finding {
        kind: symptom.kind(),
        stage,
        origin: case.origin.clone(),
        input: case.input.text.to_string(),
        expected: expected.strip_suffix('\n').unwrap_or(expected).to_owned(),
        judged_by: attempt.answer.as_ref().map(|answer| answer.by),
        actual,
        reason,
        stderr,
        usage: attempt.usage,
        is_shrunk: false,
        shrink_runs: 0,
        shrink_budget_spent: false,
        file: None,
        repeat_file: None,
        remarks: Vec::new(),
    })
}
