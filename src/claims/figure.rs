//! A value that is claimed or measured.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number, true or false, a string, or a list of these")]
pub(crate) enum Figure {
    Truth(bool),
    Integer(i64),
    Real(f64),
    Text(String),
    List(Vec<Figure>),
}

impl Figure {
    /// An integer, as a real number if TOML could not state it exactly.
    pub(super) fn count(count: impl Into<u128>) -> Self {
        let count = count.into();
        i64::try_from(count).map_or(Self::Real(count as f64), Self::Integer)
    }

    pub(super) fn counts<N: Into<u128>>(counts: impl IntoIterator<Item = N>) -> Self {
        Self::List(counts.into_iter().map(Self::count).collect())
    }

    /// Integers match exactly, reals within the tolerance, and texts token by token in any case.
    pub(super) fn matches(&self, other: &Self, tolerance: f64) -> bool {
        match (self, other) {
            (Self::List(ours), Self::List(theirs)) => {
                ours.len() == theirs.len()
                    && ours.iter().zip(theirs).all(|(a, b)| a.matches(b, tolerance))
            }
            (Self::Real(a), Self::Real(b)) => (a - b).abs() <= tolerance,
            (Self::Real(real), Self::Integer(whole)) | (Self::Integer(whole), Self::Real(real)) => {
                (real - *whole as f64).abs() <= tolerance
            }
            (Self::Text(a), Self::Text(b)) => {
                a.to_lowercase().split_whitespace().eq(b.to_lowercase().split_whitespace())
            }
            (Self::Text(text), Self::Integer(whole)) | (Self::Integer(whole), Self::Text(text)) => {
                text.trim().parse() == Ok(*whole)
            }
            _ => self == other,
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truth(truth) => write!(f, "{truth}"),
            Self::Integer(number) => write!(f, "{number}"),
            Self::Real(number) => write!(f, "{number}"),
            Self::Text(text) => f.write_str(&text.trim().replace('\n', " / ")),
            Self::List(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Figure::{self, Integer, Real, Text};

    #[test]
    fn only_reals_have_a_tolerance() {
        assert!(Real(1.0).matches(&Real(1.5), 0.5) && !Real(1.0).matches(&Real(1.6), 0.5));
        assert!(Real(6.25).matches(&Integer(6), 0.5) && !Integer(5).matches(&Integer(6), 9.0));
        assert!(Text("YES\n".into()).matches(&Text(" yes".into()), 0.0));
        assert!(!Figure::counts([1u8, 2]).matches(&Figure::counts([1u8]), 0.0));
    }
}
