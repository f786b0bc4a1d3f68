//! The command line on a pseudo-terminal, and that a pipe sees none of it.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    os::{
        fd::{AsRawFd, FromRawFd},
        unix::fs::OpenOptionsExt,
    },
    process::{Child, Command, Output, Stdio},
};

use serde_json::Value;

use crate::server::BINARY;

const ESCAPE: char = '\x1b';
const MAP: &str = "probability map --n 5 --k 2 --format table";

/// The program with the arguments in `line`, and no variable but `TERM`: `CI`, `NO_COLOR` and others all
/// bear on colour.
fn program(line: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(shlex::split(line).unwrap()).env_clear().env("TERM", "xterm-256color");
    command
}

fn piped(line: &str) -> Output {
    program(line).output().unwrap()
}

/// A pseudo-terminal: the end that a screen would read, and the end that a program writes to.
#[expect(unsafe_code, reason = "the standard library has no pseudo-terminals")]
fn open_terminal() -> (File, File) {
    let screen =
        File::options().read(true).write(true).custom_flags(libc::O_NOCTTY).open("/dev/ptmx").unwrap();
    let flags = libc::O_RDWR | libc::O_NOCTTY | libc::O_CLOEXEC;
    // SAFETY: both calls take an open descriptor and integers, and the new descriptor has no other owner.
    unsafe {
        assert_eq!(libc::unlockpt(screen.as_raw_fd()), 0);
        let device = libc::ioctl(screen.as_raw_fd(), libc::TIOCGPTPEER, flags);
        assert!(device >= 0);
        (screen, File::from_raw_fd(device))
    }
}

/// Starts `command` with a terminal for the streams that `connect` gives it.
fn start(mut command: Command, connect: fn(&mut Command, File) -> &mut Command) -> (Child, File) {
    let (screen, device) = open_terminal();
    (connect(command.stdout(Stdio::piped()).stderr(Stdio::piped()), device).spawn().unwrap(), screen)
}

/// What `command` shows on the terminal, and the rest of its outcome.
fn run(command: Command, connect: fn(&mut Command, File) -> &mut Command) -> (String, Output) {
    let (child, mut screen) = start(command, connect);
    let mut bytes = Vec::new();
    // Once the program has closed its end, a read fails where a pipe's would return nothing.
    assert_eq!(screen.read_to_end(&mut bytes).unwrap_err().raw_os_error(), Some(libc::EIO));
    (String::from_utf8(bytes).unwrap().replace("\r\n", "\n"), child.wait_with_output().unwrap())
}

fn shown(command: Command) -> String {
    run(command, Command::stdout).0
}

fn refusal(line: &str) -> String {
    let (text, output) = run(program(line), Command::stderr);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{line}");
    text
}

#[test]
fn json_is_indented_and_a_grid_keeps_its_rows() {
    let line = "probability map --height 2 --width 3 --k 1";
    let indented = r#"{
  "grid": [
    [0.125, 0.0, 0.125],
    [0.125, 0.0, 0.125]
  ],
  "query": "height=2&width=3&k=1"
}
"#;
    assert_eq!(shown(program(line)), indented);
    assert_eq!(piped(line).stdout, (indented.replace([' ', '\n'], "") + "\n").as_bytes());
}

#[test]
fn each_stream_is_plain_unless_it_is_itself_a_terminal() {
    let (answered, refused) = ("dialer --n 2", "dialer --n 0");
    assert_eq!(run(program(answered), Command::stderr).1, piped(answered));
    assert_eq!(run(program(refused), Command::stdout).1, piped(refused));
    let csv = "dialer sequence --n 3 --format csv";
    assert_eq!(shown(program(csv)).as_bytes(), piped(csv).stdout);
}

