//! Any function on a quickcheck input as a problem's oracle.

use std::fmt::{self, Debug};
use std::marker::PhantomData;

use quickcheck::{Arbitrary, Gen};

use super::{Draw, NoAnswer, Problem, Shrinker, Writer};

/// The problem of agreeing with a slow function on any [`Arbitrary`] input.
///
/// Inputs come from quickcheck, so a seed repeats with the same version of it on the same platform.
///
/// ```
/// use slowtwin::{Check, Twins};
///
/// let slow = |list: &Vec<u8>| list.iter().map(|&x| u32::from(x)).sum::<u32>();
/// let fast = |list: &Vec<u8>| u32::from(list.iter().fold(0u8, |sum, &x| sum.wrapping_add(x)));
///
/// let run = Check::new(Twins::new(slow)).seed(7).shrink_budget(1000).run(fast);
/// assert_eq!(run.report.failure.unwrap().expected, "256");
/// ```
pub struct Twins<I, F> {
    oracle: F,
    input: PhantomData<fn(&I)>,
}

impl<I, A, F: Fn(&I) -> A> Twins<I, F> {
    /// Takes this function's answers as the right ones.
    pub fn new(oracle: F) -> Self {
        Self { oracle, input: PhantomData }
    }
}

impl<I, F> Debug for Twins<I, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Twins").finish_non_exhaustive()
    }
}

impl<I, A, F> Problem for Twins<I, F>
where
    I: Arbitrary + Debug + Send + Sync,
    A: PartialEq + Debug,
    F: Fn(&I) -> A + Sync,
{
    type Input = I;
    type Answer = A;

    fn name(&self) -> &str {
        "twins"
    }

    fn generate(&self, draw: &mut Draw) -> I {
        I::arbitrary(&mut Gen::from_size_and_seed(draw.size() as usize, draw.int(0..=u64::MAX)))
    }

    fn oracle(&self, input: &I) -> Result<A, NoAnswer> {
        Ok((self.oracle)(input))
    }

    fn write_input(&self, input: &I, out: &mut Writer) {
        out.word(&format!("{input:?}"));
    }

    fn write_answer(&self, _: &I, answer: &A, out: &mut Writer) {
        out.word(&format!("{answer:?}"));
    }

    fn shrink(&self, shrinker: &mut Shrinker<I>) {
        for candidate in shrinker.best().shrink() {
            if shrinker.offer_as_smaller(candidate) || shrinker.is_spent() {
                return;
            }
        }
    }
}
