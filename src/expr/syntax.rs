//! An expression as it was written, with its names not yet resolved.

use super::Span;

/// A parsed expression. Its operators have operands of the right kind, and its depth is bounded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Syntax {
    pub(crate) root: Node,
    /// The text under `root.span`, so that an error at run time can quote any part of it.
    pub(super) text: String,
}

impl Syntax {
    pub(crate) fn span(&self) -> Span {
        self.root.span.clone()
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn is_condition(&self) -> bool {
        self.root.kind() == Kind::Condition
    }
}

/// `lo..hi`, both ends included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RangeSyntax {
    pub(crate) lo: Syntax,
    pub(crate) hi: Syntax,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub(crate) span: Span,
    pub(crate) form: Form,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Integer(i64),
    Truth(bool),
    Name(String),
    Unary(Unary, Box<Node>),
    Binary(Binary, Box<Node>, Box<Node>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Abs,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    /// `abs(left - right)`. Never written; `abs(x)` compiles to the distance from 0.
    Distance,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Or,
}

/// What an expression yields. The two never convert into each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Number,
    Condition,
}

impl Node {
    pub(crate) fn kind(&self) -> Kind {
        use Binary::{Add, Distance, Divide, Max, Min, Multiply, Power, Remainder, Subtract};
        match self.form {
            Form::Integer(_)
            | Form::Name(_)
            | Form::Unary(Unary::Negate | Unary::Abs, _)
            | Form::Binary(Add | Subtract | Multiply | Divide | Remainder, ..)
            | Form::Binary(Power | Min | Max | Distance, ..) => Kind::Number,
            Form::Truth(_) | Form::Unary(Unary::Not, _) | Form::Binary(..) => Kind::Condition,
        }
    }

    /// An error unless this node is of the `wanted` kind.
    pub(super) fn check(&self, wanted: Kind) -> Result<(), super::Error> {
        let (cause, cure) = match wanted {
            _ if self.kind() == wanted => return Ok(()),
            Kind::Number => (
                "expected a number, found a condition",
                "a condition does not count as 0 or 1; write a number here",
            ),
            Kind::Condition => (
                "expected a condition, found a number",
                "compare it with something, as in `n != 0`, or write `true` or `false`",
            ),
        };
        Err(super::Error::new(self.span.clone(), cause, cure))
    }
}
