//! What the program tells its caller: its two output streams, and its exit status.

use std::{
    io::{self, IsTerminal, Write},
    process::ExitCode,
    time::Duration,
};

use clap::ValueEnum;

use super::terminal;
use crate::{
    api::AnswerLayout,
    domain::{Code, Refusal},
    http::Problem,
    table::{NextPage, Sheet},
};

/// How often progress is shown. Work that ends sooner shows none.
pub const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// The exit status when the caller is at fault.
pub const REFUSED: u8 = 2;

/// How an answer is printed.
#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum OutputFormat {
    /// What the server sends, indented on a terminal
    #[default]
    Json,
    /// A table with a header row, for a spreadsheet
    Csv,
    /// Aligned columns for people, with a grid rounded, and shaded on a terminal
    Table,
}

impl OutputFormat {
    /// Prints an answer, which is given as JSON, to standard output.
    pub fn print_answer(self, json: &[u8], layout: AnswerLayout) -> io::Result<()> {
        match self {
            Self::Json if io::stdout().is_terminal() => {
                print(&terminal::indent(json)).and_then(|()| print(b"\n"))
            }
            Self::Json => print(json).and_then(|()| print(b"\n")),
            Self::Csv => print(&Sheet::of(json, layout).to_csv()).map(|()| {
                if let Some(NextPage { offset, .. }) = NextPage::after(json, layout) {
                    print_error(&format!("More follow. For the next page, add `--offset {offset}`."));
                }
            }),
            Self::Table => print(Sheet::of(json, layout).to_text(terminal::has_colour()).as_bytes()),
        }
    }

    /// Prints a refusal to standard error, and returns the exit status for it.
    pub fn refuse(self, refusal: Refusal) -> io::Result<ExitCode> {
        let status = if refusal.code == Code::Internal { ExitCode::FAILURE } else { REFUSED.into() };
        print_error(&match self {
            _ if io::stderr().is_terminal() => format!("error: {refusal}"),
            Self::Json | Self::Csv => serde_json::to_string(&Problem::from(refusal))?,
            Self::Table => refusal.detail,
        });
        Ok(status)
    }
}

/// Follows a refusal with a `command` to try instead, if a person is reading.
pub fn suggest(command: &str) {
    if io::stderr().is_terminal() {
        print_error("Try:");
        print_error(&format!("  {command}"));
    }
}

/// Writes to standard output. It is not an error if the reader, such as `head`, closes the pipe early.
pub fn print(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

/// Writes a line to standard error. It may quote a caller's text, which must not steer a terminal.
pub fn print_error(line: &str) {
    let line = if io::stderr().is_terminal() { &terminal::printable(line) } else { line };
    // `eprintln!` would panic on a closed pipe, and there is nowhere else to report that.
    writeln!(io::stderr(), "{line}").ok();
}
