//! How much exploring may cost, and what to tell the user whose rules cost more.

use super::Rules;
use super::table::Table;
use crate::expr::Error;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// The most states that are stored. `None` asks for the default, which depends on their width.
    pub(crate) states: Option<u64>,
    /// The most moves that are tried, allowed or not.
    pub(crate) moves: u64,
}

impl Limits {
    /// Leaves room for a game of ten million states and those in which it has ended.
    pub(crate) const DEFAULT_STATES: u64 = 12_000_000;
    pub(crate) const DEFAULT_MOVES: u64 = 100_000_000;
    /// States and moves are numbered in 32 bits.
    pub(crate) const MOST_STATES: u64 = 2_000_000_000;
    pub(crate) const MOST_MOVES: u64 = 4_000_000_000;

    /// Beyond four variables the default falls, so that the memory stays the same.
    pub(super) fn states_of_width(self, width: usize) -> usize {
        let default = Limits::DEFAULT_STATES * 4 / width.max(4) as u64;
        self.states.unwrap_or(default).min(Limits::MOST_STATES) as usize
    }
}

/// Why exploring stopped.
#[derive(Debug)]
pub(super) enum Halt {
    Fault(Error),
    States,
    /// The limit was met while trying the move with this index.
    Moves {
        rule: usize,
    },
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Fault(error)
    }
}

impl Halt {
    /// `table` holds the states met so far, of which the first `starts` are the starts.
    pub(super) fn explain(
        self,
        rules: &Rules,
        limits: Limits,
        table: &Table,
        starts: usize,
    ) -> Error {
        let bound = if rules.goal_span().is_some() { "`within`" } else { "`within` or `end`" };
        let (span, stop, flag) = match self {
            Halt::Fault(error) if error.is_overflow() => {
                let cure =
                    format!("{}; if a value keeps growing, bound it with {bound}", error.cure());
                return error.with_cure(cure);
            }
            Halt::Fault(error) => return error,
            Halt::States => {
                let limit = limits.states_of_width(rules.names().len());
                (rules.start_span(), format!("{limit} states"), "--max-states")
            }
            Halt::Moves { rule } => {
                let span = rules.definition.moves[rule].span.clone();
                (span, format!("{} moves tried", limits.moves), "--max-moves")
            }
        };
        let Some(growth) = fastest_growth(rules.names().len(), table, starts) else {
            let cure = format!("raise {flag}, or narrow the starts, the ranges or `within`");
            return Error::new(span, format!("stopped at the limit of {stop}"), cure);
        };
        let name = &rules.definition.variables[growth.slot].name;
        let verb = if growth.reached < 0 { "falling" } else { "growing" };
        let cause = format!(
            "stopped at the limit of {stop}: `{}` keeps {verb}, and has reached {}",
            name.text, growth.reached
        );
        let cure = format!("bound it with {bound}; if it is bounded already, raise {flag}");
        Error::new(name.span.clone(), cause, cure)
    }
}

struct Growth {
    slot: usize,
    reached: i64,
    /// How far that lies outside the values in the first half of the search.
    by: u64,
}

/// The variable whose values spread most in the second half of the search, if any still did.
fn fastest_growth(width: usize, table: &Table, starts: usize) -> Option<Growth> {
    let extremes = |states: usize| {
        let (mut least, mut most) = (vec![i64::MAX; width], vec![i64::MIN; width]);
        for id in 0..states as u32 {
            for (slot, &value) in table.state(id).iter().enumerate() {
                least[slot] = least[slot].min(value);
                most[slot] = most[slot].max(value);
            }
        }
        [least, most]
    };
    let (early, late) = (extremes(starts.midpoint(table.len())), extremes(table.len()));
    let sides = early.iter().zip(&late);
    let growths = sides.flat_map(|(early, late)| {
        (0..width).map(|slot| Growth {
            slot,
            reached: late[slot],
            by: late[slot].abs_diff(early[slot]),
        })
    });
    growths.filter(|growth| growth.by > 0).max_by_key(|growth| growth.by)
}
