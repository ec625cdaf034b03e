//! Whether a program's output is the expected one, and if not, where it first differs.

use crate::text::quoted;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Comparison {
    /// White space and letter case do not matter.
    Tokens,
    /// As tokens, and numbers may be off by this much, absolutely or relatively.
    Tolerance(f64),
    /// Byte for byte, but for one line break at the end.
    Exact,
}

impl Comparison {
    /// `expected` comes without its last line break.
    pub(super) fn check(self, expected: &str, output: &str) -> Result<(), String> {
        match self {
            Self::Exact => {
                let output = output.strip_suffix('\n').unwrap_or(output);
                first_difference("line", expected.split('\n'), output.split('\n'), str::eq)
            }
            Self::Tokens => first_difference("token", tokens(expected), tokens(output), same_word),
            Self::Tolerance(tolerance) => {
                let same = |a: &str, b: &str| same_word(a, b) || is_close(a, b, tolerance);
                first_difference("token", tokens(expected), tokens(output), same)
            }
        }
    }
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').split_whitespace()
}

fn same_word(a: &str, b: &str) -> bool {
    a == b || a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

fn is_close(expected: &str, actual: &str, tolerance: f64) -> bool {
    let finite = |token: &str| token.parse::<f64>().ok().filter(|number| number.is_finite());
    // The slack keeps a difference of exactly the tolerance from failing by its rounding.
    let within = |(a, b): (f64, f64)| (a - b).abs() <= tolerance * a.abs().max(1.0) * (1.0 + 1e-9);
    finite(expected).zip(finite(actual)).is_some_and(within)
}

fn first_difference<'a>(
    unit: &str,
    mut expected: impl Iterator<Item = &'a str>,
    mut actual: impl Iterator<Item = &'a str>,
    same: impl Fn(&str, &str) -> bool,
) -> Result<(), String> {
    for place in 1u64.. {
        return Err(match (expected.next(), actual.next()) {
            (None, None) => break,
            (Some(due), Some(got)) if same(due, got) => continue,
            (Some(due), Some(got)) => {
                format!(
                    "{unit} {place} is {}, not {}{}",
                    quoted(got),
                    quoted(due),
                    where_in(due, got)
                )
            }
            (Some(due), None) => {
                format!("the output ends before {unit} {place}, which is {}", quoted(due))
            }
            (None, Some(got)) => format!("{unit} {place}, {}, is one too many", quoted(got)),
        });
    }
    Ok(())
}

/// Long words look the same when cut for a message.
fn where_in(expected: &str, actual: &str) -> String {
    match expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b).count() {
        0..20 => String::new(),
        shared => format!(", from character {} on", shared + 1),
    }
}

#[cfg(test)]
mod tests {
    use super::Comparison::{Exact, Tokens, Tolerance};

    #[test]
    fn tokens_forgive_white_space_and_case_but_nothing_else() {
        assert_eq!(Tokens.check("yes\nДа 1", "YES  \r\nда\t1 \r\n\r\n"), Ok(()));
        assert_eq!(Tokens.check("1 2", "1 02").unwrap_err(), "token 2 is `02`, not `2`");
        assert_eq!(
            Tokens.check("1", "").unwrap_err(),
            "the output ends before token 1, which is `1`"
        );
        assert_eq!(Tokens.check("1", "1 1").unwrap_err(), "token 2, `1`, is one too many");
        let [long, other] = ["L", "W"].map(|end| "W".repeat(70) + end);
        assert!(Tokens.check(&long, &other).unwrap_err().ends_with("from character 71 on"));
    }

    #[test]
    fn exact_forgives_only_the_last_line_break() {
        assert_eq!([Exact.check("a b", "a b\n"), Exact.check("a b", "a b")], [Ok(()), Ok(())]);
        for output in ["a b\r\n", "a b \n", "A b\n", "a b\n\n"] {
            assert!(Exact.check("a b", output).is_err(), "{output:?}");
        }
    }

    #[test]
    fn tolerance_is_absolute_or_relative() {
        let passes = |expected, output| Tolerance(1e-3).check(expected, output).is_ok();
        assert!(passes("0.5", "0.501") && passes("2000", "2.001e3") && passes("no 0", "No -0.0"));
        assert!(!passes("0.5", "0.502") && !passes("2000", "2003"));
        assert!(!passes("1", "nan") && !passes("inf", "1e308"));
    }
}
