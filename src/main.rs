//! The `gridcheck` command.

fn main() -> std::process::ExitCode {
    gridcheck::internal::run_command_line()
}
