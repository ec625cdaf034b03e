//! A user's puzzle or game as a state graph.
//!
//! ```text
//! text -> file, grammar -> Definition -> compiled -> space -> game | puzzle   the answers
//!                              `-------> reference -------> audit             their check
//! ```
//!
//! The two rows share the parser and nothing after it: the reference reads the syntax afresh at
//! every move, with its own arithmetic, loops and rules for the end of a game.

pub(crate) mod audit;
mod compiled;
mod definition;
mod file;
mod game;
mod grammar;
mod limits;
mod literal;
mod numbered;
mod puzzle;
mod reference;
mod select;
mod space;
mod starts;
mod table;

pub(crate) use compiled::Rules;
pub(crate) use file::tidy;
pub(crate) use game::Game;
pub(crate) use limits::Limits;
pub(crate) use puzzle::{Puzzle, Route};
pub(crate) use select::Selection;
pub(crate) use space::{Arrow, Space};
