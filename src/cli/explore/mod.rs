//! `slowtwin explore`: solves the game or puzzle in a rules file.
//!
//! `answer` gathers and checks what was asked for; `text`, `json` and `dot` only present it.

mod answer;
mod compare;
mod dot;
mod json;
mod table;
mod text;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use self::answer::{GameAnswer, PuzzleAnswer};
use self::compare::{Comparison, Side};
use self::dot::Extent;
use super::flags::{TextOrJson, TextOrJsonFlag};
use super::{Error, Exit, files, output};
use crate::expr;
use crate::rules::audit::Disagreement;
use crate::rules::{self, Game, Limits, Puzzle, Rules, Selection, Space};
use crate::text::parse_count;

const AFTER_HELP: &str = r#"A rules file:
  start = { a = 7, b = "1..69" }
  moves = ["a = a + 1", "b = b + 1", "a = a * 2", "b = b * 2"]
  end = "a + b >= 77"

A move is `ASSIGNMENTS [for k in lo..hi] [if CONDITION] [cost EXPR]`. The other keys are `within`,
`last_mover_loses`, `stuck`, and `goal`, which makes the file a puzzle for one player.

Examples:
  slowtwin explore heaps.toml                            who wins from each start, and how soon
  slowtwin explore heaps.toml --select win:2 --strategy  how to win on exactly the second move
  slowtwin explore heaps.toml --compare variant.toml     where two games first differ"#;

#[derive(Debug, clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// The rules, as TOML: `start`, `moves`, and `end` or `goal`
    #[arg(value_name = "RULES.toml")]
    rules: PathBuf,

    /// Keep some starts of a game: win, win:2, 'win:<=2', lose, lose:2, 'lose:<=2', draw, blunder
    #[arg(long, value_name = "WHAT")]
    select: Option<Selection>,

    /// Show how to win against every answer, or a puzzle's routes
    #[arg(long)]
    strategy: bool,

    /// Write a Graphviz graph: of the states, or with --strategy of the solution
    #[arg(long, conflicts_with = "format")]
    dot: bool,

    /// Find the first start at which this other game has another outcome
    #[arg(long, value_name = "OTHER.toml", conflicts_with_all = ["select", "strategy", "dot"])]
    compare: Option<PathBuf>,

    /// Stop past this many states [default: 12e6, and fewer beyond four variables]
    #[arg(long, value_name = "N", value_parser = up_to(Limits::MOST_STATES))]
    max_states: Option<u64>,

    /// Stop after trying this many moves
    #[arg(long, value_name = "N", value_parser = up_to(Limits::MOST_MOVES))]
    #[arg(default_value_t = Limits::DEFAULT_MOVES)]
    max_moves: u64,

    #[command(flatten)]
    output: TextOrJsonFlag,
}

