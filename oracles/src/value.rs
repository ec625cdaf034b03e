//! What a position is worth to the player to move.

/// How a game ends for the player to move, under best play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player to move can force a win.
    Win,
    /// The other player can.
    Lose,
    /// Neither can.
    Draw,
}

/// An outcome with the plies left, when the winner hurries and the loser delays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Value {
    /// The player to move wins after so many plies.
    Win(u32),
    /// The player to move loses after so many plies.
    Lose(u32),
    /// Neither player can force a win.
    Draw,
}

impl Value {
    /// Who wins, without the plies.
    pub fn outcome(self) -> Outcome {
        match self {
            Value::Win(_) => Outcome::Win,
            Value::Lose(_) => Outcome::Lose,
            Value::Draw => Outcome::Draw,
        }
    }
}

impl Outcome {
    /// The outcome in a game without draws.
    pub(crate) fn win_if(wins: bool) -> Outcome {
        if wins { Outcome::Win } else { Outcome::Lose }
    }

    /// The same result, as the other player sees it.
    pub(crate) fn opposite(self) -> Outcome {
        match self {
            Outcome::Win => Outcome::Lose,
            Outcome::Lose => Outcome::Win,
            Outcome::Draw => Outcome::Draw,
        }
    }
}
