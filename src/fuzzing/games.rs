//! The parsers of the `game` commands.

use crate::claims::games::{BFile, parse_game, parse_set};
use crate::report::census::CensusReport;
use crate::report::{Document, json};
use crate::solvers::games::heaps::{Method, MoveSet};

/// The bytes as a GAME and as a set file. What is accepted can be solved, and is written so that it
/// reads the same again.
pub fn notation(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(game) = parse_game(&text) {
        assert_eq!(parse_game(&game.to_string()).as_ref(), Ok(&game));
        let (values, cold) = (game.nim_values(99).unwrap(), game.cold(99).unwrap());
        assert!(cold.iter().eq((0..100).filter(|&heap| values[heap as usize] == 0)));
    }
    if let Ok(set) = parse_set(&text) {
        assert_eq!(parse_set(&set.to_string()), Ok(set));
    }
}

/// The bytes as a b-file, compared with both kinds of table.
pub(super) fn b_file(bytes: &[u8]) {
    let Ok(file) = BFile::parse(&String::from_utf8_lossy(bytes)) else { return };
    let values = file.compare_values(&MoveSet::SQUARES.nim_values(99, Method::Auto).unwrap());
    let cold = file.compare_cold(&MoveSet::SQUARES.cold(99, Method::Auto).unwrap());
    for comparison in [values, cold] {
        assert!(comparison.agreed + u64::from(comparison.difference.is_some()) <= comparison.terms);
    }
}

/// The bytes as a shard of a census.
pub(super) fn census_shard(bytes: &[u8]) {
    if let Ok(shard) = json::open::<CensusReport>(&String::from_utf8_lossy(bytes), "a shard") {
        let _ = (shard.junit(), CensusReport::merge(vec![(String::new(), shard)]));
    }
}

#[test]
fn runs_of_awkward_tokens_are_survived() {
    let tokens = [
        "0",
        "1",
        "4",
        "7",
        ".",
        ",",
        " ",
        "\n",
        "\r",
        "#",
        "-",
        "{",
        "é",
        "e",
        "^",
        "9223372036854775807",
        "-9223372036854775808",
        "18446744073709551615",
    ];
    for number in 0..tokens.len().pow(4) {
        let token = |place| tokens[number / tokens.len().pow(place) % tokens.len()];
        let text: String = (0..4).map(token).collect();
        notation(text.as_bytes());
        b_file(text.as_bytes());
    }
}
