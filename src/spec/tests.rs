use std::sync::OnceLock;

use super::{Sizes, Spec, SpecProblem};
use crate::harness::{TextProblem, input_text};
use crate::text::Reader;
use crate::{Check, Draw, Problem};

const SIZES: Sizes = Sizes { max_count: Sizes::DEFAULT_MAX_COUNT, full: false };

fn problem(spec: &Spec) -> SpecProblem<'_> {
    let oracle = &|_: &str| Ok("holds".to_owned());
    SpecProblem { spec, sizes: SIZES, oracle, generator: None, mistake: OnceLock::new() }
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

/// The shrunk input on which `fails` holds. Checks the law on the way: whatever is generated or
/// proposed reads back by the spec.
fn shrunk(source: &str, seed: u64, fails: impl Fn(&str) -> bool + Sync) -> String {
    let spec = Spec::parse(source).unwrap();
    let reader = problem(&spec);
    let run = Check::new(problem(&spec)).seed(seed).cases(2000).shrink_budget(3000).jobs(1).run(
        |sample| {
            let text = input_text(&reader, sample);
            let again =
                reader.read_whole(Reader::new(text.as_bytes())).unwrap_or_else(|e| panic!("{e}"));
            assert_eq!(again.block, sample.block);
            if fails(&text) { "fails" } else { "holds" }.to_owned()
        },
    );
    let failure =
        run.report.failure.unwrap_or_else(|| panic!("seed {seed} found nothing in {source}"));
    assert_eq!(failure.actual, "fails", "{failure}");
    failure.input.trim_end().replace('\n', " / ")
}

#[track_caller]
fn assert_shrinks(source: &str, fails: impl Fn(&[i64]) -> bool + Sync, smallest: &str) {
    for seed in 0..20 {
        assert_eq!(shrunk(source, seed, |text| fails(&numbers(text))), smallest, "seed {seed}");
    }
}

fn count_distinct(values: &[i64]) -> usize {
    values.iter().collect::<std::collections::HashSet<_>>().len()
}

/// The lists of an input that has a count, and then each list after its length.
fn lists(mut numbers: &[i64]) -> Vec<&[i64]> {
    let mut lists = Vec::new();
    while let Some((&length, rest)) = numbers.split_first() {
        lists.push(&rest[..length as usize]);
        numbers = &rest[length as usize..];
    }
    lists
}

const LIST: &str = "n = 0..100\na = ints(n, -10^9..10^9)";
const LISTS: &str = "t = 0..100\nrepeat t:\n n = 0..100\n a = ints(n, -10^9..10^9)";
const PAIR: &str = "a = 1..10^9, b = 1..10^9";

// The tasks of github.com/jlink/shrinking-challenge.

#[test]
fn challenges_on_one_list() {
    assert_shrinks(LIST, |v| !v[1..].iter().eq(v[1..].iter().rev()), "2 / 0 1");
    assert_shrinks(LIST, |v| count_distinct(&v[1..]) >= 3, "3 / 0 1 2");
    assert_shrinks(
        "n = 1..100\na = ints(n, 0..1000)",
        |v| v[1..].iter().any(|&x| x >= 900),
        "1 / 900",
    );
    let deletion = |v: &[i64]| {
        let (&index, list) = v[1..].split_last().unwrap();
        list.iter().filter(|&&x| x == list[index as usize]).count() > 1
    };
    assert_shrinks("n = 1..100\na = ints(n, -10^9..10^9)\ni = 0..n - 1", deletion, "2 / 0 0 / 0");
    let coupling = |v: &[i64]| {
        (0..v[0]).any(|i| v[1 + i as usize] != i && v[1 + v[1 + i as usize] as usize] == i)
    };
    assert_shrinks("n = 1..100\na = ints(n, 0..n - 1)", coupling, "2 / 1 0");
}

#[test]
fn challenges_on_differences() {
    assert_shrinks(PAIR, |v| v[0] >= 10 && v[0] == v[1], "10 10");
    assert_shrinks(PAIR, |v| v[0] >= 10 && (1..=4).contains(&v[0].abs_diff(v[1])), "10 6");
    assert_shrinks(PAIR, |v| v[0] >= 10 && v[0].abs_diff(v[1]) == 1, "10 9");
}

