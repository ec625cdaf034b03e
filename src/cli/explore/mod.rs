//! `slowtwin explore`.

use super::{Error, Exit};

#[derive(Debug, clap::Args)]
pub(super) struct Args {}

pub(super) fn run(Args {}: Args) -> Result<Exit, Error> {
    Err(Error::usage("this build has no `explore` command"))
}
