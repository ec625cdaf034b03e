//! `slowtwin merge`.

use std::path::PathBuf;

use serde::de::DeserializeOwned;

use super::flags::FormatFlag;
use super::{Error, Exit, files, output};
use crate::report::census::CensusReport;
use crate::report::{Runs, json};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
The output and the exit code are those of the same run without --shard.

Example:
  slowtwin verify --shard 1/2 --format json > 1.json
  slowtwin verify --shard 2/2 --format json > 2.json
  slowtwin merge 1.json 2.json --format junit")]
pub(super) struct Args {
    /// Every shard of one `verify`, `stress` or `game census` run, in any order
    #[arg(value_name = "SHARD.json", required = true)]
    shards: Vec<PathBuf>,

    #[command(flatten)]
    output: FormatFlag,
}

pub(super) fn run(args: Args) -> Result<Exit, Error> {
    let read =
        |path: &PathBuf| Ok((files::name(path), files::read(path, files::STORED_FILE_BYTES)?));
    let texts = args.shards.iter().map(read).collect::<Result<Vec<_>, Error>>()?;
    if texts.iter().any(|(_, text)| json::open::<CensusReport>(text, "a census").is_ok()) {
        let whole = CensusReport::merge(open_all(texts)?).map_err(Error::usage)?;
        return output::present(&whole, args.output.format);
    }
    let whole = Runs::merge(open_all(texts)?).map_err(Error::usage)?;
    output::present(&whole, args.output.format)
}

/// Each document with its file's name.
fn open_all<T: DeserializeOwned>(texts: Vec<(String, String)>) -> Result<Vec<(String, T)>, Error> {
    let open = |(name, text): (String, String)| match json::open(&text, "a shard of this run") {
        Ok(document) => Ok((name, document)),
        Err(cause) => Err(Error::usage(format!("{name}: {cause}"))),
    };
    texts.into_iter().map(open).collect()
}