#[test]
fn challenges_on_several_lists() {
    assert_shrinks(LISTS, |v| lists(&v[1..]).concat().len() > 10, "1 / 11 / 0 0 0 0 0 0 0 0 0 0 0");
    assert_shrinks(
        &LISTS.replace("-10^9", "0"),
        |v| count_distinct(&lists(&v[1..]).concat()) >= 5,
        "1 / 5 / 0 1 2 3 4",
    );
    let sum = |list: &[i64]| list.iter().sum::<i64>() as i16;
    let bound5 =
        |v: &[i64]| lists(v).iter().all(|list| sum(list) < 256) && sum(&lists(v).concat()) >= 1280;
    let five = "repeat 5:\n n = 0..10\n a = ints(n, -32768..32767)";
    for seed in 0..20 {
        let input = shrunk(five, seed, |text| bound5(&numbers(text))).replace('/', "");
        assert_eq!(lists(&numbers(&input)).concat(), [-1, -32768], "seed {seed}");
    }
}

#[test]
fn shapes_stay_true_while_they_shrink() {
    let degree_three =
        |v: &[i64]| (1..=v[0]).any(|x| v[1..].iter().filter(|&&end| end == x).count() >= 3);
    assert_shrinks("n = 1..1e5\ntree(n): u, v", degree_three, "4 / 1 2 / 1 3 / 1 4");
    let has_cycle = |v: &[i64]| v[1] >= v[0];
    assert_shrinks(
        "n = 1..99, m = 0..99\ngraph(n, m, simple, connected): u, v",
        has_cycle,
        "3 3 / 1 2 / 1 3 / 2 3",
    );
    assert_shrinks(
        "n = 1..99\np = perm(n)",
        |v| v[1..].windows(3).any(|w| w[0] > w[1] && w[1] > w[2]),
        "3 / 3 2 1",
    );
    let grid = "r = 1..99, c = 1..99\nrepeat r: chars(c, \".#\")";
    let has_wall_below_wall = |text: &str| {
        let rows: Vec<_> = text.lines().skip(1).collect();
        rows.windows(2)
            .any(|pair| pair[0].chars().zip(pair[1].chars()).any(|cells| cells == ('#', '#')))
    };
    assert_eq!(shrunk(grid, 0, has_wall_below_wall), "2 1 / # / #");
}

#[test]
fn whatever_a_spec_generates_or_shrinks_to_it_validates() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/specs");
    let examples = std::fs::read_dir(folder)
        .unwrap()
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    let options = ["directed", "simple", "connected", "acyclic"];
    let graphs = (0..16).map(|chosen| {
        let chosen: String = (0..4)
            .filter(|bit| chosen >> bit & 1 == 1)
            .map(|bit| format!(", {}", options[bit]))
            .collect();
        format!("n = 1..9, m = 0..40\ngraph(n, m{chosen}): u, v, w = 1..3")
    });
    let others = [
        "n = 1..9\ntree(n, base = 0): u, v\nrequire u < v",
        "n = 1..9, m = 1..9\nrepeat m: u = 1..n, v = 1..n, require u != v",
        "n = 0..9\nints(2 * n, 1..18, distinct)\nints(n, -2^62..2^62, sorted, distinct)\nx = 1..999\nrequire x % 7 == n",
    ];
    for source in examples.chain(graphs).chain(others.map(str::to_owned)) {
        for seed in 0..4 {
            // An arbitrary fault, which sends the passes down all their paths.
            shrunk(&source, seed, |text| {
                text.len() > 14 && crate::harness::hash_bytes(text.as_bytes()).is_multiple_of(3)
            });
        }
    }
}

#[test]
fn sizes_are_capped_and_other_values_are_not() {
    let spec =
        Spec::parse("n = 1..1e5, k = 20..1e5, few = 1..3, x = 0..10^9\nints(n + k + few, 1..2)")
            .unwrap();
    assert_eq!(spec.capped_names(12), ["n", "k"]);
    let problem = problem(&spec);
    let firsts = (0..300).map(|case| {
        numbers(&input_text(&problem, &problem.generate(&mut Draw::seeded(0, "", case))))
    });
    let greatest = firsts.fold([0; 4], |most, v| std::array::from_fn(|at| v[at].max(most[at])));
    assert_eq!(greatest, [12, 20, 3, 1_000_000_000]);
}

fn generated(source: &str, sizes: Sizes, cases: u64) -> Vec<String> {
    let spec = Spec::parse(source).unwrap();
    let problem = SpecProblem { sizes, ..problem(&spec) };
    let text = |case| input_text(&problem, &problem.generate(&mut Draw::seeded(0, "", case)));
    (0..cases).map(text).collect()
}

#[test]
fn full_tests_have_one_huge_case_or_many_tiny_ones_and_share_the_cap() {
    let source = "t = 1..1e5\nrepeat t:\n n = 1..1e5\n ints(n, 1..9)";
    let tests = generated(source, Sizes { max_count: 2000, full: true }, 12);
    let lengths =
        |text: &String| lists(&numbers(text)[1..]).iter().map(|list| list.len()).collect();
    let tests: Vec<Vec<usize>> = tests.iter().map(lengths).collect();
    assert!(tests.iter().all(|lengths| lengths.iter().sum::<usize>() <= 2000));
    assert!(tests.contains(&vec![2000]) && tests.contains(&vec![1; 2000]));
}

