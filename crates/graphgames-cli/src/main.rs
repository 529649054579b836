//! The `graphgames` command.

fn main() -> std::process::ExitCode {
    graphgames_cli::run(std::env::args_os()).into()
}
