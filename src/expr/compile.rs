//! Expressions with their names resolved, ready to be evaluated millions of times.
//!
//! The tree is flattened into a table of operations. Constants and slots sit inside the operation
//! that uses them, so `a + 1` costs one dispatch, and a bare name none. Nothing is allocated unless
//! the evaluation fails; the message is then worked out from the operation that failed.

use std::ops::RangeInclusive;

use super::syntax::{Binary, Form, Kind, Node, RangeSyntax, Syntax, Unary};
use super::token::shortened;
use super::{Error, Interval, Scope, Span};

/// An expression that yields an integer.
#[derive(Clone, Debug)]
pub(crate) struct Number(Code);

/// An expression that is true or false.
#[derive(Clone, Debug)]
pub(crate) struct Condition(Code);

/// `lo..hi`, both ends included.
#[derive(Clone, Debug)]
pub(crate) struct Range {
    pub(crate) lo: Number,
    pub(crate) hi: Number,
}

impl Syntax {
    pub(crate) fn number(&self, scope: &Scope) -> Result<Number, Error> {
        Code::new(self, Kind::Number, scope).map(Number)
    }

    pub(crate) fn condition(&self, scope: &Scope) -> Result<Condition, Error> {
        Code::new(self, Kind::Condition, scope).map(Condition)
    }
}

impl RangeSyntax {
    pub(crate) fn resolve(&self, scope: &Scope) -> Result<Range, Error> {
        Ok(Range { lo: self.lo.number(scope)?, hi: self.hi.number(scope)? })
    }
}

impl Number {
    /// The value, given the values of all slots in scope.
    #[inline]
    pub(crate) fn eval(&self, values: &[i64]) -> Result<i64, Error> {
        self.0.eval(values)
    }

    /// An interval that holds every value that this can take without an error, when each slot lies
    /// in its interval. It may be wider than needed where a name occurs twice.
    pub(crate) fn bounds(&self, slots: &[Interval]) -> Interval {
        self.0.bounds(self.0.root, slots)
    }
}

impl Condition {
    /// Whether it is true, given the values of all slots in scope.
    #[inline]
    pub(crate) fn holds(&self, values: &[i64]) -> Result<bool, Error> {
        self.0.eval(values).map(|truth| truth != 0)
    }

    /// False only if this holds for no values of the slots in their intervals.
    pub(crate) fn may_hold(&self, slots: &[Interval]) -> bool {
        self.0.bounds(self.0.root, slots).hi != 0
    }
}

impl Range {
    /// Empty if `lo` exceeds `hi`.
    pub(crate) fn eval(&self, values: &[i64]) -> Result<RangeInclusive<i64>, Error> {
        Ok(self.lo.eval(values)?..=self.hi.eval(values)?)
    }

    pub(crate) fn span(&self) -> Span {
        self.lo.span().start..self.hi.span().end
    }
}

macro_rules! describe {
    ($($kind:ty),*) => {$(
        impl $kind {
            pub(crate) fn span(&self) -> Span {
                self.0.span.clone()
            }

            /// The expression as it was written.
            pub(crate) fn text(&self) -> &str {
                &self.0.text
            }

            /// The slots that it reads, each once, in the order in which they are first named.
            pub(crate) fn slots(&self) -> impl Iterator<Item = usize> + '_ {
                self.0.names.iter().map(|used| used.slot)
            }

            /// The most operations that one evaluation takes.
            pub(crate) fn operations(&self) -> usize {
                self.0.operations.len()
            }
        }
    )*};
}
describe!(Number, Condition);

/// Conditions are 0 and 1 in here, and the unary operators are spelled with binary ones.
#[derive(Clone, Debug)]
struct Code {
    root: Operand,
    operations: Vec<Operation>,
    /// Where each operation was written.
    places: Vec<Span>,
    names: Vec<UsedName>,
    span: Span,
    text: String,
}

#[derive(Clone, Copy, Debug)]
enum Operand {
    Constant(i64),
    Slot(usize),
    /// Of the operation with this index.
    Result(usize),
}

#[derive(Clone, Copy, Debug)]
struct Operation {
    operator: Binary,
    left: Operand,
    right: Operand,
}

#[derive(Clone, Debug)]
struct UsedName {
    text: String,
    slot: usize,
}

/// The index of an operation that has no result although its operands have.
struct Failed(usize);

impl Code {
    fn new(syntax: &Syntax, wanted: Kind, scope: &Scope) -> Result<Code, Error> {
        syntax.root.check(wanted)?;
        let mut code = Code {
            root: Operand::Constant(0),
            operations: Vec::new(),
            places: Vec::new(),
            names: Vec::new(),
            span: syntax.span(),
            text: syntax.text.clone(),
        };
        code.root = code.lower(&syntax.root, scope)?;
        Ok(code)
    }

