//! A whole stress test of a correct C++ Dijkstra. The peers need a generator and a brute force too.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::measure::{SLOWTWIN, output};
use crate::{Baseline, Job, Size};

const SHELL_LOOP: &str = "\
for seed in $(seq $1); do
  ./generator $seed > in && ./dijkstra < in > actual && ./floyd < in > expected || exit 1
  diff -w actual expected || exit 1
done
echo $seed";

const BY_SHELL: Baseline = Baseline::new("shell loop", |size| {
    output(in_folder("bash").args(["-c", SHELL_LOOP, "bash", &cases(size)]), "")
})
.needing("c++");

const BY_STRESSED: Baseline = Baseline::new("`stressed`", |size| {
    let flags = ["-s", "./generator", "-c", "./floyd", "--no-progress", "-n", &cases(size)];
    let said = output(in_folder("stressed").args(flags).arg("./dijkstra"), "");
    assert!(said.contains("Tests passed"), "{said}");
    cases(size)
})
.needing("stressed");

pub(crate) const JOBS: &[Job] = &[
    Job {
        name: "`stress`, 2000 cases",
        tenfold: Some("20000"),
        ours,
        baseline: BY_SHELL,
        target: 6.0,
    },
    Job { name: "`stress`, 2000 cases", tenfold: None, ours, baseline: BY_STRESSED, target: 2.0 },
];

fn cases(size: Size) -> String {
    size.pick(2000, 20_000).to_string()
}

fn ours(size: Size) -> String {
    let words = ["stress", "shortest-path", "--format", "json", "--cases", &cases(size)];
    let said = output(in_folder(SLOWTWIN).args(words).args(["--", "./dijkstra"]), "");
    serde_json::from_str::<serde_json::Value>(&said).unwrap()["results"][0]["cases"].to_string()
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers")
}

fn in_folder(program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder()).stderr(Stdio::null());
    command
}

/// Compiles the three programs, outside any measurement.
pub(crate) fn prepare() {
    std::fs::create_dir_all(folder()).unwrap();
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers/programs");
    for name in ["generator", "floyd", "dijkstra"] {
        let source = sources.join(name).with_extension("cpp");
        output(in_folder("c++").args(["-O2", "-o", name]).arg(source), "");
    }
}
