//! Octal games: digit k of the code says what taking k from a heap may leave of it.

use crate::budget::{Budget, GaveUp, at_most};
use crate::mex::Options;

const MAX_HEAP: usize = 1_000_000;
const STEPS: usize = 150_000_000;

const LEAVES_NOTHING: u8 = 1;
const LEAVES_ONE_HEAP: u8 = 2;
const LEAVES_TWO_HEAPS: u8 = 4;

/// The nim-values of the heaps `0..=last`. `digits[0]`, the digit before the point, is 0 or 4.
pub fn nim_values(digits: &[u8], last: u64) -> Result<Vec<u32>, GaveUp> {
    let mut values: Vec<u32> = Vec::new();
    let mut options = Options::default();
    let mut budget = Budget(STEPS);
    for heap in 0..=at_most(last, MAX_HEAP)? {
        for (take, digit) in digits.iter().enumerate().take(heap + 1) {
            budget.spend(2)?;
            let rest = heap - take;
            if digit & LEAVES_NOTHING != 0 && rest == 0 {
                options.insert(0);
            }
            if digit & LEAVES_ONE_HEAP != 0 && rest > 0 {
                options.insert(values[rest]);
            }
            if digit & LEAVES_TWO_HEAPS != 0 {
                budget.spend(rest / 2)?;
                (1..=rest / 2).for_each(|part| options.insert(values[part] ^ values[rest - part]));
            }
        }
        values.push(options.take_mex());
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::period::{Period, least};

    #[test]
    fn kayles_and_dawsons_games_have_their_known_periods() {
        let period = |digits: &[u8]| least(&nim_values(digits, 500).unwrap(), 200);
        assert_eq!(period(&[0, 7, 7]), Some(Period { preperiod: 71, period: 12 }));
        assert_eq!(period(&[0, 0, 7]), Some(Period { preperiod: 53, period: 34 }));
        assert_eq!(period(&[0, 1, 3, 7]), Some(Period { preperiod: 52, period: 34 }));
    }

    #[test]
    fn a_four_before_the_point_splits_without_taking() {
        assert_eq!(nim_values(&[4], 6).unwrap(), [0, 0, 1, 0, 1, 0, 1]);
    }

    #[test]
    fn gives_up_on_large_heaps() {
        assert_eq!(nim_values(&[0, 7, 7], u64::MAX), Err(GaveUp));
        assert_eq!(nim_values(&[0, 7, 7], 100_000), Err(GaveUp));
    }
}
