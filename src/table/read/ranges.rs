//! The rows that ranges make: one for each combination of their values, with the last varying fastest.

use csv::StringRecord;

use crate::{
    api::params::{Param, ParamType},
    domain::{
        Code, Refusal,
        big::{Integer, prelude::*},
        integer, quote,
    },
    table::rows::{Header, Rows, TableRow},
};

/// One of the parts of `1..3|1e6`.
enum Alternative {
    Value(String),
    /// `count` stops at `u64::MAX`, which is more rows than anyone can wait for.
    Steps {
        first: Integer,
        step: Integer,
        count: u64,
    },
}

/// A parameter that varies, and the value that it has reached.
struct Varied {
    param: &'static Param,
    alternatives: Vec<Alternative>,
    /// The current alternative, and the steps that have been taken within it.
    position: (usize, u64),
    /// The value there.
    text: String,
}

/// The combinations that are still to come.
struct Combinations {
    varied: Vec<Varied>,
    /// It stops at `usize::MAX`, as [`Alternative::Steps`] does.
    left: usize,
}

/// The columns and the rows of these `ranges`, each of which is a parameter with its text.
pub fn expand(
    ranges: &[(&'static Param, String)],
    most_rows: Option<usize>,
) -> Result<(Header, Rows<'static>), Refusal> {
    let mut varied = Vec::new();
    for (index, (param, text)) in ranges.iter().enumerate() {
        match ranges[..index].iter().find(|(earlier, _)| earlier.name == param.name) {
            None => varied.push(Varied::parse(param, text)?),
            Some((_, earlier)) if earlier == text => {}
            Some(_) => {
                let detail = format!("`{}` has two ranges. Join them into one with `|`.", param.name);
                return Err(Refusal::new(Code::ConflictingParameters, detail).on(param.name));
            }
        }
    }
    let left = varied.iter().map(Varied::count).fold(1, usize::saturating_mul);
    if let Some(most_rows) = most_rows.filter(|&most_rows| left > most_rows)
        && let Some(Varied { param, .. }) = varied.iter().max_by_key(|varied| varied.count())
    {
        let detail = format!(
            "`{}` takes the table past {most_rows} rows. Send a shorter range or a larger step, or use the \
             command line, which has no limit.",
            param.name,
        );
        return Err(Refusal::invalid(param.name, detail));
    }
    let (names, params) =
        varied.iter().map(|varied| (varied.param.name.to_owned(), Some(varied.param))).unzip();
    Ok((Header { names, params, ..Header::default() }, Box::new(Combinations { varied, left })))
}

impl Alternative {
    /// A value that is invalid is left for its rows to fail on. An integer is written in plain digits.
    fn parse(param: &Param, text: &str) -> Result<Self, Refusal> {
        let refuse = |fault: &str| {
            let detail = format!(
                "`{}` has the range {}, {fault}. Send the lesser end first, as in `1..25`, or add a step, as \
                 in `0..100..10`.",
                param.name,
                quote(text.trim()),
            );
            Refusal::invalid(param.name, detail)
        };
        match param.kind {
            ParamType::Integer { .. } | ParamType::Natural => {}
            ParamType::Rows => return Ok(Self::Value(text.to_owned())),
            _ => return Ok(Self::Value(text.trim().to_owned())),
        }
        if !text.contains("..") {
            let digits = integer::parse_signed(text).map(|value| value.to_string());
            return Ok(Self::Value(digits.unwrap_or_else(|_| text.trim().to_owned())));
        }
        let parts: Result<Vec<_>, _> = text.split("..").map(integer::parse_signed).collect();
        let (first, last, step) = match &parts.map_err(|fault| refuse(&format!("of which a part {fault}")))?[..]
        {
            [first, last] => (first.clone(), last.clone(), Integer::ONE),
            [first, last, step] => (first.clone(), last.clone(), step.clone()),
            _ => return Err(refuse("which has more than three parts")),
        };
        if last < first {
            return Err(refuse("which descends"));
        }
        if step < 1 {
            return Err(refuse("whose step is less than 1"));
        }
        let count = u64::try_from(&((last - &first) / &step + Integer::ONE)).unwrap_or(u64::MAX);
        Ok(Self::Steps { first, step, count })
    }

    fn count(&self) -> u64 {
        match self {
            Self::Value(_) => 1,
            Self::Steps { count, .. } => *count,
        }
    }
}

impl Varied {
    fn parse(param: &'static Param, text: &str) -> Result<Self, Refusal> {
        let alternatives =
            text.split('|').map(|text| Alternative::parse(param, text)).collect::<Result<_, _>>()?;
        let varied = Self { param, alternatives, position: (0, 0), text: String::new() };
        Ok(Self { text: varied.value(), ..varied })
    }

    fn count(&self) -> usize {
        let count = self.alternatives.iter().map(Alternative::count).fold(0, u64::saturating_add);
        usize::try_from(count).unwrap_or(usize::MAX)
    }

    fn value(&self) -> String {
        match &self.alternatives[self.position.0] {
            Alternative::Value(text) => text.clone(),
            Alternative::Steps { first, step, .. } => {
                (first + step * Integer::from(self.position.1)).to_string()
            }
        }
    }

    /// Moves to its next value, and tells whether it had one. After the last it is back at the first.
    fn advance(&mut self) -> bool {
        let (alternative, steps) = self.position;
        self.position = if steps + 1 < self.alternatives[alternative].count() {
            (alternative, steps + 1)
        } else {
            ((alternative + 1) % self.alternatives.len(), 0)
        };
        self.text = self.value();
        self.position != (0, 0)
    }
}

impl Iterator for Combinations {
    type Item = Result<TableRow, Refusal>;

    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let texts = self.varied.iter().map(|varied| &varied.text);
        let mut cells = StringRecord::with_capacity(texts.clone().map(String::len).sum(), texts.len());
        cells.extend(texts);
        // As on an odometer, one that comes round to its start moves the one before it.
        self.varied.iter_mut().rev().any(Varied::advance);
        Some(Ok(TableRow::of_cells(cells)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}
