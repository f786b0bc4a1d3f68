//! Random keypads and rules, and their numbers found by trying every key at every place.

use proptest::{collection::vec, option, prelude::*, sample};

const WIDTH: usize = 4;
const PIECES: [&str; 9] = ["knight", "king", "wazir", "ferz", "camel", "0:2", "rook", "bishop", "queen"];

#[derive(Clone, Debug)]
pub struct Rules {
    /// Rows of [`WIDTH`] keys and holes.
    cells: Vec<char>,
    pieces: Vec<&'static str>,
    stay: bool,
    start: Option<Vec<char>>,
    end: Option<Vec<char>>,
    at_most: Option<(usize, Vec<char>)>,
}

pub fn rules() -> impl Strategy<Value = Rules> {
    let labels = Just("0159AEMZ".chars().collect::<Vec<_>>()).prop_shuffle();
    let cells = (labels, 1..=8_usize, 0..8_usize).prop_flat_map(|(labels, keys, holes)| {
        Just([&labels[..keys], &vec!['.'; holes]].concat()).prop_shuffle()
    });
    cells.prop_flat_map(|cells| {
        let keys: Vec<_> = cells.iter().copied().filter(|&cell| cell != '.').collect();
        let some_keys = || sample::subsequence(keys.clone(), 1..=keys.len());
        let sets = (option::of(some_keys()), option::of(some_keys()), option::of((0..5_usize, some_keys())));
        (vec(sample::select(&PIECES), 1..3), prop::bool::weighted(0.25), sets).prop_map(
            move |(pieces, stay, (start, end, at_most))| Rules {
                cells: cells.clone(),
                pieces,
                stay,
                start,
                end,
                at_most,
            },
        )
    })
}

impl Rules {
    pub fn query(&self) -> String {
        let keys = |keys: &[char]| keys.iter().collect::<String>();
        format!(
            "keypad={}/&piece={}&stay={}&start={}&end={}&at_most={}",
            self.cells.chunks(WIDTH).map(keys).collect::<Vec<_>>().join("/"),
            self.pieces.join(","),
            self.stay,
            self.start.as_deref().map(keys).unwrap_or_default(),
            self.end.as_deref().map(keys).unwrap_or_default(),
            self.at_most.as_ref().map(|(most, set)| format!("{most}:{}", keys(set))).unwrap_or_default(),
        )
    }

    /// Every number of that length, in ASCII order.
    pub fn numbers(&self, length: usize) -> Vec<String> {
        let mut numbers = vec![String::new()];
        for _ in 0..length {
            let longer = numbers.iter().flat_map(|number| {
                let follows = |&&key: &&char| {
                    key != '.' && number.chars().last().is_none_or(|last| self.hops(last, key))
                };
                self.cells
                    .iter()
                    .filter(|key| follows(key))
                    .map(|key| format!("{number}{key}"))
                    .collect::<Vec<_>>()
            });
            numbers = longer.collect();
        }
        numbers.retain(|number| {
            self.start.as_ref().is_none_or(|keys| number.starts_with(&keys[..]))
                && self.end.as_ref().is_none_or(|keys| number.ends_with(&keys[..]))
                && self.at_most.as_ref().is_none_or(|(most, keys)| number.matches(&keys[..]).count() <= *most)
        });
        numbers.sort();
        numbers
    }

    fn hops(&self, from: char, to: char) -> bool {
        if from == to {
            return self.stay;
        }
        let [from, to] = [from, to].map(|key| self.cells.iter().position(|&cell| cell == key).unwrap());
        let (down, across) = ((from / WIDTH).abs_diff(to / WIDTH), (from % WIDTH).abs_diff(to % WIDTH));
        let (short, long) = (down.min(across), down.max(across));
        self.pieces.iter().any(|&piece| match piece {
            "knight" => (short, long) == (1, 2),
            "king" => long == 1,
            "wazir" => (short, long) == (0, 1),
            "ferz" => (short, long) == (1, 1),
            "camel" => (short, long) == (1, 3),
            "0:2" => (short, long) == (0, 2),
            "rook" => short == 0,
            "bishop" => short == long,
            _queen => short == 0 || short == long,
        })
    }
}
