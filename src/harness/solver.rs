//! The twin under test, as the driver sees it.

use super::{FailureKind, NoAnswer, Problem, answer_text, panics};

/// Anything whose answers can be held against the oracle's.
pub(crate) trait Solver<P: Problem>: Sync {
    /// Answers the input and judges that answer. May panic: that is a crash.
    fn check(&self, problem: &P, input: &P::Input, expected: &P::Answer) -> Result<(), Objection>;

    /// How many cases a thread should take at a time. Results do not depend on it.
    fn cases_a_unit(&self) -> u64 {
        64
    }

    /// Whether equal answers always read the same. A `HashSet` in this process does not.
    fn answers_in_text(&self) -> bool {
        false
    }

    /// Hears of a failing input, before shrinking and again after.
    fn keep(&self, _problem: &P, _input: &P::Input) {}
}

/// Why a case did not pass.
#[derive(Debug)]
pub(crate) enum Objection {
    Fault(Fault),
    /// Nothing could be judged, through no fault of the solver.
    Broke(String),
}

/// What a solver did wrong on one input.
#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) kind: FailureKind,
    pub(crate) actual: String,
    pub(crate) reason: String,
    pub(crate) stderr: String,
}

impl Fault {
    pub(crate) fn new(kind: FailureKind, actual: String, reason: String) -> Self {
        Self { kind, actual, reason, stderr: String::new() }
    }
}

impl<P: Problem, F: Fn(&P::Input) -> P::Answer + Sync> Solver<P> for F {
    #[inline]
    fn check(&self, problem: &P, input: &P::Input, expected: &P::Answer) -> Result<(), Objection> {
        compare(problem, input, expected, &self(input))
    }
}

#[inline]
pub(crate) fn compare<P: Problem>(
    problem: &P,
    input: &P::Input,
    expected: &P::Answer,
    actual: &P::Answer,
) -> Result<(), Objection> {
    problem.judge(input, expected, actual).map_err(|reason| {
        let actual = answer_text(problem, input, actual);
        Objection::Fault(Fault::new(FailureKind::WrongAnswer, actual, reason))
    })
}

/// What became of one input.
pub(super) enum Trial<A> {
    Compared { expected: A, fault: Option<Box<Fault>> },
    Skipped,
    Broke(String),
}

/// Runs both twins on one input.
pub(super) fn trial<P: Problem>(
    problem: &P,
    solver: &dyn Solver<P>,
    input: &P::Input,
) -> Trial<P::Answer> {
    let expected = match panics::catch(|| problem.oracle(input)) {
        Ok(Ok(expected)) => expected,
        Ok(Err(NoAnswer::GaveUp)) => return Trial::Skipped,
        Ok(Err(NoAnswer::Broke(reason))) => return Trial::Broke(reason),
        Err(panic) => return Trial::Broke(format!("the oracle {panic}")),
    };
    let fault = match panics::catch(|| solver.check(problem, input, &expected)) {
        Ok(Ok(())) => None,
        Ok(Err(Objection::Fault(fault))) => Some(fault),
        Ok(Err(Objection::Broke(reason))) => return Trial::Broke(reason),
        Err(panic) => Some(Fault::new(FailureKind::Crash, String::new(), panic)),
    };
    Trial::Compared { expected, fault: fault.map(Box::new) }
}
