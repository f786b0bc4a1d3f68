//! `--from FILE` and ranges: answers a table of any length, on every worker and in bounded memory.
//!
//! One thread reads the rows into a [`RowQueue`]. Each worker takes a chunk of them, answers it, and hands
//! the text to [`OrderedOutput`]. The main thread only flushes that output and shows the progress. So it
//! can end the program as soon as the output is closed, even during a long solve or a wait for input.

mod aligned;
mod ordered;
mod queue;
mod run;
mod solver;

use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Args;

use self::run::Tally;
use super::output::{OutputFormat, REFUSED, print_error};
use crate::{
    api::{Endpoint, params::Params},
    domain::Refusal,
    engine::Limits,
    http::write_problem,
    table::{self, CHECK, Comparison, TOLERANCE, Table, TableFormat, Template},
};

/// The size of each read from the file.
const BLOCK_BYTES: usize = 64 * 1024;

/// The flags that make a table of a question.
#[derive(Args)]
pub struct TableFlags {
    /// Answer each row of a CSV, JSON Lines or JSON file, or of standard input if it is `-`
    ///
    /// A column named for a parameter gives it, and any other column is carried through. Other flags hold
    /// for every row. The table is printed with the answers beside the rows. Ranges make a table with no
    /// file: `--n 1..25`, `--k 0..100..10`, `--piece 'knight|king'`.
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    #[arg(long, value_name = "COLUMN", help = CHECK.help())]
    check: Option<String>,

    #[arg(long, value_name = "NUMBER", help = TOLERANCE.help())]
    tolerance: Option<String>,
}

impl TableFlags {
    /// Whether these flags, or a range among the `params`, ask for a table.
    pub fn ask_for_table(&self, params: &Params) -> bool {
        self.from.is_some() || self.check.is_some() || self.tolerance.is_some() || params.has_ranges()
    }

    /// The table that they ask for. `params` holds the `format` too, unless that is aligned text.
    pub fn open(
        &self,
        endpoint: &'static Endpoint,
        params: Params,
        format: OutputFormat,
    ) -> Result<Table<'static>, Refusal> {
        let format = match format {
            OutputFormat::Table => Some(TableFormat::Text),
            OutputFormat::Json | OutputFormat::Csv => params.format()?.map(TableFormat::from),
        };
        let check = Comparison::new(endpoint, self.check.as_deref(), self.tolerance.as_deref())?;
        let template = Template { endpoint, params, format, check, write_problem };
        match &self.from {
            Some(path) => table::read_file(BufReader::with_capacity(BLOCK_BYTES, source(path)?), template),
            None => table::expand_ranges(template, None),
        }
    }
}

fn source(path: &Path) -> Result<Box<dyn Read + Send>, Refusal> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    let refuse = |error| Refusal::invalid("from", format!("`{}` cannot be opened: {error}.", path.display()));
    Ok(Box::new(File::open(path).map_err(refuse)?))
}

/// Prints `table` with its answers, and says on standard error how many rows failed or differ.
pub fn answer(
    table: Table<'static>,
    format: OutputFormat,
    workers: usize,
    limits: Limits,
) -> io::Result<ExitCode> {
    let is_checked = table.report.is_checked();
    let Tally { rows, failed, differing, warning, fault } =
        match run::answer_all(table, format == OutputFormat::Table, workers, limits) {
            // A check that was cut short has not passed.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return Ok(if is_checked { ExitCode::FAILURE } else { ExitCode::SUCCESS });
            }
            outcome => outcome?,
        };
    if let Some(warning) = warning {
        print_error(&format!("warning: {warning}"));
    }
    if failed > 0 {
        print_error(&format!("{failed} of {rows} rows failed. Each has its reason under `error`."));
    }
    if is_checked {
        print_error(&format!("{differing} of {rows} rows differ."));
    }
    match fault {
        Some(fault) => format.refuse(table::stopped_at(rows, fault)),
        None if failed > 0 => Ok(REFUSED.into()),
        None if differing > 0 => Ok(ExitCode::FAILURE),
        None => Ok(ExitCode::SUCCESS),
    }
}