fn up_to(most: u64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| match parse_count(text)? {
        count if (1..=most).contains(&count) => Ok(count),
        _ => Err(format!("give a number from 1 to {most}")),
    }
}

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error(transparent)]
    Rules(#[from] expr::Error),
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Wrong(#[from] Disagreement),
    #[error(transparent)]
    Output(#[from] io::Error),
}

/// A rules file, kept so that errors can point into it.
struct Source {
    name: String,
    text: String,
}

impl Source {
    fn read(path: &Path) -> Result<Source, Error> {
        let text = rules::tidy(&files::read(path, files::TYPED_FILE_BYTES)?);
        Ok(Source { name: files::name(path), text })
    }

    /// Turns a failure into an error that names this file.
    fn blame<T>(&self, result: Result<T, impl Into<Stop>>) -> Result<T, Error> {
        result.map_err(|stop| match stop.into() {
            Stop::Rules(error) => Error::in_file(&error, &self.name, &self.text),
            Stop::Usage(message) => Error::usage(format!("{}: {message}", self.name)),
            Stop::Wrong(how) => Error::new(
                Exit::Wrong,
                format!("{}: {how}; this is a fault in slowtwin, so please report it", self.name),
            ),
            Stop::Output(error) => error.into(),
        })
    }
}

pub(super) fn run(args: Args) -> Result<Exit, Error> {
    let source = Source::read(&args.rules)?;
    if let Some(other) = &args.compare {
        return compare(&args, &source, &Source::read(other)?);
    }
    let rules = source.blame(Rules::read(&source.text))?;
    let mut out = output::stream();
    source.blame(explore(&args, &rules, &mut out))?;
    out.flush()?;
    Ok(Exit::Holds)
}

fn compare(args: &Args, left: &Source, right: &Source) -> Result<Exit, Error> {
    let read = |source: &Source| {
        let rules = source.blame(Rules::read(&source.text))?;
        source.blame(require_game(&rules, "--compare")).map(|()| rules)
    };
    let (left_rules, right_rules) = (read(left)?, read(right)?);
    let left_space = left.blame(starts(args, &left_rules))?;
    let right_space = right.blame(Space::with_starts_of(&right_rules, &left_space))?;
    let left_game = left.blame(Game::solve(left_space))?;
    let right_game = right.blame(Game::solve(right_space))?;
    let comparison = Comparison::new([
        Side { path: &left.name, answer: left.blame(GameAnswer::new(&left_game, None))? },
        Side { path: &right.name, answer: right.blame(GameAnswer::new(&right_game, None))? },
    ]);

    let mut shown = Vec::new();
    match args.output.format {
        TextOrJson::Text => comparison.text(&mut shown)?,
        TextOrJson::Json => write_json(&mut shown, &comparison.json())?,
    }
    output::print(&String::from_utf8_lossy(&shown))?;
    Ok(if comparison.is_equal() { Exit::Holds } else { Exit::Wrong })
}

fn explore(args: &Args, rules: &Rules, out: &mut dyn Write) -> Result<(), Stop> {
    if args.select.is_some() {
        require_game(rules, "--select")?;
    }
    let space = starts(args, rules)?;
    if rules.goal_span().is_some() {
        puzzle(args, &Puzzle::solve(space)?, out)
    } else {
        game(args, &Game::solve(space)?, out)
    }
}

fn game(args: &Args, game: &Game, out: &mut dyn Write) -> Result<(), Stop> {
    let mut answer = GameAnswer::new(game, args.select)?;
    if args.strategy {
        answer.add_plans()?;
    }
    match args.output.format {
        _ if args.dot => dot::game(out, &answer),
        TextOrJson::Text => Ok(text::game(out, &answer)?),
        TextOrJson::Json => Ok(write_json(out, &json::game(&answer))?),
    }
}

fn puzzle(args: &Args, puzzle: &Puzzle, out: &mut dyn Write) -> Result<(), Stop> {
    let mut answer = PuzzleAnswer::new(puzzle)?;
    if args.strategy || answer.has_few_short_routes() {
        answer.add_routes()?;
    }
    match args.output.format {
        _ if args.dot && args.strategy => dot::puzzle(out, &answer, Extent::Solutions),
        _ if args.dot => dot::puzzle(out, &answer, Extent::Everything),
        TextOrJson::Text => Ok(text::puzzle(out, &answer)?),
        TextOrJson::Json => Ok(write_json(out, &json::puzzle(&answer))?),
    }
}

fn starts<'r>(args: &Args, rules: &'r Rules) -> Result<Space<'r>, expr::Error> {
    let space = Space::new(rules, Limits { states: args.max_states, moves: args.max_moves })?;
    if let Some(start) = space.starts().find(|&id| rules.is_within(space.state(id)) == Ok(false)) {
        let start = space.show(start);
        output::note(format_args!(
            "warning: the start {start} lies outside `within`, which only moves must obey"
        ));
    }
    Ok(space)
}

fn require_game(rules: &Rules, flag: &str) -> Result<(), expr::Error> {
    rules.goal_span().map_or(Ok(()), |goal| {
        let cause = format!("{flag} is for games, and this goal makes the file a puzzle");
        Err(expr::Error::new(goal, cause, format!("leave {flag} out, or write `end` for `goal`")))
    })
}

fn write_json(out: &mut dyn Write, document: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, document)?;
    writeln!(out)
}
