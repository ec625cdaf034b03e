//! Random rules, each written once as text for the program and once as closures for the oracle, so
//! that not even the parser is shared.

use std::collections::BTreeMap;
use std::rc::Rc;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use slowtwin_oracles::puzzle::{Step, least_cost};
use slowtwin_oracles::{Outcome, Value, game_tree};

use super::run::{Saved, label, starts};

const SIDE: i64 = 6;

/// `a`, `b` and the counter `k`.
type Values = [i64; 3];

#[derive(Clone)]
struct Twin<T> {
    text: String,
    of: Rc<dyn Fn(Values) -> T>,
}

fn twin<T>(text: String, of: impl Fn(Values) -> T + 'static) -> Twin<T> {
    Twin { text, of: Rc::new(of) }
}

struct Dice(ChaCha8Rng);

impl Dice {
    fn below(&mut self, bound: u32) -> usize {
        (self.0.next_u32() % bound) as usize
    }

    /// Uses the first so many `names`.
    fn number(&mut self, names: u32, depth: u32) -> Twin<i64> {
        let constant = self.below(3) as i64 + 1;
        if depth == 0 {
            let slot = self.below(names + 1);
            return match slot < names as usize {
                true => twin(["a", "b", "k"][slot].to_owned(), move |values| values[slot]),
                false => twin(constant.to_string(), move |_| constant),
            };
        }
        let (x, y) = (self.number(names, depth - 1), self.number(names, 0));
        let (p, q) = (x.text, y.text);
        let (x, y) = (x.of, y.of);
        let floor = |n: i64, by: i64| (n as f64 / by as f64).floor() as i64;
        match self.below(8) {
            0 => twin(format!("({p} + {q})"), move |v| x(v) + y(v)),
            1 | 2 => twin(format!("({p} - {q})"), move |v| x(v) - y(v)),
            3 => twin(format!("({p} * {q} - 1)"), move |v| x(v) * y(v) - 1),
            4 => twin(format!("({p} / -{constant} + {q})"), move |v| floor(x(v), -constant) + y(v)),
            5 => twin(format!("(({p} - 2) % 5)"), move |v| (x(v) - 2).rem_euclid(5)),
            6 => twin(format!("min({p}, {q})"), move |v| x(v).min(y(v))),
            _ => twin(format!("abs({p} - {q})"), move |v| (x(v) - y(v)).abs()),
        }
    }

    fn condition(&mut self, names: u32) -> Twin<bool> {
        let (x, y) = (self.number(names, 1), self.number(names, 0));
        let (p, q) = (x.text, y.text);
        let (x, y) = (x.of, y.of);
        match self.below(4) {
            0 => twin(format!("{p} == {q}"), move |v| x(v) == y(v)),
            1 => twin(format!("1 < {p} <= {q}"), move |v| 1 < x(v) && x(v) <= y(v)),
            2 => twin(format!("not {p} < 5 or a == 0"), move |v| x(v) >= 5 || v[0] == 0),
            _ => twin(format!("{p} != {q} and b > 3"), move |v| x(v) != y(v) && v[1] > 3),
        }
    }

    fn rule(&mut self, has_cost: bool) -> Twin<Vec<Step<[i64; 2]>>> {
        let (a, b) = (self.number(3, 1), self.number(3, 2));
        let (last, guard, cost) = (self.number(2, 0), self.condition(3), self.number(3, 1));
        let sets_b = self.below(2) == 0;
        let mut text = format!("a = {}", a.text);
        if sets_b {
            text += &format!(", b = {}", b.text);
        }
        text += &format!(" for k in 1..{} if not ({})", last.text, guard.text);
        if has_cost {
            text += &format!(" cost abs({})", cost.text);
        }
        twin(text, move |values| {
            let tries = (1..=(last.of)(values)).map(|k| [values[0], values[1], k]);
            let steps = tries.filter(|&v| !(guard.of)(v)).map(|v| Step {
                to: [(a.of)(v), if sets_b { (b.of)(v) } else { v[1] }],
                cost: if has_cost { (cost.of)(v).unsigned_abs() } else { 1 },
            });
            steps.filter(|step| step.to.iter().all(|x| (0..=SIDE).contains(x))).collect()
        })
    }

