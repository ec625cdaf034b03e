//! A user's brute force and generator.

use super::Executable;
use super::process::{Ending, Finished};
use crate::NoAnswer;

/// Runs with neighbouring seeds of ours are this far apart in the generator's seeds.
const SEED_STRIDE: u64 = 1_000_003;
/// Generators read their seed into an `int`.
const SEEDS: u64 = i32::MAX as u64;

/// The program whose answers count as right. Without one, all answers are empty, and a checker
/// has to judge alone.
#[derive(Clone, Copy)]
pub(crate) struct BruteForce<'a>(pub(crate) Option<&'a Executable>);

impl BruteForce<'_> {
    pub(crate) fn answer(self, input: &str) -> Result<String, NoAnswer> {
        let Some(program) = self.0 else { return Ok(String::new()) };
        let finished = program.run(input).map_err(NoAnswer::Broke)?;
        if finished.ending == Ending::OutOfTime {
            return Err(NoAnswer::GaveUp);
        }
        output_of("the oracle", finished).map_err(NoAnswer::Broke)
    }
}

/// A program that prints an input for a seed.
#[derive(Clone, Copy)]
pub(crate) struct Generator<'a> {
    pub(crate) program: &'a Executable,
    pub(crate) seed: u64,
}

impl Generator<'_> {
    /// What stands for the seed in its arguments.
    pub(crate) const PLACEHOLDER: &'static str = "{seed}";

    /// Under our seed 0 its seeds are 1, 2, 3, …, as in a shell loop.
    pub(crate) fn input(self, case: u64) -> Result<String, String> {
        let seed = ((self.seed % SEEDS * SEED_STRIDE + case % SEEDS) % SEEDS + 1).to_string();
        let arguments =
            self.program.arguments.iter().map(|word| word.replace(Self::PLACEHOLDER, &seed));
        let finished = self.program.run_with(&arguments.collect::<Vec<_>>(), "")?;
        output_of(&format!("the generator, on its seed {seed},"), finished)
    }
}

fn output_of(who: &str, finished: Finished) -> Result<String, String> {
    match finished.trouble() {
        None => Ok(finished.stdout),
        Some((_, how)) => {
            Err(format!("{who} {how}\n{}", finished.stderr_tail()).trim_end().to_owned())
        }
    }
}
