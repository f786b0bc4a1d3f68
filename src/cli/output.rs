//! What the program tells its caller: its two output streams, and its exit status.

use std::{
    io::{self, Write},
    process::ExitCode,
    time::Duration,
};

use clap::ValueEnum;

use crate::{
    domain::{Code, Refusal},
    http::Problem,
    table::Sheet,
};

/// How often progress is shown. Work that ends sooner shows none.
pub const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// The exit status when the caller is at fault.
pub const REFUSED: u8 = 2;

/// How an answer is printed.
#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum OutputFormat {
    /// What the server sends
    #[default]
    Json,
    /// A table with a header row, for a spreadsheet
    Csv,
    /// Aligned columns for people, with grids rounded and a refusal as a sentence
    Table,
}

impl OutputFormat {
    /// Prints an answer, which is given as JSON, to standard output.
    pub fn print_answer(self, json: &[u8]) -> io::Result<()> {
        match self {
            Self::Json => print(json).and_then(|()| print(b"\n")),
            Self::Csv => print(&Sheet::of(json).to_csv()),
            Self::Table => print(Sheet::of(json).to_string().as_bytes()),
        }
    }

    /// Prints a refusal to standard error, and returns the exit status for it.
    pub fn refuse(self, refusal: Refusal) -> io::Result<ExitCode> {
        let status = if refusal.code == Code::Internal { ExitCode::FAILURE } else { REFUSED.into() };
        print_error(&match self {
            Self::Json | Self::Csv => serde_json::to_string(&Problem::from(refusal))?,
            Self::Table => refusal.detail,
        });
        Ok(status)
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

/// Writes a line to standard error.
pub fn print_error(line: &str) {
    // `eprintln!` would panic on a closed pipe, and there is nowhere else to report that.
    writeln!(io::stderr(), "{line}").ok();
}
