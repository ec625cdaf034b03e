//! The period of a sequence in which a window of values decides the next one.

use std::collections::HashMap;

/// From the index `preperiod` on, each value equals the one `period` places later.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Period {
    /// How many values come before the periodic part.
    pub preperiod: usize,
    /// The length of the part that repeats.
    pub period: usize,
}

/// The least preperiod and period, or `None` if no `window` values in a row occur twice.
///
/// Where each window decides the next value, all that follows a repeated window repeats too. Any
/// other preperiod and period make a window repeat, so the first repeat gives the least of both.
pub fn least(values: &[u32], window: usize) -> Option<Period> {
    let mut seen = HashMap::new();
    (0..=values.len().checked_sub(window)?).find_map(|start| {
        let preperiod = seen.insert(&values[start..start + window], start)?;
        Some(Period { preperiod, period: start - preperiod })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn needs_a_whole_window_to_repeat() {
        let values = [5, 0, 0, 1, 0, 0];
        assert_eq!(least(&values, 2), Some(Period { preperiod: 1, period: 3 }));
        assert_eq!(least(&values, 3), None);
        assert_eq!(least(&values, 7), None);
    }
}
