//! The `slowtwin` program.

fn main() -> std::process::ExitCode {
    slowtwin::run_command_line()
}
