//! The digit puzzle, by breadth-first search from the goal with the operations undone.
//!
//! The operations: rotate left, rotate right, lower the last digit unless it is 1, raise the first
//! unless it is 9. Numbers have 1 to 8 digits, none of them zero.

use std::array;
use std::collections::HashSet;

use crate::budget::{GaveUp, at_most};

/// All numbers of six digits.
const MAX_NUMBERS: usize = 9_usize.pow(6);

/// A shortest sequence of numbers from `x` to `y`, both included.
///
/// Always answers up to six digits, and beyond that where the two are near each other.
pub fn shortest_sequence(x: u32, y: u32) -> Result<Option<Vec<u32>>, GaveUp> {
    match y.checked_ilog10().map_or(1, |log| log + 1) {
        1 => search::<1>(x, y),
        2 => search::<2>(x, y),
        3 => search::<3>(x, y),
        4 => search::<4>(x, y),
        5 => search::<5>(x, y),
        6 => search::<6>(x, y),
        7 => search::<7>(x, y),
        8 => search::<8>(x, y),
        _ => Err(GaveUp),
    }
}

fn search<const N: usize>(x: u32, y: u32) -> Result<Option<Vec<u32>>, GaveUp> {
    struct Found<const N: usize> {
        digits: [u8; N],
        /// Where in the queue the number stands that this one turns into.
        next: usize,
    }
    // A table of all longer numbers would cost more than the whole search for a near pair.
    let mut table = vec![false; if N <= 6 { 10_usize.pow(N as u32) } else { 0 }];
    let mut set = HashSet::new();
    let mut is_new = |number: u32| match table.get_mut(number as usize) {
        Some(seen) => !std::mem::replace(seen, true),
        None => set.insert(number),
    };
    is_new(y);
    let digits = array::from_fn(|i| (y / 10_u32.pow((N - 1 - i) as u32) % 10) as u8);
    let mut queue = vec![Found::<N> { digits, next: 0 }];
    let mut head = 0;
    while let Some(&Found { digits, .. }) = queue.get(head) {
        if number(digits) == x {
            let mut sequence = vec![x];
            while head != 0 {
                head = queue[head].next;
                sequence.push(number(queue[head].digits));
            }
            return Ok(Some(sequence));
        }
        for_each_predecessor(digits, |digits| {
            if is_new(number(digits)) {
                queue.push(Found { digits, next: head });
            }
        });
        at_most(queue.len(), MAX_NUMBERS)?;
        head += 1;
    }
    Ok(None)
}

fn number<const N: usize>(digits: [u8; N]) -> u32 {
    digits.iter().fold(0, |number, &digit| 10 * number + u32::from(digit))
}

/// Visits the numbers that one operation turns into `digits`.
fn for_each_predecessor<const N: usize>(digits: [u8; N], mut visit: impl FnMut([u8; N])) {
    visit(array::from_fn(|i| digits[(i + N - 1) % N]));
    visit(array::from_fn(|i| digits[(i + 1) % N]));
    if digits[N - 1] < 9 {
        let mut before_lowering = digits;
        before_lowering[N - 1] += 1;
        visit(before_lowering);
    }
    if digits[0] > 1 {
        let mut before_raising = digits;
        before_raising[0] -= 1;
        visit(before_raising);
    }
}

/// Checks that operations lead along `sequence` from `x` to `y`. It need not be a shortest one.
pub fn check_sequence(x: u32, y: u32, sequence: &[u32]) -> Result<(), String> {
    if sequence.first() != Some(&x) {
        return Err(format!("the sequence does not begin with {x}"));
    }
    for (position, pair) in (1..).zip(sequence.windows(2)) {
        if !is_operation(pair[0], pair[1]) {
            return Err(format!(
                "move {position}, from {} to {}, is no operation",
                pair[0], pair[1]
            ));
        }
    }
    if sequence.last() != Some(&y) {
        return Err(format!("the sequence does not end with {y}"));
    }
    Ok(())
}

fn is_operation(from: u32, to: u32) -> bool {
    let (from, to) = (from.to_string().into_bytes(), to.to_string().into_bytes());
    let (&first, tail) = from.split_first().expect("a number has a digit");
    let (&last, head) = from.split_last().expect("a number has a digit");
    to == [tail, &[first]].concat()
        || to == [&[last], head].concat()
        || (last != b'1' && to == [head, &[last - 1]].concat())
        || (first != b'9' && to == [&[first + 1], tail].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn operations(x: u32, y: u32) -> usize {
        let sequence = shortest_sequence(x, y).unwrap().unwrap();
        assert_eq!(check_sequence(x, y, &sequence), Ok(()));
        sequence.len() - 1
    }

    #[test]
    fn all_nines_lie_9k_minus_1_operations_from_all_ones() {
        for (k, ones) in (1..).zip([1, 11, 111, 1111, 11111, 111111]) {
            assert_eq!(operations(ones, 9 * ones), 9 * k - 1);
        }
    }

    #[test]
    fn operations_have_a_direction() {
        assert_eq!(operations(1111, 1111), 0);
        assert_eq!(operations(1111, 2111), 1);
        assert_eq!(operations(2111, 1111), 2);
        assert_eq!(operations(1234, 2341), 1);
        assert_eq!(operations(1234, 4123), 1);
    }

    #[test]
    fn long_numbers_are_answered_only_when_near() {
        assert_eq!(operations(1234567, 7223456), 2);
        assert_eq!(operations(12345678, 23456771), 2);
        assert_eq!(shortest_sequence(11111111, 99999999), Err(GaveUp));
    }

    #[test]
    fn refuses_broken_sequences() {
        let refusal = |sequence: &[u32]| check_sequence(921, 219, sequence).unwrap_err();
        assert_eq!(refusal(&[]), "the sequence does not begin with 921");
        assert_eq!(refusal(&[219]), "the sequence does not begin with 921");
        assert_eq!(refusal(&[921]), "the sequence does not end with 219");
        for to in [920, 1021, 922, 821, 921, 0] {
            assert_eq!(refusal(&[921, to]), format!("move 1, from 921 to {to}, is no operation"));
        }
    }
}
