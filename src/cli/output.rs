//! What the program tells its caller: its two output streams, and its exit status.

use std::io::{self, Write};

/// The exit status when the caller is at fault.
pub const REFUSED: u8 = 2;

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
