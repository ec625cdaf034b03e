//! Expressions and rules files: any text ends in an answer that the oracle shares, or in an error
//! that can be shown.

use crate::expr::{self, Error, Interval, Scope};
use crate::rules::{Game, Limits, Puzzle, Rules, Space, audit};

/// Reads the bytes as an expression, and evaluates it with the compiled code and literally.
///
/// # Panics
///
/// If the two differ, or the value lies outside the bounds that were predicted for it.
pub fn expression(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    if let Err(error) = evaluate(&text) {
        show(&error, &text);
    }
}

fn evaluate(text: &str) -> Result<(), Error> {
    let names = [("a", 7), ("b", 0), ("c", -3), ("x", i64::MAX), ("y", i64::MIN)];
    let scope = Scope::of(names.map(|(name, _)| name));
    let values = names.map(|(_, value)| value);
    let around = values.map(|it| Interval { lo: it.saturating_sub(4), hi: it.saturating_add(1) });
    let syntax = expr::parse(text, 0..text.len(), expr::expression)?;
    let value = if syntax.is_condition() {
        let condition = syntax.condition(&scope)?;
        let truth = condition.holds(&values);
        assert!(truth != Ok(true) || condition.may_hold(&around));
        truth.map(i64::from)
    } else {
        let number = syntax.number(&scope)?;
        number.eval(&values).inspect(|&value| assert!(number.bounds(&around).contains(value)))
    };
    assert_eq!(value.as_ref().ok().copied(), audit::literal_value(&syntax, &names));
    value.map(drop)
}

/// Reads the bytes as a rules file, solves it within small limits, and has every answer checked.
///
/// # Panics
///
/// If an oracle rejects an answer, a strategy or a route.
pub fn rules(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    if let Err(error) = explore(&text) {
        show(&error, &text);
    }
}

fn explore(text: &str) -> Result<(), Error> {
    let rules = Rules::read(text)?;
    let space = Space::new(&rules, Limits { states: Some(200), moves: 5000 })?;
    let starts = space.starts().rev().take(4);
    if rules.goal_span().is_some() {
        let puzzle = Puzzle::solve(space)?;
        audit::puzzle(&puzzle).expect("the distances are right");
        for start in starts.filter(|&start| puzzle.distance(start).is_some()) {
            audit::route(&puzzle, &puzzle.route(start)?).expect("the route is right");
        }
    } else {
        let game = Game::solve(space)?;
        audit::game(&game).expect("the labels are right");
        for start in starts {
            if let Some(strategy) = game.strategy(start) {
                audit::plan(&game, start, strategy.choices()).expect("the strategy is right");
                game.arrows(strategy.steps())?;
            }
        }
    }
    Ok(())
}

fn show(error: &Error, text: &str) {
    let shown = error.render("input", text);
    assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
}

#[cfg(test)]
mod tests {
    /// `text` with each character in turn deleted, or replaced by each of these.
    fn spoiled(text: &str, replacements: &str) -> Vec<String> {
        let pieces = || replacements.chars().map(String::from).chain([String::new()]);
        let at = |(at, old): (usize, char)| {
            pieces().map(move |new| [&text[..at], &new, &text[at + old.len_utf8()..]].concat())
        };
        text.char_indices().flat_map(at).collect()
    }

    #[test]
    fn survives_spoiled_expressions() {
        for text in ["min(a / c, -x % 5, y + 2^a) * abs(c)", "not c < b <= 1e3 or y / c == 2"] {
            for text in spoiled(text, "abcxy19+-*/%^<( я\u{1b}\n") {
                super::expression(text.as_bytes());
            }
        }
    }

    #[test]
    fn survives_spoiled_rules() {
        let game = "start={я='0..9'}\nmoves=['я=я-k for k in 1..2 if я>0']\nend='я<1'\nstuck='win'";
        let puzzle = "start={x='0..9'}\nmoves=['x=(x*3+1)%7 cost x']\ngoal='x==4'";
        for text in [game, puzzle].map(|text| spoiled(text, "09-'\"[я\u{9b}\n")).concat() {
            super::rules(text.as_bytes());
        }
    }
}
