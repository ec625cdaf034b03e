//! What `explore` has found and checked, before it is put into text, JSON or DOT.

use super::Stop;
use crate::rules::audit::{self, Coverage};
use crate::rules::{Arrow, Game, Puzzle, Route, Selection};
use crate::solvers::games::{Outcome, Step};

/// The most moves that `--strategy` prints, over all starts.
const MAX_SHOWN_MOVES: usize = 200_000;

/// Routes are shown unasked for this many starts, if none is longer than [`SHORT_ROUTE`].
const FEW_STARTS: usize = 8;
const SHORT_ROUTE: usize = 100;

pub(super) struct GameAnswer<'a> {
    pub(super) game: &'a Game<'a>,
    /// The starts that were selected.
    pub(super) starts: Vec<u32>,
    /// If asked for: one for each selected start that is not a draw, in the order of the starts.
    pub(super) plans: Option<Vec<Plan>>,
    pub(super) coverage: Coverage,
}

/// A strategy that the checker has accepted.
pub(super) struct Plan {
    pub(super) start: u32,
    pub(super) winner: Player,
    pub(super) lines: Vec<Line>,
}

pub(super) struct Line {
    pub(super) step: Step,
    pub(super) arrow: Arrow,
}

#[derive(Clone, Copy)]
pub(super) enum Player {
    First,
    Second,
}

impl Player {
    pub(super) fn name(self) -> &'static str {
        match self {
            Player::First => "first",
            Player::Second => "second",
        }
    }
}

impl Line {
    pub(super) fn player(&self) -> Player {
        if self.step.depth.is_multiple_of(2) { Player::First } else { Player::Second }
    }
}

/// As `--select` and JSON spell it.
pub(super) fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "win",
        Outcome::Loss => "lose",
        Outcome::Draw => "draw",
    }
}

impl<'a> GameAnswer<'a> {
    pub(super) fn new(game: &'a Game<'a>, selection: Option<Selection>) -> Result<Self, Stop> {
        let is_kept = |&start: &u32| selection.is_none_or(|it| it.keeps(game, start));
        let starts = game.space().starts().filter(is_kept).collect();
        Ok(GameAnswer { game, starts, plans: None, coverage: audit::game(game)? })
    }

    pub(super) fn add_plans(&mut self) -> Result<(), Stop> {
        let game = self.game;
        let mut plans = Vec::new();
        let mut room = Room(MAX_SHOWN_MOVES);
        for &start in &self.starts {
            let Some(strategy) = game.strategy(start) else { continue };
            room.take(strategy.steps().len())?;
            audit::plan(game, start, strategy.choices())?;
            let lines = strategy.steps().iter().zip(game.arrows(strategy.steps())?);
            let is_won = game.label(start).outcome() == Outcome::Win;
            plans.push(Plan {
                start,
                winner: if is_won { Player::First } else { Player::Second },
                lines: lines.map(|(&step, arrow)| Line { step, arrow }).collect(),
            });
        }
        self.plans = Some(plans);
        Ok(())
    }
}

pub(super) struct PuzzleAnswer<'a> {
    pub(super) puzzle: &'a Puzzle<'a>,
    /// If they are shown: one for each start that reaches a goal, in the order of the starts.
    pub(super) routes: Option<Vec<Route>>,
    pub(super) coverage: Coverage,
}

impl<'a> PuzzleAnswer<'a> {
    pub(super) fn new(puzzle: &'a Puzzle<'a>) -> Result<Self, Stop> {
        Ok(PuzzleAnswer { puzzle, routes: None, coverage: audit::puzzle(puzzle)? })
    }

    pub(super) fn has_few_short_routes(&self) -> bool {
        let mut starts = self.puzzle.space().starts();
        starts.len() <= FEW_STARTS
            && starts.all(|it| self.puzzle.way(it).nth(SHORT_ROUTE).is_none())
    }

    pub(super) fn add_routes(&mut self) -> Result<(), Stop> {
        let puzzle = self.puzzle;
        let mut routes = Vec::new();
        let mut room = Room(MAX_SHOWN_MOVES);
        for start in puzzle.space().starts().filter(|&start| puzzle.distance(start).is_some()) {
            room.take(puzzle.way(start).count())?;
            let route = puzzle.route(start)?;
            audit::route(puzzle, &route)?;
            routes.push(route);
        }
        self.routes = Some(routes);
        Ok(())
    }
}

/// The moves that may still be shown.
struct Room(usize);

impl Room {
    fn take(&mut self, moves: usize) -> Result<(), Stop> {
        self.0 = self.0.checked_sub(moves.max(1)).ok_or_else(|| {
            Stop::Usage(format!(
                "--strategy would show more than {MAX_SHOWN_MOVES} moves; \
                 ask for fewer starts, or for starts nearer the end"
            ))
        })?;
        Ok(())
    }
}
