//! The parameters that the dialer's questions share.

pub use crate::api::modulus::{MODULUS, modulus};
use crate::{
    api::params::{Param, ParamType, Params, Query},
    domain::{
        Piece, Refusal,
        keypad::{Dialing, Keypad, Keys, Quota},
    },
};

pub const EXACT: Param =
    Param::new("exact", ParamType::Boolean, "Also give whole counts, as decimal strings.");

pub const START: Param = Param::new(
    "start",
    ParamType::List,
    "The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out.",
)
.example("2-9");

pub const END: Param =
    Param::new("end", ParamType::List, "The keys that a number may end with, written as for `start`.")
        .example("0");

pub const PIECE: Param = Param::new(
    "piece",
    ParamType::List,
    "What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`, or `rook`, \
     `bishop` or `queen`, which slide over holes too. Up to 8 names join their moves.",
)
.default("knight");

pub const STAY: Param =
    Param::new("stay", ParamType::Boolean, "Let the piece press the same key twice running.");

pub const KEYPAD: Param = Param::new(
    "keypad",
    ParamType::Rows,
    "`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with \
     `.` for a hole: the phone is `123/456/789/.0.`. End a single row of letters with `/`.",
)
.default("phone");

pub const AT_MOST: Param = Param::new(
    "at_most",
    ParamType::Text,
    "A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of \
     4, 5 and 6.",
)
.example("2:456");

/// The two ways to give a number's length, whose limit differs between the routes.
pub struct Length {
    pub n: Param,
    pub hops: Param,
}

impl Length {
    pub const fn up_to(longest: u64) -> Self {
        let n = Param::new("n", ParamType::Integer { min: 1, max: longest }, "How many keys a number has.");
        let hops = Param::new(
            "hops",
            ParamType::Integer { min: 0, max: longest - 1 },
            "How many hops a number takes, which is one less than `n`. Send either.",
        );
        Self { n: n.aliases(&["length", "digits"]).example("7").sizes_work(), hops: hops.sizes_work() }
    }

    pub fn parse(&self, params: &Params) -> Result<u64, Refusal> {
        match (params.optional_integer(&self.n)?, params.optional_integer(&self.hops)?) {
            (Some(n), Some(hops)) if n != hops + 1 => {
                Err(self.n.conflicts_with(&self.hops, &format!("n={n} means hops={}", n - 1)))
            }
            (n, hops) => n.or(hops.map(|hops| hops + 1)).ok_or_else(|| self.n.missing_or("`hops`")),
        }
    }

    /// A query that begins with this length.
    pub fn query(&self, length: u64) -> Query {
        Query::default().with(&self.n, length)
    }
}

pub fn dialing(params: &Params) -> Result<Dialing, Refusal> {
    // A layout keeps its spaces, but spaces alone are an empty value, as for any parameter.
    let read_keypad = |text: &str| (!text.trim().is_empty()).then(|| Keypad::parse(text)).transpose();
    let keypad = params.one(&KEYPAD, read_keypad)?.flatten().unwrap_or_default();
    let keys = |param: &Param| -> Result<Keys, Refusal> {
        if !params.has(param) {
            return Ok(keypad.keys());
        }
        params.list(param).map(|item| keypad.keys().select(param.name, item)).collect()
    };
    Ok(Dialing {
        keypad,
        piece: Piece::from_names(params.list(&PIECE))?,
        stay: params.boolean(&STAY)?,
        start: keys(&START)?,
        end: keys(&END)?,
        at_most: params.one(&AT_MOST, |text| Quota::parse(text, keypad.keys()))?,
    })
}

/// Adds to `query` the parameters that [`dialing`] reads.
pub fn with_dialing(query: Query, dialing: &Dialing) -> Query {
    let unless_all = |keys: Keys| (keys != dialing.keypad.keys()).then_some(keys);
    query
        .with_some(&START, unless_all(dialing.start))
        .with_some(&END, unless_all(dialing.end))
        .with(&PIECE, &dialing.piece)
        .with_flag(&STAY, dialing.stay)
        .with(&KEYPAD, dialing.keypad)
        .with_some(&AT_MOST, dialing.at_most)
}
