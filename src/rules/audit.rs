//! Hands the rules to the oracles, and compares their answers with ours.
//!
//! Values and distances are checked as far as a budget of steps goes. Strategies and routes are
//! always replayed in full, at the price of listing the moves of each state that they show.

use std::collections::{BinaryHeap, HashMap};

use slowtwin_oracles::{Value, game_tree, strategy};

use super::literal::Trouble;
use super::reference::{Reference, State};
use super::{Game, Puzzle, Route, Space};
use crate::solvers::games::Label;

/// What one attempt may spend on reading the rules: about a third of a second.
const STEPS: u64 = 30_000_000;

/// More states than this are not offered to the oracle, which would refuse them.
const ORACLE_STATES: usize = 100_000;

/// How many starts the oracle could answer. It agreed on all of those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Coverage {
    pub(crate) checked: usize,
    pub(crate) starts: usize,
}

/// The fast side and the slow side differ, which is a fault in slowtwin and not in the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Disagreement(String);

pub(crate) fn game(game: &Game) -> Result<Coverage, Disagreement> {
    labels(game.space(), |id| game.label(id))
}

/// Checks every state if the oracle can, and otherwise as many as it can of the starts nearest to
/// the end, which tend to reach the fewest states.
fn labels(space: &Space, label: impl Fn(u32) -> Label) -> Result<Coverage, Disagreement> {
    let starts = space.starts().len();
    if space.len() <= ORACLE_STATES && confirms(space, &label, (0..space.len() as u32).collect())? {
        return Ok(Coverage { checked: starts, starts });
    }
    let mut nearest = BinaryHeap::new();
    for start in space.starts() {
        let key = (label(start).plies().unwrap_or(u32::MAX), start);
        if nearest.len() < ORACLE_STATES {
            nearest.push(key);
        } else if let Some(mut farthest) = nearest.peek_mut().filter(|farthest| key < **farthest) {
            *farthest = key;
        }
    }
    let nearest = nearest.into_sorted_vec();
    let mut checked = 0;
    // All the starts reach all the states, and those were too many.
    for count in [1, 10, 100, 1000, 10_000].into_iter().filter(|&count| count < starts) {
        if !confirms(space, &label, nearest[..count].iter().map(|&(_, id)| id).collect())? {
            break;
        }
        checked = count;
    }
    Ok(Coverage { checked, starts })
}

/// False if the oracle gave up.
fn confirms(
    space: &Space,
    label: impl Fn(u32) -> Label,
    ids: Vec<u32>,
) -> Result<bool, Disagreement> {
    let reference = Reference::new(&space.rules().definition, STEPS);
    let states: Vec<State> = ids.iter().map(|&id| space.state(id).to_vec()).collect();
    let values = game_tree::values(&states, |at| reference.moves(at), |at| reference.at_end(at));
    let values = match (reference.take_trouble(), values) {
        (Some(Trouble::Undefined), _) => return Err(undefined()),
        (None, Ok(values)) => values,
        _ => return Ok(false),
    };
    match ids.into_iter().zip(values).find(|&(id, expected)| value(label(id)) != expected) {
        None => Ok(true),
        Some((id, expected)) => Err(differ(space, id, value(label(id)), expected)),
    }
}

/// Replays the winner's `choices` from `start` against every answer.
pub(crate) fn plan(
    game: &Game,
    start: u32,
    choices: impl IntoIterator<Item = (u32, u32)>,
) -> Result<(), Disagreement> {
    let space = game.space();
    let reference = Reference::new(&space.rules().definition, u64::MAX);
    let replies: HashMap<_, _> =
        choices.into_iter().map(|(from, to)| (space.state(from), space.state(to))).collect();
    let verdict = strategy::check(
        &space.state(start).to_vec(),
        value(game.label(start)),
        |at| replies.get(at.as_slice()).map(|to| to.to_vec()),
        |at| reference.moves(at),
        |at| reference.at_end(at),
    );
    if reference.take_trouble().is_some() {
        return Err(undefined());
    }
    verdict.map_err(|flaw| Disagreement(format!("from {}, {flaw}", space.show(start))))
}

pub(crate) fn puzzle(puzzle: &Puzzle) -> Result<Coverage, Disagreement> {
    distances(puzzle.space(), |start| puzzle.distance(start))
}

fn distances(
    space: &Space,
    distance: impl Fn(u32) -> Option<u64>,
) -> Result<Coverage, Disagreement> {
    let reference = Reference::new(&space.rules().definition, STEPS);
    let mut checked = 0;
    for start in space.starts() {
        let least = slowtwin_oracles::puzzle::least_cost(
            &space.state(start).to_vec(),
            |at| reference.steps(at),
            |at| reference.is_goal(at),
        );
        match (reference.take_trouble(), least) {
            (Some(Trouble::OutOfSteps), _) => break,
            // It searches in another order, so it may meet an overflow that we never reach.
            (Some(Trouble::Undefined), _) | (None, Err(_)) => {}
            (None, Ok(least)) if least == distance(start) => checked += 1,
            (None, Ok(least)) => return Err(differ(space, start, distance(start), least)),
        }
    }
    Ok(Coverage { checked, starts: space.starts().len() })
}

