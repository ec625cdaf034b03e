//! What the text, the drawing and the comparison show.

use serde_json::json;

use super::run::{Saved, example, run};

fn text(path: &str, flags: &[&str]) -> String {
    let ran = run(path, flags);
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    ran.stdout
}

fn first_column(table: &str) -> Vec<&str> {
    let rows = table.lines().skip(1).take_while(|line| !line.is_empty());
    rows.map(|line| line.split("  ").next().unwrap()).collect()
}

#[test]
fn a_range_holds_only_neighbours_with_the_same_result() {
    let table = text(&example("stones-doubling-30"), &[]);
    assert_eq!(first_column(&table), ["n=0", "n=1", "n=2", "n=3..4", "n=5..6", "n=7..30"]);

    let rules = "start = { a = '0..1', b = [1, 2, 2, '4..5'], c = 0 }\nmoves = ['a = a']";
    let rows = ["a=0 b=1..2 c=0", "a=0 b=4..5 c=0", "a=1 b=1..2 c=0", "a=1 b=4..5 c=0"];
    assert_eq!(first_column(&text(Saved::new(rules).path(), &[])), rows);

    let corner = "start = { a = '0..1', b = 'a..1' }\nmoves = ['a = a']";
    assert_eq!(first_column(&text(Saved::new(corner).path(), &[])), ["a=0 b=0..1", "a=1 b=1"]);
}

#[test]
fn a_strategy_shows_a_repeated_position_once() {
    let rules = "start = { n = 9 }\nmoves = ['n = n - k for k in 1..min(n, 2)']";
    let shown = text(Saved::new(rules).path(), &["--strategy"]);
    let tree = "\
From n=9 the second player wins.
  first: n = n - k (k=1) -> n=8
    second: n = n - k (k=2) -> n=6
      first: n = n - k (k=1) -> n=5
        second: n = n - k (k=2) -> n=3
          first: n = n - k (k=1) -> n=2
            second: n = n - k (k=2) -> n=0, second wins
          first: n = n - k (k=2) -> n=1
            second: n = n - k (k=1) -> n=0, second wins
      first: n = n - k (k=2) -> n=4
        second: n = n - k (k=1) -> n=3, as above
  first: n = n - k (k=2) -> n=7
    second: n = n - k (k=1) -> n=6, as above
";
    assert!(shown.contains(tree), "{shown}");
}

#[test]
fn a_deep_strategy_stays_narrow() {
    let rules = "start = { n = 5000 }\nmoves = ['n = n - 1 if n > 0']";
    let shown = text(Saved::new(rules).path(), &["--strategy"]);
    assert!(shown.contains("[ply 5000] second: n = n - 1 -> n=0, second wins"));
    assert!(shown.lines().all(|line| line.len() < 120));
}

#[test]
fn dot_draws_every_move_or_only_the_solution() {
    let count = |dot: &str, what: &str| dot.matches(what).count();
    let graph = text(&example("stones"), &["--dot"]);
    assert_eq!((count(&graph, "fillcolor"), count(&graph, " -> ")), (31, 30 + 28 + 27));
    assert!(graph.contains("s7 [label=\"n=7\\nlose, plies: 4\""), "{graph}");

    let proof = text(&example("stones"), &["--dot", "--strategy", "--select", "lose:1"]);
    assert_eq!(
        (count(&proof, "fillcolor"), count(&proof, " -> "), count(&proof, "penwidth")),
        (3, 2, 1)
    );

    let route = text(&example("digits"), &["--dot", "--strategy"]);
    assert_eq!((count(&route, " -> "), count(&route, "goal")), (35, 1));
}

#[test]
fn two_games_are_compared_inside_the_box_of_the_first() {
    let one = Saved::new("start = { a = '0..9', b = 0 }\nmoves = ['a = a - 1']\nwithin = 'a >= 0'");
    let more = "start = { b = 0, a = '0..20' }\nmoves = ['a = a - 1', 'a = a - 3', 'a = a - 10']";
    let more = Saved::new(format!("{more}\nwithin = 'a >= 0'"));
    assert!(text(one.path(), &["--compare", more.path()]).contains("equal inside this box"));

    let ran = run(more.path(), &["--compare", one.path(), "--format", "json"]);
    assert_eq!(ran.code, Some(1));
    let document: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    let results = json!([{"outcome": "win", "plies": 1}, {"outcome": "lose", "plies": 10}]);
    assert_eq!(
        document["first_difference"],
        json!({"state": {"a": 10, "b": 0}, "results": results})
    );
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let clean = "start = { куча = \"0..9\" }\nmoves = [\"куча = куча - k for k in 1..2\"]\n\
                 within = \"куча >= 0\"\nlast_mover_loses = \"true\"\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        clean.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{clean}").into_bytes(),
        clean.replace(' ', "\t").into_bytes(),
        clean.replace(' ', "\u{a0}").into_bytes(),
        clean.replace('\n', "  # note\n\n").into_bytes(),
        clean
            .replace("start", "Start")
            .replace("for", "FOR")
            .replace("\"true\"", "true")
            .into_bytes(),
        clean.replace("{ куча", "{ \"куча\"").into_bytes(),
        clean
            .replace("[\"", "['''\r\n")
            .replace(" for", "\r\n for")
            .replace("\"]", "''']")
            .into_bytes(),
        clean.replace("\"куча >", "\"\\u043aуча >").into_bytes(),
        format!("format = 1\n{clean}").into_bytes(),
        clean.replace("\"true\"", "“true”").replace('\n', "\r").into_bytes(),
        format!("```toml\n{clean}```").into_bytes(),
        utf16,
    ];
    let expected = text(Saved::new(clean).path(), &["--strategy"]);
    assert!(expected.contains("From куча=4 the second player wins."), "{expected}");
    for variant in variants {
        assert_eq!(text(Saved::new(variant).path(), &["--strategy"]), expected);
    }
}