    /// The `start`, `moves` and `within` of a file, and the moves that they allow.
    fn rules(&mut self, start: &str, has_costs: bool) -> Twin<Vec<Step<[i64; 2]>>> {
        let rules: Vec<_> = (0..=self.below(4)).map(|_| self.rule(has_costs)).collect();
        let moves: Vec<_> = rules.iter().map(|rule| &rule.text).collect();
        let within = format!("min(a, b) >= 0 and max(a, b) <= {SIDE}");
        let text = format!("start = {start}\nmoves = {moves:?}\nwithin = '{within}'\n");
        twin(text, move |values| rules.iter().flat_map(|rule| (rule.of)(values)).collect())
    }
}

fn position(start: &serde_json::Value) -> [i64; 2] {
    ["a", "b"].map(|name| start["state"][name].as_i64().unwrap())
}

#[test]
fn random_games_agree_with_the_game_tree() {
    let mut met = BTreeMap::new();
    for seed in 0..150 {
        let mut dice = Dice(ChaCha8Rng::seed_from_u64(seed));
        let rules = dice.rules("{ a = '0..6', b = '0..6' }", false);
        let (end, loses) = (dice.condition(2), dice.condition(2));
        let stuck = [Outcome::Lose, Outcome::Win, Outcome::Draw][dice.below(3)];
        let keys = format!("end = '{}'\nlast_mover_loses = '{}'", end.text, loses.text);
        let text = format!("{}{keys}\nstuck = '{stuck:?}'", rules.text);

        let moves = |&[a, b]: &[i64; 2]| match (end.of)([a, b, 0]) {
            true => Vec::new(),
            false => (rules.of)([a, b, 0]).into_iter().map(|step| step.to).collect(),
        };
        let at_end = |&[a, b]: &[i64; 2]| match ((end.of)([a, b, 0]), (loses.of)([a, b, 0])) {
            (true, true) => Outcome::Win,
            (true, false) => Outcome::Lose,
            (false, _) => stuck,
        };
        let starts = starts(Saved::new(&text).path(), &["--strategy"]);
        let positions: Vec<_> = starts.iter().map(position).collect();
        for (start, value) in
            starts.iter().zip(game_tree::values(&positions, moves, at_end).unwrap())
        {
            let expected = match value {
                Value::Win(plies) => format!("W{plies}"),
                Value::Lose(plies) => format!("L{plies}"),
                Value::Draw => "D".to_owned(),
            };
            assert_eq!(label(start), expected, "{start}\n{text}");
            *met.entry(expected).or_insert(0) += 1;
        }
    }
    for label in ["W0", "L0", "W1", "L1", "W2", "L2", "W3", "D"] {
        assert!(met.get(label) >= Some(&20), "too few {label}: {met:?}");
    }
}

#[test]
fn random_puzzles_agree_with_relaxation() {
    let (mut far, mut unreachable) = (0, 0);
    for seed in 0..160 {
        let mut dice = Dice(ChaCha8Rng::seed_from_u64(seed));
        // Few starts are searched forwards, and many backwards.
        let start =
            if seed % 4 < 2 { "{ a = '0..6', b = 5 }" } else { "{ a = '0..6', b = '0..6' }" };
        let (rules, goal) = (dice.rules(start, seed % 2 == 0), dice.condition(2));
        let text = format!("{}goal = '{}'", rules.text, goal.text);
        for start in starts(Saved::new(&text).path(), &["--strategy"]) {
            let moves = |&[a, b]: &[i64; 2]| (rules.of)([a, b, 0]);
            let least =
                least_cost(&position(&start), moves, |&[a, b]| (goal.of)([a, b, 0])).unwrap();
            assert_eq!(start["distance"].as_u64(), least, "{start}\n{text}");
            far += usize::from(start["route"].as_array().is_some_and(|route| route.len() >= 2));
            unreachable += usize::from(least.is_none());
        }
    }
    assert!(far >= 100 && unreachable >= 100, "{far} far, {unreachable} unreachable");
}