/// Checks that each move is allowed at its cost, that the costs add up, and that a goal is reached.
pub(crate) fn route(puzzle: &Puzzle, route: &Route) -> Result<(), Disagreement> {
    let space = puzzle.space();
    let reference = Reference::new(&space.rules().definition, u64::MAX);
    let mut at = space.state(route.start).to_vec();
    let mut is_legal = true;
    for arrow in &route.arrows {
        let to = space.state(arrow.to);
        is_legal &=
            reference.steps(&at).iter().any(|step| step.to == to && step.cost == arrow.cost);
        at = to.to_vec();
    }
    let total = route.arrows.iter().try_fold(0u64, |total, arrow| total.checked_add(arrow.cost));
    if is_legal && reference.is_goal(&at) && total == puzzle.distance(route.start) {
        return Ok(());
    }
    let start = space.show(route.start);
    Err(Disagreement(format!("the route from {start} does not reach a goal at its stated cost")))
}

/// What the oracles take an expression to be: true is 1, and `None` is an error.
#[cfg(any(test, fuzzing))]
pub(crate) fn literal_value(syntax: &crate::expr::Syntax, names: &[(&str, i64)]) -> Option<i64> {
    super::literal::Meter::new(u64::MAX).value(&syntax.root, names).ok()
}

fn value(label: Label) -> Value {
    match label {
        Label::Win(plies) => Value::Win(plies),
        Label::Loss(plies) => Value::Lose(plies),
        Label::Draw => Value::Draw,
    }
}

fn differ<T: std::fmt::Debug>(space: &Space, id: u32, ours: T, theirs: T) -> Disagreement {
    let at = space.show(id);
    Disagreement(format!("at {at} the solver finds {ours:?}, and the oracle {theirs:?}"))
}

fn undefined() -> Disagreement {
    Disagreement(
        "the oracle cannot evaluate the rules in a state where the solver could".to_owned(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Limits, Rules};

    const LIMITS: Limits = Limits { states: None, moves: Limits::DEFAULT_MOVES };

    fn stones(starts: &str) -> Rules {
        let moves = "['n = n - 1', 'n = n - 3', 'n = n - 4']";
        Rules::read(&format!("start = {{ n = '{starts}' }}\nmoves = {moves}\nwithin = 'n >= 0'"))
            .unwrap()
    }

    #[test]
    fn a_strategy_with_any_one_reply_removed_is_rejected() {
        let rules = stones("23..24");
        let game = Game::solve(Space::new(&rules, LIMITS).unwrap()).unwrap();
        for start in game.space().starts() {
            let choices: Vec<_> = game.strategy(start).unwrap().choices().collect();
            assert!(choices.len() > 10);
            assert_eq!(plan(&game, start, choices.clone()), Ok(()));
            for removed in 0..choices.len() {
                let mut rest = choices.clone();
                rest.remove(removed);
                assert!(plan(&game, start, rest).unwrap_err().0.contains("has no reply"));
            }
        }
    }

    #[test]
    fn a_wrong_label_is_caught_in_a_small_game_and_near_the_end_of_a_large_one() {
        for starts in ["20", "0..150000"] {
            let rules = stones(starts);
            let game = Game::solve(Space::new(&rules, LIMITS).unwrap()).unwrap();
            let is_five = |id| game.space().state(id) == [5];
            let wrong = |id| if is_five(id) { Label::Win(1) } else { game.label(id) };
            let error = labels(game.space(), wrong).unwrap_err();
            assert_eq!(error.0, "at n=5 the solver finds Win(1), and the oracle Win(3)");
        }
    }

    #[test]
    fn wrong_distances_and_routes_are_caught() {
        let text = "start = { x = 2 }\nmoves = ['x = x + 1', 'x = x * 2']\ngoal = 'x == 17'";
        let rules = Rules::read(text).unwrap();
        let solved = Puzzle::solve(Space::new(&rules, LIMITS).unwrap()).unwrap();
        assert_eq!(puzzle(&solved), Ok(Coverage { checked: 1, starts: 1 }));
        assert!(distances(solved.space(), |_| Some(5)).is_err());
        assert!(distances(solved.space(), |_| None).is_err());

        assert_eq!(route(&solved, &solved.route(0).unwrap()), Ok(()));
        let faults: [fn(&mut Route); 3] = [
            |route| route.arrows.swap(0, 1),
            |route| route.arrows.truncate(3),
            |route| route.arrows[0].cost = 0,
        ];
        for fault in faults {
            let mut spoiled = solved.route(0).unwrap();
            fault(&mut spoiled);
            assert!(route(&solved, &spoiled).is_err());
        }
    }
}
