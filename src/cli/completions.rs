//! `slowtwin completions`.

use clap::builder::PossibleValuesParser;
use clap_complete::Shell;

use super::{Error, Exit, output};
use crate::problems;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  slowtwin completions bash > ~/.local/share/bash-completion/completions/slowtwin
  slowtwin completions fish > ~/.config/fish/completions/slowtwin.fish")]
pub(super) struct Args {
    /// The shell to write the script for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn run(args: Args, command: clap::Command) -> Result<Exit, Error> {
    // Problem names are free text to the parser, which leaves the suggestions to us.
    let with_names = |arg: clap::Arg| match arg.get_id().as_str() {
        "problem" | "problems" => {
            arg.value_parser(PossibleValuesParser::new(problems::all().map(|entry| entry.id())))
        }
        _ => arg,
    };
    let mut command = command.mut_subcommands(|command| command.mut_args(with_names));
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "slowtwin", &mut script);
    output::print(&String::from_utf8_lossy(&script))?;
    Ok(Exit::Holds)
}
