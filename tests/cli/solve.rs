//! `solve`.

use std::process::Stdio;

use crate::support::{Folder, Ran};

fn solve(words: &str, input: impl Into<Vec<u8>>) -> Ran {
    Folder::new().run_on(&format!("solve {words}"), input)
}

#[test]
fn both_twins_give_the_known_answers() {
    for (problem, input, answer) in [
        ("knight", "8 8 1 1 8 8", "6\n"),
        ("knight", "3 3 1 1 2 2", "-1\n"),
        ("digits", "1111 9999", "35\n"),
        ("alternating", "3 3 1 3  1 2 0  2 2 1  2 3 0", "3\n"),
        ("shortest-path", "2 0 2 2", "0\n"),
        ("mod13", "3 3  1 2 1  2 2 2  2 3 12", "yes\n"),
        ("mod13", "1 0", "yes\n"),
        ("mod13-cheapest", "3 3  1 2 1  2 2 2  2 3 12", "15\n"),
    ] {
        assert_eq!(solve(problem, input).exits(0).stdout, answer);
        assert_eq!(solve(&format!("{problem} --oracle"), input).exits(0).stdout, answer);
    }
}

#[test]
fn explain_adds_the_route() {
    assert_eq!(solve("knight --explain", "2 5 1 1 1 5").stdout, "2\n1 1\n2 3\n1 5\n");
    assert_eq!(solve("digits --explain", "12 31").stdout, "2\n12\n21\n31\n");
    solve("mod13 --explain", "3 3 1 2 1 2 2 2 2 3 12").prints("2 -> 2 by edge 2, weight 2\n");
    assert_eq!(solve("knight --format json", "8 8 1 1 8 8").json()["answer"], "6");
}

#[test]
fn files_read_as_people_save_them() {
    let utf16: Vec<u8> =
        "\u{feff}8 8\r\n1 1\r\n8 8".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [&b"\xef\xbb\xbf8\t8\r\n\r\n1 1 \r\n8 8"[..], &utf16] {
        assert_eq!(Folder::new().write("in", input).run("solve knight in").exits(0).stdout, "6\n");
    }
}

#[test]
fn bad_input_gets_line_and_cause() {
    for (words, input, message) in [
        ("knight", "", "line 1: the input ends before the number of rows"),
        ("knight", "8 8\n1 1\n8 8\n9", "line 4: `9` comes after the end"),
        ("knight", "1000000 1000000 1 1 1 1", "past the limit of 1 GiB"),
        ("knight --oracle", "100 100 1 1 2 2", "too big for the oracle"),
        ("digits", "1204 1234", "none of them zero"),
        ("digits", "12 123", "differ in length"),
        ("alternating", "2 1 1 2\n1 3 0", "line 2: the second vertex of edge 1 is `3`"),
        ("shortest-path", "2 1 1 2\n1 2 -4", "line 2: the weight of edge 1 is `-4`"),
        ("mod13", "2 10000000000", "line 1: the number of edges is `10000000000`"),
        ("mod13", "2 \x1b[2J", "`\\u{1b}[2J`"),
        ("knight missing.txt", "", "cannot read missing.txt"),
    ] {
        solve(words, input).refuses(message);
    }
}

#[test]
fn a_long_search_is_announced() {
    assert_eq!(
        solve("knight", "4000 4000 1 1 2 3").notes("warning: 16000000 states").stdout,
        "1\n"
    );
    assert_eq!(solve("knight", "3000 3000 1 1 2 3").stderr, "");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    let mut command = folder.command("gen knight --cases 1e12");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
