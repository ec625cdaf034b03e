//! Codeforces 787C: two players, each with steps of their own, move a token round a circle. Who
//! lands it on cell 0 wins.

use crate::Outcome;
use crate::budget::{GaveUp, at_most};
use crate::minimax::{self, MAX_MOVES, MAX_POSITIONS};

/// For each player moving first, their outcomes from the cells `1..n` (the judge's 2 to n).
pub fn outcomes(n: usize, steps: [&[u64]; 2]) -> Result<[Vec<Outcome>; 2], GaveUp> {
    at_most(n, MAX_POSITIONS / 2)?;
    at_most(n.saturating_mul(steps[0].len() + steps[1].len()), MAX_MOVES)?;
    let position = |player: usize, cell: usize| player * n + cell;
    let mut options = vec![Vec::new(); 2 * n];
    for (player, steps) in steps.into_iter().enumerate() {
        for cell in 1..n {
            let land = |&step: &u64| position(1 - player, (cell + step as usize) % n);
            options[position(player, cell)] = steps.iter().map(land).collect();
        }
    }
    let values = minimax::values(&options, |_| Outcome::Lose)?;
    Ok([0, 1].map(|player| (1..n).map(|cell| values[position(player, cell)].outcome()).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use Outcome::{Draw, Lose, Win};

    #[test]
    fn equal_steps_count_down() {
        assert_eq!(outcomes(4, [&[1], &[1]]).unwrap(), [[Win, Lose, Win], [Win, Lose, Win]]);
    }

    #[test]
    fn opposite_steps_undo_each_other() {
        assert_eq!(outcomes(3, [&[1], &[2]]).unwrap(), [[Draw, Win], [Win, Draw]]);
    }

    #[test]
    fn gives_up_on_many_cells_or_moves() {
        let steps = Vec::from_iter(1..7_000);
        assert_eq!(outcomes(10_000_000, [&[1], &[1]]), Err(GaveUp));
        assert_eq!(outcomes(7_000, [&steps, &steps]), Err(GaveUp));
    }
}
