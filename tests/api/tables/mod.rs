//! Tables of questions, by both ways in: the command line, and `/batch?path=…`.

mod answered_again;
mod cells;
mod check;
mod conversion;
mod files;
mod limits;
mod long;
mod ranges;

use std::{
    io::Write,
    process::{Child, Output, Stdio},
    thread,
};

use serde_json::Value;

use crate::server::{BINARY, Server, command};

fn spawn(line: &str) -> Child {
    let mut command = command(BINARY);
    command.args(line.split(' ')).arg("--from=-");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn run(line: &str, table: impl AsRef<[u8]>) -> Output {
    let (mut child, table) = (spawn(line), table.as_ref().to_vec());
    let mut stdin = child.stdin.take().unwrap();
    // The program may refuse the table before it has read all of it.
    thread::spawn(move || stdin.write_all(&table).ok());
    child.wait_with_output().unwrap()
}

async fn post(server: &Server, query: &str, table: impl AsRef<[u8]>) -> reqwest::Response {
    server
        .request("POST", &format!("/batch?path={query}"))
        .body(table.as_ref().to_vec())
        .send()
        .await
        .unwrap()
}

/// The answered table, which must be the same by both ways in.
async fn answered(server: &Server, question: &str, table: &str) -> String {
    let response = post(server, &as_query(question), table).await;
    let (status, text) = (response.status(), response.text().await.unwrap());
    assert_eq!(
        (status.as_u16(), String::from_utf8(run(question, table).stdout).unwrap()),
        (200, text.clone())
    );
    text
}

/// The cells of the column called `name`.
fn column(table: &str, separator: u8, name: &str) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new().delimiter(separator).from_reader(table.as_bytes());
    let index = reader.headers().unwrap().iter().position(|known| known == name);
    let index = index.unwrap_or_else(|| panic!("no column {name} in {table}"));
    reader.records().map(|record| record.unwrap()[index].to_owned()).collect()
}

/// A command line as the query of `/batch` after `path=`.
fn as_query(line: &str) -> String {
    format!("/{}", line.replace(" --", "&").replace(' ', "/"))
}

/// What the command line prints for `table`.
fn printed(line: &str, table: &str) -> String {
    String::from_utf8(run(line, table).stdout).unwrap()
}

/// For each row of an answered CSV table, its cell under `name`, or else the code of its refusal.
fn outcomes(table: &str, separator: u8, name: &str) -> Vec<String> {
    let cells = column(table, separator, name).into_iter().zip(column(table, separator, "error"));
    cells.map(|(cell, error)| error.split_once(':').map_or(cell, |(code, _)| code.to_owned())).collect()
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
