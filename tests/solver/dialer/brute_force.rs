//! Random keypads and rules, and their numbers found by trying every key at every place.

use std::ops::RangeInclusive;

use proptest::{collection::vec, option, prelude::*, sample};

const WIDTH: usize = 4;
const PIECES: [&str; 10] =
    ["knight", "king", "wazir", "ferz", "camel", "0:2", "rook", "bishop", "queen", "pawn"];

#[derive(Clone, Debug)]
pub struct RandomRules {
    /// Rows of [`WIDTH`] keys and holes.
    cells: Vec<char>,
    moves: Moves,
    stay: bool,
    start: Option<Vec<char>>,
    end: Option<Vec<char>>,
    at_most: Option<(usize, Vec<char>)>,
    pub distinct: bool,
}

#[derive(Clone, Debug)]
enum Moves {
    Pieces(Vec<&'static str>),
    /// Each pair is a hop from its first key to its second.
    Table(Vec<(char, char)>),
}

/// Up to eight keys, with any rules.
pub fn rules() -> impl Strategy<Value = RandomRules> {
    rules_with(1..=8, vec(sample::select(&PIECES), 1..3).boxed(), 0..=20, 0.15)
}

/// Ten keys with many hops under `distinct`, which mostly make too many states to explore while planning.
pub fn large_rules() -> impl Strategy<Value = RandomRules> {
    rules_with(10..=10, Just(vec!["queen", "knight"]).boxed(), 40..=90, 1.0)
}

fn rules_with(
    keys: RangeInclusive<usize>,
    pieces: BoxedStrategy<Vec<&'static str>>,
    table_hops: RangeInclusive<usize>,
    share_distinct: f64,
) -> impl Strategy<Value = RandomRules> {
    let labels = Just("0159AEMZ27".chars().collect::<Vec<_>>()).prop_shuffle();
    let cells = (labels, keys, 0..8_usize).prop_flat_map(|(labels, keys, holes)| {
        Just([&labels[..keys], &vec!['.'; holes]].concat()).prop_shuffle()
    });
    cells.prop_flat_map(move |cells| {
        let keys: Vec<_> = cells.iter().copied().filter(|&cell| cell != '.').collect();
        let some_keys = || sample::subsequence(keys.clone(), 1..=keys.len());
        let table = vec((sample::select(keys.clone()), sample::select(keys.clone())), table_hops.clone());
        let moves = prop_oneof![pieces.clone().prop_map(Moves::Pieces), table.prop_map(Moves::Table)];
        let sets = (option::of(some_keys()), option::of(some_keys()), option::of((0..5_usize, some_keys())));
        // Eight keys under `distinct` may make a graph that some methods take and others refuse.
        let share_distinct = if keys.len() == 8 { 0.0 } else { share_distinct };
        (moves, prop::bool::weighted(0.25), sets, prop::bool::weighted(share_distinct)).prop_map(
            move |(moves, stay, (start, end, at_most), distinct)| RandomRules {
                cells: cells.clone(),
                moves,
                stay,
                start,
                end,
                at_most,
                distinct,
            },
        )
    })
}

impl RandomRules {
    pub fn query(&self) -> String {
        let keys = |keys: &[char]| keys.iter().collect::<String>();
        let moves = match &self.moves {
            Moves::Pieces(pieces) => {
                let rows: Vec<_> = self.cells.chunks(WIDTH).map(keys).collect();
                format!("keypad={}/&piece={}", rows.join("/"), pieces.join(","))
            }
            Moves::Table(hops) => {
                let every_key = self.keys().into_iter().map(|key| format!("{key}:"));
                let entries: Vec<_> =
                    hops.iter().map(|(from, to)| format!("{from}:{to}")).chain(every_key).collect();
                format!("next={}", entries.join(","))
            }
        };
        format!(
            "{moves}&stay={}&start={}&end={}&at_most={}&distinct={}",
            self.stay,
            self.start.as_deref().map(keys).unwrap_or_default(),
            self.end.as_deref().map(keys).unwrap_or_default(),
            self.at_most.as_ref().map(|(most, set)| format!("{most}:{}", keys(set))).unwrap_or_default(),
            self.distinct,
        )
    }

    /// Every key, in ASCII order.
    pub fn keys(&self) -> Vec<char> {
        let mut keys: Vec<_> = self.cells.iter().copied().filter(|&cell| cell != '.').collect();
        keys.sort_unstable();
        keys
    }

    /// The keys that `side`, which is `start` or `end`, allows, in ASCII order.
    pub fn allowed(&self, side: &str) -> Vec<char> {
        let allowed = if side == "start" { &self.start } else { &self.end };
        self.keys().into_iter().filter(|key| allowed.as_ref().is_none_or(|keys| keys.contains(key))).collect()
    }

    /// Every number of that length, in ASCII order.
    pub fn numbers(&self, length: usize) -> Vec<String> {
        let (keys, mut numbers) = (self.keys(), vec![String::new()]);
        for _ in 0..length {
            let pairs = numbers.iter().flat_map(|number| keys.iter().map(move |&key| (number, key)));
            numbers = pairs
                .filter(|&(number, key)| self.may_follow(number, key))
                .map(|(number, key)| format!("{number}{key}"))
                .collect();
        }
        let ends = self.allowed("end");
        numbers.retain(|number| number.ends_with(&ends[..]));
        numbers
    }

    /// Whether `key` may be pressed after the keys of `number`.
    pub fn may_follow(&self, number: &str, key: char) -> bool {
        let is_reached = match number.chars().last() {
            Some(last) => self.hops(last, key),
            None => self.allowed("start").contains(&key),
        };
        let overspends = |(most, keys): &(usize, Vec<char>)| {
            keys.contains(&key) && number.matches(&keys[..]).count() == *most
        };
        is_reached
            && !(self.distinct && number.contains(key))
            && !self.at_most.as_ref().is_some_and(overspends)
    }

    fn hops(&self, from: char, to: char) -> bool {
        (self.stay && from == to)
            || match &self.moves {
                Moves::Table(hops) => hops.contains(&(from, to)),
                Moves::Pieces(pieces) => from != to && pieces.iter().any(|piece| self.leaps(piece, from, to)),
            }
    }

    fn leaps(&self, piece: &str, from: char, to: char) -> bool {
        let [from, to] = [from, to].map(|key| self.cells.iter().position(|&cell| cell == key).unwrap());
        let (down, across) = ((from / WIDTH).abs_diff(to / WIDTH), (from % WIDTH).abs_diff(to % WIDTH));
        let (short, long) = (down.min(across), down.max(across));
        match piece {
            "knight" => (short, long) == (1, 2),
            "king" => long == 1,
            "wazir" => (short, long) == (0, 1),
            "ferz" => (short, long) == (1, 1),
            "camel" => (short, long) == (1, 3),
            "0:2" => (short, long) == (0, 2),
            "rook" => short == 0,
            "bishop" => short == long,
            "pawn" => from == to + WIDTH,
            _queen => short == 0 || short == long,
        }
    }
}
