//! The parameters that the dialer's questions share.

use super::rules::RULES;
use crate::{
    api::params::{Param, ParamType, Params, Query},
    domain::{
        Piece, Refusal,
        keypad::{Dialing, HopTable, Hops, Keypad, Keys, Rules},
    },
};

const START: Param = Param::new(
    "start",
    ParamType::List,
    "The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out. \
     `604` is a choice of three keys, and not a prefix.",
)
.example("2-9");

const END: Param =
    Param::new("end", ParamType::List, "The keys that a number may end with, written as for `start`.")
        .example("0");

const PIECE: Param = Param::new(
    "piece",
    ParamType::List,
    "What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`; `rook`, \
     `bishop` or `queen`, which slide over holes too; or `pawn`, which goes one key toward the first row. Up \
     to 8 names join their moves.",
)
.default("knight");

const STAY: Param = Param::new("stay", ParamType::Boolean, "Let the piece press the same key twice running.");

const KEYPAD: Param = Param::new(
    "keypad",
    ParamType::Rows,
    "`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with \
     `.` for a hole: the phone is `123/456/789/.0.`. `_`, `*` and `#` are holes too. End a single row of \
     letters with `/`.",
)
.default("phone");

const NEXT: Param = Param::new(
    "next",
    ParamType::Mapping,
    "The hops as a table, in place of `keypad` and `piece`: each key, a colon, and the keys that may follow \
     it. A hop goes one way, and the keys are all that the table names.",
)
.example("A:E,E:AI,I:AEOU,O:IU,U:A");

/// The parameters that [`dialing`] reads, apart from those of the rules.
const HOPS_AND_ENDS: [Param; 6] = [START, END, PIECE, STAY, KEYPAD, NEXT];

/// How many parameters [`dialing`] reads.
pub const DIALING_PARAMS: usize = HOPS_AND_ENDS.len() + RULES.len();

/// The parameters of a route: its own, and then those that [`dialing`] reads.
macro_rules! and_dialing {
    ($($own:expr),*) => {{
        use $crate::api::{dialer::params::{DIALING_PARAMS, followed_by_dialing}, params::Param};
        const OWN: &[Param] = &[$($own),*];
        &followed_by_dialing::<{ OWN.len() + DIALING_PARAMS }>(OWN)
    }};
}
pub(super) use and_dialing;

/// Joins the lists for [`and_dialing`], which works out their length `N`.
pub const fn followed_by_dialing<const N: usize>(own: &[Param]) -> [Param; N] {
    let mut all = [START; N];
    let (first, rest) = all.split_at_mut(own.len());
    let (hops_and_ends, rules) = rest.split_at_mut(HOPS_AND_ENDS.len());
    first.copy_from_slice(own);
    hops_and_ends.copy_from_slice(&HOPS_AND_ENDS);
    let mut i = 0;
    while i < RULES.len() {
        rules[i] = RULES[i].param;
        i += 1;
    }
    all
}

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
        Self { n: n.aliases(&["length", "digits"]).example("7").drives_cost(), hops: hops.drives_cost() }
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
    let hops = hops(params)?;
    let keys = hops.keys();
    let selection = |param: &Param| -> Result<Keys, Refusal> {
        if !params.has(param) {
            return Ok(keys);
        }
        params.list(param).map(|item| keys.select(param.name, item)).collect()
    };
    let (stay, start, end) = (params.boolean(&STAY)?, selection(&START)?, selection(&END)?);
    let mut rules = Rules::default();
    for rule in RULES {
        if let Some(rule) = (rule.read)(params, keys)? {
            rules.push(rule);
        }
    }
    Ok(Dialing { hops, stay, start, end, rules })
}

fn hops(params: &Params) -> Result<Hops, Refusal> {
    // A layout keeps its spaces, but spaces alone are an empty value, as for any parameter.
    let read_keypad = |text: &str| (!text.trim().is_empty()).then(|| Keypad::parse(text)).transpose();
    let keypad = params.one(&KEYPAD, read_keypad)?.flatten();
    if !params.has(&NEXT) {
        Ok(Hops::Piece(keypad.unwrap_or_default(), Piece::from_names(params.list(&PIECE))?))
    } else if keypad.is_some() {
        Err(NEXT.conflicts_with(&KEYPAD, "a table names its own keys"))
    } else if params.has(&PIECE) {
        Err(NEXT.conflicts_with(&PIECE, "a table lists its own hops"))
    } else {
        Ok(Hops::Table(Box::new(HopTable::parse(params.list(&NEXT))?)))
    }
}

/// Adds to `query` the parameters that [`dialing`] reads.
pub fn with_dialing(query: Query, dialing: &Dialing) -> Query {
    let unless_all = |keys: Keys| (keys != dialing.hops.keys()).then_some(keys);
    let query = query.with_some(&START, unless_all(dialing.start)).with_some(&END, unless_all(dialing.end));
    let query = match &dialing.hops {
        Hops::Piece(keypad, piece) => {
            query.with(&PIECE, piece).with_flag(&STAY, dialing.stay).with(&KEYPAD, keypad)
        }
        Hops::Table(table) => query.with_flag(&STAY, dialing.stay).with(&NEXT, table),
    };
    RULES.iter().fold(query, |query, entry| {
        query.with_some(&entry.param, dialing.rules.iter().find(|rule| rule.name() == entry.param.name))
    })
}
