//! The rows of a table in JSON Lines or a JSON list, each of which gains `answer` or `error`.

use std::{
    io::{BufRead, Read},
    iter,
    sync::Arc,
};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    input::{Input, check_row_size, malformed, unreadable},
    rows::{Table, TableRow, Template},
};
use crate::{
    api::{ParsedQuestion, params::json},
    domain::Refusal,
};

/// The names that a row gains. A member of its own with such a name moves to `input.answer` or `input.error`,
/// and one that is there already moves on to `input.input.answer`.
const ADDED: [&str; 2] = ["answer", "error"];

struct JsonRow {
    template: Arc<Template>,
    text: String,
    /// What is written before and after the row.
    margins: [&'static [u8]; 2],
}

pub fn read<'a>(
    mut input: Input<impl BufRead + Send + 'a>,
    template: Template,
) -> Result<Table<'a>, Refusal> {
    let is_list = input.peek_past(|_| false)? == Some(b'[');
    input.consume(is_list.into());
    let (template, margins) =
        (Arc::new(template), if is_list { [b"\n".as_slice(), b""] } else { [b"".as_slice(), b"\n"] });
    let rows = Box::new(iter::from_fn(move || {
        input.begin_row();
        let text = if is_list { next_item(&mut input) } else { next_line(&mut input) }.transpose()?;
        Some(text.map(|text| {
            Box::new(JsonRow { template: Arc::clone(&template), text, margins }) as Box<dyn TableRow>
        }))
    }));
    Ok(if is_list {
        Table { media_type: "application/json", head: b"[".into(), separator: b",", tail: b"\n]\n", rows }
    } else {
        Table { media_type: "application/x-ndjson", head: Vec::new(), separator: b"", tail: b"", rows }
    })
}

/// The next line that is not blank. An object that is spread over lines, as jq prints it, counts as one.
fn next_line(input: &mut Input<impl BufRead>) -> Result<Option<String>, Refusal> {
    if input.peek_past(|byte| byte.is_ascii_whitespace())?.is_none() {
        return Ok(None);
    }
    let line = input.text_until(|byte| byte == b'\r' || byte == b'\n')?;
    if line.trim_end() == "{" { value(Read::chain(line.as_bytes(), input)).map(Some) } else { Ok(Some(line)) }
}

/// The next item of the list, whose opening bracket has been read.
fn next_item(input: &mut Input<impl BufRead>) -> Result<Option<String>, Refusal> {
    match input.peek_past(|byte| byte.is_ascii_whitespace() || byte == b',')? {
        Some(b'{' | b'[' | b'"') => value(input).map(Some),
        Some(b']') => {
            input.consume(1);
            match input.peek_past(|byte| byte.is_ascii_whitespace())? {
                None => Ok(None),
                Some(_) => {
                    Err(malformed("Text follows the JSON list. Send one list of objects, or JSON Lines."))
                }
            }
        }
        // To find the end of a number, serde would consume the byte after it, which may close the list.
        Some(_) => input.text_until(|byte| byte == b',' || byte == b']').map(Some),
        None => Err(malformed("The JSON list is never closed. Check that the file is whole.")),
    }
}

/// Reads one object, list or string, and not a byte more.
fn value(source: impl Read) -> Result<String, Refusal> {
    let value = Box::<RawValue>::deserialize(&mut serde_json::Deserializer::from_reader(source))
        .map_err(unreadable)?;
    check_row_size(value.get().len())?;
    Ok(Box::<str>::from(value).into())
}

impl TableRow for JsonRow {
    fn question(&self) -> Result<ParsedQuestion, Refusal> {
        // All the names are checked first, so that an unknown name is reported before a bad value.
        let members = json::members(&self.text)?.into_iter();
        let columns = members.map(|(name, value)| Ok((self.template.column(&name)?, value)));
        let mut params = self.template.params.clone();
        for (param, value) in columns.collect::<Result<Vec<_>, Refusal>>()? {
            param.map_or(Ok(()), |param| params.add_json_value(param, value))?;
        }
        self.template.endpoint.ask(&params)
    }

    fn write(&self, outcome: Result<&[u8], &Refusal>, out: &mut Vec<u8>) {
        out.extend_from_slice(self.margins[0]);
        out.push(b'{');
        match json::members(&self.text) {
            Ok(members) => write_members(&members, out),
            // A row that is no object is kept as text, so that the output stays valid JSON.
            Err(_) => {
                write_member("input", serde_json::Value::from(self.text.trim()).to_string().as_str(), out);
            }
        }
        match outcome {
            Ok(answer) => {
                out.extend_from_slice(br#""answer":"#);
                out.extend_from_slice(answer);
            }
            Err(refusal) => {
                out.extend_from_slice(br#""error":"#);
                (self.template.write_problem)(refusal, out);
            }
        }
        out.push(b'}');
        out.extend_from_slice(self.margins[1]);
    }

    fn size(&self) -> usize {
        // Where a row is kept as text, each control character in it takes six bytes.
        self.text.len()
            + 5 * self.text.bytes().filter(|byte| byte.is_ascii_control() || b"\"\\".contains(byte)).count()
    }
}

fn write_members(members: &[(String, &RawValue)], out: &mut Vec<u8>) {
    for (name, value) in members {
        if ADDED.contains(&name.trim_start_matches("input.")) {
            write_member(&format!("input.{name}"), value.get(), out);
        } else {
            write_member(name, value.get(), out);
        }
    }
}

/// Writes a member on one line, with a comma after it. In JSON a line end can only be white space.
fn write_member(name: &str, value: &str, out: &mut Vec<u8>) {
    // Writing a string to memory cannot fail.
    serde_json::to_writer(&mut *out, name).ok();
    out.push(b':');
    out.extend(value.bytes().filter(|&byte| byte != b'\r' && byte != b'\n'));
    out.push(b',');
}
