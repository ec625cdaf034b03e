//! What a rules file says, parsed but not yet compiled.

use crate::expr::{Name, RangeSyntax, Span, Syntax};
use crate::solvers::games::Outcome;

#[derive(Clone, Debug)]
pub(super) struct Definition {
    /// In the order of the file, which is also the order of the values in a state.
    pub(super) variables: Vec<Variable>,
    pub(super) start_span: Span,
    pub(super) moves: Vec<Move>,
    pub(super) within: Option<Syntax>,
    pub(super) end: Option<Syntax>,
    pub(super) last_mover_loses: Option<Syntax>,
    pub(super) stuck: Outcome,
    pub(super) goal: Option<Syntax>,
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub(super) name: Name,
    /// Its values at the start. A single value is a range from itself to itself.
    pub(super) starts: Vec<RangeSyntax>,
}

/// `ASSIGNMENTS [for k in lo..hi]... [if CONDITION] [cost EXPR]`
#[derive(Clone, Debug)]
pub(super) struct Move {
    pub(super) span: Span,
    pub(super) assignments: Vec<Assignment>,
    pub(super) loops: Vec<Loop>,
    pub(super) guard: Option<Syntax>,
    pub(super) cost: Option<Syntax>,
}

#[derive(Clone, Debug)]
pub(super) struct Assignment {
    pub(super) target: Name,
    pub(super) value: Syntax,
}

#[derive(Clone, Debug)]
pub(super) struct Loop {
    pub(super) counter: Name,
    pub(super) range: RangeSyntax,
}