#[test]
fn a_refusal_is_a_sentence() {
    let sentence = "error: `n` is `0`, which is out of range. Send an integer from 1 to 10^18.\n";
    for format in ["", "--format csv", "--format table"] {
        assert_eq!(refusal(&format!("dialer --n 0 {format}")), sentence);
    }
    assert!(refusal("dialer --from no-such-file").starts_with("error: `no-such-file` cannot be opened"));
}

#[test]
fn a_refusal_gives_the_command_that_would_fit_with_the_callers_own_flags() {
    let line = "dialer --n 1e18 --exact --piece 'king, knight' --start 1,2 --deadline '0s 20ms' --format csv";
    let message = refusal(line);
    let (sentence, command) = message.split_once("\nTry:\n  knightwalk ").unwrap();
    let problem: Value = serde_json::from_slice(&piped(line).stderr).unwrap();
    assert_eq!(sentence.strip_prefix("error: "), problem["detail"].as_str());
    assert!(command.ends_with(" --format csv --deadline '0s 20ms'\n"), "{command}");

    // A real shell reads it. Without its deadline, it cannot run out of time on a busy machine.
    let script = format!(r#""$0" {}"#, command.split(" --format").next().unwrap());
    let output = Command::new("/bin/sh").args(["-c", &script, BINARY]).env_clear().output().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["query"], problem["would_fit"]);

    let as_table = piped("dialer --n 1e18 --exact --format table").stderr;
    assert_eq!(String::from_utf8(as_table).unwrap().lines().count(), 1, "a pipe gets no command");
}

#[test]
fn a_callers_control_characters_never_reach_the_terminal() {
    let text = "\x1b]0;title\x07\r\u{9b}2J\u{202e}\nx";
    for line in ["dialer --n 'TEXT'", "dialer 'TEXT=1'", "dialer '--xTEXT'", "dialer --from 'TEXT'", "'TEXT'"]
    {
        let message = refusal(&line.replace("TEXT", text));
        let message = message.strip_suffix('\n').unwrap();
        assert!(!message.contains(|c: char| c.is_control() || c == '\u{202e}'), "{message:?}");
    }
    assert!(refusal(&format!("dialer --n 'a{text}'")).contains(r"`a\u{1b}]0;title"));
}

#[test]
fn a_grid_is_shaded_by_escape_sequences_alone() {
    let text = shown(program(MAP));
    let mut pieces = text.split(ESCAPE);
    let first = pieces.next().unwrap().to_owned();
    let styled: Vec<_> = pieces.map(|piece| piece.split_once('m').unwrap()).collect();
    assert_eq!(styled.iter().fold(first, |text, (_, cell)| text + cell).as_bytes(), piped(MAP).stdout);

    let shade = |value| styled.iter().find(|(_, cell)| cell.trim() == value).unwrap().0;
    assert_eq!([shade("0.187500"), shade("0.375000")], ["[48;5;54", "[48;5;226"]);
}

#[test]
fn a_grid_is_plain_where_colour_is_not_wanted() {
    let with = |name, value| {
        let mut command = program(MAP);
        command.env("CI", "true").env("CLICOLOR_FORCE", "1").env(name, value);
        command
    };
    let plain = piped(MAP).stdout;
    assert!(!plain.contains(&0x1b));
    assert_eq!(shown(with("NO_COLOR", "1")).as_bytes(), plain);
    assert_eq!(shown(with("TERM", "dumb")).as_bytes(), plain);
    assert_eq!(with("NO_COLOR", "").output().unwrap().stdout, plain);
    assert!(shown(with("NO_COLOR", "")).contains(ESCAPE));
}

#[test]
fn the_progress_bar_shows_the_time_that_is_left() {
    let (mut child, screen) = start(program("dialer --n 1e10 --method bottom_up"), Command::stderr);
    // Each frame of the bar begins with a carriage return.
    let mut frames = BufReader::new(screen).split(b'\r').map_while(Result::ok);
    let found = frames.any(|frame| String::from_utf8_lossy(&frame).contains(" left"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(found);
}
