//! The `knightwalk` program.

fn main() -> std::process::ExitCode {
    knightwalk::run()
}
