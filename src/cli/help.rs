//! The parts of `--help` that are made from the list of questions.

use std::fmt::Write;

use clap::Command;

use super::command_line;
use crate::api::{ENDPOINTS, Endpoint};

/// clap's own layout, but with the text of `before_help` after the line that says what the program is.
const TEMPLATE: &str = "{about-with-newline}\n{before-help}{usage-heading} {usage}\n\n{all-args}";

/// What else can be done with any question, each with an example.
const WAYS_TO_ASK: [(&str, &str); 5] = [
    ("Paste its parameters", "probability 'n = 3, k = 2, row = 0, column = 0'"),
    ("Lay its answer out for reading", "probability map --n 8 --k 3 --format table"),
    ("Study a range", "probability --n 1..8 --k 0..10 --start corner --format csv"),
    ("Answer each row of a file", "probability --from questions.csv"),
    ("Check a column of your own answers", "probability --from mine.csv --check mine"),
];

/// Makes the help of `root` open with the questions, and an example of each.
pub fn lead_with_questions(root: Command) -> Command {
    let questions = ENDPOINTS.iter().map(|endpoint| (endpoint.route.summary, example(endpoint)));
    let ways = WAYS_TO_ASK.map(|(purpose, arguments)| (purpose, format!("knightwalk {arguments}")));
    let text =
        [section(&root, "Questions", questions), section(&root, "With any question", ways)].join("\n\n");
    root.help_template(TEMPLATE).before_help(text)
}

/// A command that asks `endpoint` a cheap question.
pub fn example(endpoint: &Endpoint) -> String {
    command_line::asking(endpoint, endpoint.route.example)
}

/// A heading, and below it each purpose with its command. clap drops the styles where they are not wanted.
fn section(
    root: &Command,
    heading: &str,
    entries: impl IntoIterator<Item = (&'static str, String)>,
) -> String {
    let (header, literal) = (root.get_styles().get_header(), root.get_styles().get_literal());
    let mut text = format!("{header}{heading}:{header:#}");
    for (purpose, command) in entries {
        // Writing to a `String` cannot fail.
        write!(text, "\n  {purpose}\n    {literal}{command}{literal:#}").ok();
    }
    text
}
