//! The problem that a user's generator and brute force make up, with no spec beside them.
//!
//! Nothing is known of its inputs, so none can be cut down and stay valid. In place of shrinking,
//! the generator is asked for more, and the shortest one that fails is kept.

use rayon::prelude::*;

use super::{BruteForce, Generator};
use crate::harness::TextProblem;
use crate::text::{InputError, Reader};
use crate::{Draw, NoAnswer, Problem, Shrinker, Writer};

const FURTHER_INPUTS: u64 = 500;

pub(crate) struct Generated<'a> {
    /// None when only a given input is checked.
    pub(crate) generator: Option<Generator<'a>>,
    pub(crate) oracle: BruteForce<'a>,
}

#[derive(Clone)]
pub(crate) struct Printed {
    /// The input, or why the generator gave none.
    text: Result<String, String>,
    /// The case to look on from; none once that is done, and for a given input.
    case: Option<u64>,
}

impl Problem for Generated<'_> {
    type Input = Printed;
    type Answer = String;

    fn name(&self) -> &str {
        "generated"
    }

    fn generate(&self, draw: &mut Draw) -> Printed {
        let generator = self.generator.ok_or_else(|| "there is no generator".to_owned());
        Printed {
            text: generator.and_then(|generator| generator.input(draw.case())),
            case: Some(draw.case()),
        }
    }

    fn oracle(&self, input: &Printed) -> Result<String, NoAnswer> {
        self.oracle.answer(input.text.as_ref().map_err(|cause| NoAnswer::Broke(cause.clone()))?)
    }

    fn write_input(&self, input: &Printed, out: &mut Writer) {
        out.word(input.text.as_deref().unwrap_or_default());
    }

    fn write_answer(&self, _: &Printed, answer: &String, out: &mut Writer) {
        out.word(answer);
    }

    fn shrink(&self, shrinker: &mut Shrinker<Printed>) {
        let (Some(generator), Some(case)) = (self.generator, shrinker.best().case) else { return };
        let (length, made) =
            (shrinker.tokens(), |further| generator.input(case.wrapping_add(further)).ok());
        // Lengths only: five hundred large inputs should not be held at once.
        let lengths =
            (1..=FURTHER_INPUTS).into_par_iter().filter_map(|n| Some((made(n)?.len(), n)));
        let mut shorter: Vec<_> = lengths.filter(|&(bytes, _)| bytes < length).collect();
        shorter.sort_unstable();
        let _ = shorter.into_iter().any(|(_, further)| {
            shrinker.attempt(|_| Some(Printed { text: Ok(made(further)?), case: None }))
        });
    }
}

impl TextProblem for Generated<'_> {
    fn read_input(&self, reader: &mut Reader) -> Result<Printed, InputError> {
        Ok(Printed { text: Ok(reader.rest()?), case: None })
    }
}