#[test]
fn a_pattern_often_occurs_in_its_text() {
    let inputs = generated("chars(10, \"a-z\")\nchars(3, \"a-z\")", SIZES, 1000);
    let hits = inputs.iter().filter(|input| input[..10].contains(input[10..].trim())).count();
    assert!(hits > 100, "{hits}");
}

#[test]
fn a_mistake_in_a_spec_has_its_place_and_cause() {
    let deep: String = (0..20).map(|depth| " ".repeat(depth) + "repeat 1:\n").collect();
    for (source, place, cause) in [
        ("", "", "describes no input"),
        ("n = 1..m", "m", "unknown name `m`"),
        ("n = 5", "", "expected `..`"),
        ("n = 1..5 m = 1..5", "m", "expected `,` or the end"),
        ("n = 5..1", "5..1", "the range is empty"),
        ("n = 1..2^64", "2^64", "overflows"),
        ("n = 1..5, n = 1..5", "n", "used twice"),
        ("n = 1..5\n  m = 1..5", "m = 1..5", "indentation"),
        ("repaet 3: x = 1..2", "3", "expected `=`"),
        ("repeat 3:\nx = 1..2", "repeat 3:", "nothing is repeated"),
        ("repeat 1e18: x = 1..2", "repeat 1e18:", "more than 10000000"),
        ("a = int(3, 1..2)", "int", "unknown form"),
        ("a = ints(3, 1..2, distinct)", "1..2", "the range has 2"),
        ("a = ints(3, 1..9, unique)", "unique", "unknown option"),
        ("graph(3, 4, simple): u, v", "graph(3, 4, simple): u, v", "at most 3"),
        ("graph(5, 2, connected): u, v", "graph(5, 2, connected): u, v", "needs 4"),
        ("x = 1..5\nrequire x > 5", "x > 5", "nothing satisfies"),
        ("s = chars(3, \"z-a\")", "\"z-a\"", "is empty"),
        ("\"open", "\"open", "not closed"),
        ("format = 2\nwhatever", "2", "newer"),
        (&deep, "repeat 1:", "nested more than 16"),
    ] {
        let error = Spec::parse(source).unwrap_err();
        assert!(error.cause().contains(cause), "{source}: {error}");
        assert_eq!(&source[error.span()], place, "{source}");
    }
}

#[test]
fn an_input_that_breaks_the_spec_is_refused_at_its_line() {
    let tree = "n = 1..9\ntree(n): u, v";
    let dag = "m = 1..9\ngraph(9, m, directed, acyclic): u, v";
    for (source, input, error) in [
        (PAIR, "1\n2", "line 1: the line ends before `b`"),
        (PAIR, "1 2 3", "line 1: `3` is one token too many"),
        (PAIR, "\n1 0", "line 2: `b` is `0`; it must be from 1 to"),
        (tree, "4\n1 2\n2 1\n3 4", "line 3: this edge repeats"),
        (tree, "5\n1 2\n2 3\n3 1\n4 5", "line 4: this edge closes a cycle"),
        (tree, "2\n1 1", "line 2: this edge is a loop"),
        (dag, "4\n1 2\n2 3\n3 2\n3 4", "line 4: this edge closes a cycle"),
        ("graph(3, 2, connected): u, v", "1 2\n2 1", "line 2: the edges up to here leave"),
        ("p = perm(3)", "1 3 3", "line 1: `p` holds 3 twice"),
        ("a = ints(2, 1..9, sorted)", "2 1", "line 1: `a` falls from 2 to 1"),
        ("s = chars(2, \"a-c\")", "ad", "line 1: `s` holds `d`"),
        ("s = chars(2, \"a-c\")", "abc", "line 1: `s` has 3 characters"),
        ("op = one_of(\"add\", \"del\")", "mul", "line 1: `op` is `mul`"),
        (
            "repeat 2: u = 1..9, v = 1..9\nrequire u != v",
            "1 2\n3 3",
            "line 2: `require u != v` does not hold for u = 3",
        ),
        ("n = 1..1e18\nints(n, 1..2)", "100000000000", "line 1: `n` makes more than"),
    ] {
        let spec = Spec::parse(source).unwrap();
        let found =
            problem(&spec).read_whole(Reader::new(input.as_bytes())).unwrap_err().to_string();
        assert!(found.starts_with(error), "{source}: {found}");
    }
}
