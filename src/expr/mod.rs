//! The integer expressions that specs and rules share.
//!
//! Text becomes a value in three steps, and each can fail with the one [`Error`]:
//!
//! 1. [`expression`] or [`range`] reads a [`Syntax`]. They are winnow parsers, to be embedded in a
//!    larger grammar together with the [`token`] parsers; [`parse`] runs such a grammar.
//! 2. [`Syntax::number`] or [`Syntax::condition`] resolves its names to the slots of a [`Scope`].
//!    This is a step of its own because a name may be bound later in the line than it is used.
//! 3. [`Number::eval`] or [`Condition::holds`] computes it from the values in those slots.
//!
//! Every span counts bytes from the start of the file.

mod bounds;
mod compile;
mod error;
mod grammar;
mod scope;
pub(crate) mod syntax;
pub(crate) mod token;

pub(crate) use bounds::Interval;
pub(crate) use compile::{Condition, Number, Range};
pub(crate) use error::{Error, Span};
pub(crate) use grammar::{expression, range};
pub(crate) use scope::{Scope, closest};
pub(crate) use syntax::{RangeSyntax, Syntax};
pub(crate) use token::{Input, Name, Parsed, parse};

#[cfg(test)]
mod tests;
