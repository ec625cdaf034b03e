//! A built-in problem with its types erased, so that one list can hold them all.

use super::builtin::{Builtin, FastTwin};
use super::with_large::WithLarge;
use super::{Statement, Unsolved};
use crate::harness::{self, External, Given, Settings, Test, Twin, answer_text};
use crate::solvers::search::Estimate;
use crate::text::{InputError, Reader};
use crate::{Draw, MutantReport, NoAnswer, Problem, Report};

/// Which of a problem's two generators is meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scale {
    /// Within the oracle's reach.
    Small,
    Large,
}

/// Why a text got no answer.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SolveError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Unsolved(#[from] Unsolved),
    #[error("the input is too big for the oracle, whose reach is: {0}; leave out --oracle")]
    PastOracle(&'static str),
}

/// An input that has been read.
pub(crate) trait Instance {
    fn estimate(&self) -> Option<Estimate>;
    fn answer(&self, twin: Twin) -> Result<String, SolveError>;
    fn explain(&self) -> Result<String, Unsolved>;
}

struct Read<P: Problem>(P, P::Input);

impl<P: Builtin> Instance for Read<P> {
    fn estimate(&self) -> Option<Estimate> {
        self.0.estimate(&self.1)
    }

    fn answer(&self, twin: Twin) -> Result<String, SolveError> {
        let Self(problem, input) = self;
        let past_oracle = |_: NoAnswer| SolveError::PastOracle(P::STATEMENT.oracle);
        let answer = match twin {
            Twin::Oracle => problem.oracle(input).map_err(past_oracle)?,
            Twin::FastSolver => problem.solve(input)?,
        };
        Ok(answer_text(problem, input, &answer))
    }

    fn explain(&self) -> Result<String, Unsolved> {
        self.0.explain(&self.1)
    }
}

/// All that the commands, the tests and the fuzz targets do with a built-in problem.
pub(crate) trait Entry: Sync {
    fn id(&self) -> &str;
    fn statement(&self) -> Statement;
    fn read(&self, reader: Reader) -> Result<Box<dyn Instance>, InputError>;
    fn verify(&self, settings: &Settings) -> Report;
    fn hunt_mutants(&self, settings: &Settings) -> Vec<MutantReport>;
    fn stress(
        &self,
        program: &dyn External,
        given: Given,
        largest: Scale,
        settings: &Settings,
    ) -> Result<Report, InputError>;
    fn test(&self, draw: &mut Draw, scale: Scale, with_answer: bool) -> Test;

    /// Panics unless the twins agree on the input that these bytes generate.
    #[cfg(any(test, fuzzing))]
    fn fuzz(&self, bytes: &[u8]);

    /// If the text can be read: whether the input is valid, and how it is written.
    #[cfg(any(test, fuzzing))]
    fn rewrite(&self, text: &[u8]) -> Result<(bool, String), InputError>;
}

impl<P: Builtin + 'static> Entry for P {
    fn id(&self) -> &str {
        self.name()
    }

    fn statement(&self) -> Statement {
        P::STATEMENT
    }

    fn read(&self, reader: Reader) -> Result<Box<dyn Instance>, InputError> {
        Ok(Box::new(Read(*self, self.read_whole(reader)?)))
    }

    fn verify(&self, settings: &Settings) -> Report {
        harness::run(self, &FastTwin, settings).report
    }

    fn hunt_mutants(&self, settings: &Settings) -> Vec<MutantReport> {
        harness::hunt(self, settings)
    }

    fn stress(
        &self,
        program: &dyn External,
        given: Given,
        largest: Scale,
        settings: &Settings,
    ) -> Result<Report, InputError> {
        let problem = WithLarge { problem: *self, largest };
        let mut run = harness::stress(&problem, program, given, settings)?;
        if let (Some(failure), Some(input)) = (&mut run.report.failure, &run.counterexample) {
            failure.judged_by = problem.oracle(input).map_or(Twin::Oracle, |judged| judged.by);
        }
        Ok(run.report)
    }

    fn test(&self, draw: &mut Draw, scale: Scale, with_answer: bool) -> Test {
        let input = match scale {
            Scale::Small => self.generate(draw),
            Scale::Large => self.generate_large(draw),
        };
        Test::new(&WithLarge { problem: *self, largest: scale }, &input, with_answer)
    }

    #[cfg(any(test, fuzzing))]
    fn fuzz(&self, bytes: &[u8]) {
        harness::fuzz_solver(self, &FastTwin, bytes);
    }

    #[cfg(any(test, fuzzing))]
    fn rewrite(&self, text: &[u8]) -> Result<(bool, String), InputError> {
        let input = self.read_whole(Reader::new(text))?;
        Ok((self.is_valid(&input), harness::input_text(self, &input)))
    }
}