    fn lower(&mut self, node: &Node, scope: &Scope) -> Result<Operand, Error> {
        const ZERO: Operand = Operand::Constant(0);
        Ok(match &node.form {
            Form::Integer(value) => Operand::Constant(*value),
            Form::Truth(truth) => Operand::Constant(i64::from(*truth)),
            Form::Name(name) => {
                let slot = scope.resolve(name, node.span.clone())?;
                if self.names.iter().all(|used| used.slot != slot) {
                    self.names.push(UsedName { text: name.clone(), slot });
                }
                Operand::Slot(slot)
            }
            Form::Unary(operator, operand) => {
                let operand = self.lower(operand, scope)?;
                match operator {
                    Unary::Negate => self.push(node, Binary::Subtract, ZERO, operand),
                    Unary::Not => self.push(node, Binary::Equal, operand, ZERO),
                    Unary::Abs => self.push(node, Binary::Distance, operand, ZERO),
                }
            }
            Form::Binary(operator, left, right) => {
                let (left, right) = (self.lower(left, scope)?, self.lower(right, scope)?);
                self.push(node, *operator, left, right)
            }
        })
    }

    fn push(&mut self, node: &Node, operator: Binary, left: Operand, right: Operand) -> Operand {
        // A constant that fails is left for run time, where a guard may keep it from being reached.
        if let (Operand::Constant(a), Operand::Constant(b)) = (left, right)
            && let Some(value) = apply(operator, a, b)
        {
            return Operand::Constant(value);
        }
        self.operations.push(Operation { operator, left, right });
        self.places.push(node.span.clone());
        Operand::Result(self.operations.len() - 1)
    }

    #[inline]
    fn eval(&self, values: &[i64]) -> Result<i64, Error> {
        self.value(self.root, values).map_err(|failed| self.explain(failed, values))
    }

    #[inline(always)]
    fn value(&self, operand: Operand, values: &[i64]) -> Result<i64, Failed> {
        match operand {
            Operand::Constant(value) => Ok(value),
            Operand::Slot(slot) => Ok(values[slot]),
            Operand::Result(index) => self.run(index, values),
        }
    }

    fn run(&self, index: usize, values: &[i64]) -> Result<i64, Failed> {
        let operation = &self.operations[index];
        let left = self.value(operation.left, values)?;
        match (operation.operator, left) {
            (Binary::And, 0) | (Binary::Or, 1) => Ok(left),
            (operator, _) => {
                apply(operator, left, self.value(operation.right, values)?).ok_or(Failed(index))
            }
        }
    }

    #[cold]
    fn explain(&self, Failed(index): Failed, values: &[i64]) -> Error {
        let Operation { operator, right, .. } = self.operations[index];
        let place = self.places[index].clone();
        let text = &self.text[place.start - self.span.start..place.end - self.span.start];
        let mut when = String::new();
        for used in &self.names {
            let joint = if when.is_empty() { " when" } else { "," };
            when += &format!("{joint} {} = {}", shortened(&used.text), values[used.slot]);
        }
        let cause = |fault: &str| format!("`{}` {fault}{when}", shortened(text));
        match (operator, self.value(right, values)) {
            (Binary::Divide | Binary::Remainder, Ok(0)) => {
                let cure = "rule that case out with a condition such as `d != 0`";
                Error::new(place, cause("divides by zero"), cure)
            }
            (Binary::Power, Ok(..0)) => {
                Error::new(place, cause("has a negative exponent"), "keep the exponent at least 0")
            }
            _ => Error::overflow(place, cause("overflows")),
        }
    }

    fn bounds(&self, operand: Operand, slots: &[Interval]) -> Interval {
        match operand {
            Operand::Constant(value) => Interval::point(value),
            Operand::Slot(slot) => slots[slot],
            Operand::Result(index) => {
                let Operation { operator, left, right } = self.operations[index];
                self.bounds(left, slots).apply(operator, self.bounds(right, slots))
            }
        }
    }
}

#[inline(always)]
fn apply(operator: Binary, a: i64, b: i64) -> Option<i64> {
    Some(match operator {
        Binary::Add => a.checked_add(b)?,
        Binary::Subtract => a.checked_sub(b)?,
        Binary::Multiply => a.checked_mul(b)?,
        Binary::Divide => a.checked_div(b)? - i64::from(a % b != 0 && (a < 0) != (b < 0)),
        Binary::Remainder if b == 0 => return None,
        Binary::Remainder => match a.wrapping_rem(b) {
            rest if rest != 0 && (rest < 0) != (b < 0) => rest + b,
            rest => rest,
        },
        Binary::Power if b < 0 => return None,
        // Beyond 64 only 0, 1 and -1 have powers, and for them only the parity counts.
        Binary::Power => a.checked_pow(b.min(64 + b % 2) as u32)?,
        Binary::Min => a.min(b),
        Binary::Max => a.max(b),
        Binary::Distance => a.checked_sub(b)?.checked_abs()?,
        Binary::Less => i64::from(a < b),
        Binary::LessOrEqual => i64::from(a <= b),
        Binary::Greater => i64::from(a > b),
        Binary::GreaterOrEqual => i64::from(a >= b),
        Binary::Equal => i64::from(a == b),
        Binary::NotEqual => i64::from(a != b),
        Binary::And => a & b,
        Binary::Or => a | b,
    })
}
