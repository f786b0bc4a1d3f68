//! The hops between keys, as sets, with whatever lies on no number left out.
//!
//! Every piece can undo its hops, so the graph of keys is undirected. Only the quota runs one way:
//! it stacks copies of that graph in levels, one for each press that has been spent.

use crate::domain::keypad::{Dialing, Key, Keys, Quota};

const LEVELS: usize = Quota::MOST_PRESSES + 1;

/// Where a walk stands.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// The presses of limited keys so far, this one included.
    pub spent: usize,
    pub key: Key,
}

/// The keys that some number uses, and the hops between them.
#[derive(Clone, Debug)]
pub struct Moves {
    neighbours: [Keys; Key::COUNT],
    /// The keys on which a walk can stand with so many presses spent, and still finish.
    levels: [Keys; LEVELS],
    most_presses: usize,
    pub keys: Keys,
    pub start: Keys,
    pub end: Keys,
    /// The keys whose presses count against the quota.
    pub limited: Keys,
}

impl Moves {
    /// The moves behind the numbers of every length.
    pub fn new(dialing: &Dialing) -> Self {
        let keys = dialing.keypad.keys();
        let mut neighbours = [Keys::default(); Key::COUNT];
        keys.iter().for_each(|key| neighbours[key.index()] = dialing.neighbours(key));
        let (most_presses, limited) = dialing.at_most.map(|quota| (quota.presses(), quota.keys())).unzip();
        let whole = Self {
            neighbours,
            levels: [Keys::default(); LEVELS],
            most_presses: most_presses.unwrap_or(0),
            keys,
            start: dialing.start & keys,
            end: dialing.end & keys,
            limited: limited.unwrap_or_default(),
        };
        whole.prune(&[0, 1])
    }

    /// The moves behind the numbers of that length. Keys that serve only lengths of the other
    /// parity are left out, so that a count of zero, or a small one, is known to be small.
    pub fn for_length(dialing: &Dialing, length: u64) -> Self {
        let parity_of_hops = usize::from(length.is_multiple_of(2));
        // The levels are then filled again: the recurrence needs them right for both parities.
        Self::new(dialing).prune(&[parity_of_hops]).prune(&[0, 1])
    }

    /// Keeps the places that lie on a number whose count of hops has one of these parities.
    fn prune(mut self, parities: &[usize]) -> Self {
        let (forward, backward) = (self.reach(self.start), self.reach(self.end));
        let mut within_quota = [Keys::default(); 2];
        self.levels = [Keys::default(); LEVELS];
        for spent in (0..=self.most_presses).rev() {
            let left = self.most_presses - spent;
            for parity in 0..2 {
                // A limited key is paid for by both the walk to it and the walk on from it.
                let paid_twice = backward.get(left + 1).map_or(Keys::default(), |keys| keys[parity]);
                within_quota[parity] =
                    within_quota[parity] | backward[left][parity] | (paid_twice & self.limited);
            }
            let meet = |total: usize| {
                (0..2).map(move |before| forward[spent][before] & within_quota[before ^ total])
            };
            self.levels[spent] = parities.iter().flat_map(|&total| meet(total)).collect();
        }
        let keys = self.levels.into_iter().collect();
        self.neighbours = self.neighbours.map(|neighbours| neighbours & keys);
        Self { keys, start: self.start & keys, end: self.end & keys, limited: self.limited & keys, ..self }
    }

    /// Where walks from `origin` can stand, by the presses spent and the parity of the hops.
    fn reach(&self, origin: Keys) -> [[Keys; 2]; LEVELS] {
        let mut reached = [[Keys::default(); 2]; LEVELS];
        let mut frontier = [origin - self.limited, Keys::default()];
        let mut next_level = [origin & self.limited, Keys::default()];
        for level in &mut reached[..=self.most_presses] {
            while frontier != [Keys::default(); 2] {
                *level = [0, 1].map(|parity| level[parity] | frontier[parity]);
                let stepped = [self.step(frontier[1]), self.step(frontier[0])];
                next_level = [0, 1].map(|parity| next_level[parity] | (stepped[parity] & self.limited));
                frontier = [0, 1].map(|parity| stepped[parity] - self.limited - level[parity]);
            }
            frontier = std::mem::take(&mut next_level);
        }
        reached
    }

    /// The keys that are one hop from `key`.
    pub fn neighbours(&self, key: Key) -> Keys {
        self.neighbours[key.index()]
    }

    /// The keys that are one hop from any of `keys`.
    pub fn step(&self, keys: Keys) -> Keys {
        keys.iter().map(|key| self.neighbours(key)).collect()
    }

    /// The keys between which a walk can go back and forth for ever, since no quota limits them.
    pub fn core(&self) -> Keys {
        self.step(self.keys - self.limited) - self.limited
    }

    /// The keys on which a walk can stand, for each count of presses that it can have spent.
    pub fn levels(&self) -> &[Keys] {
        let depth = self.levels.iter().rposition(|keys| !keys.is_empty()).map_or(0, |last| last + 1);
        &self.levels[..depth]
    }

    /// Every place, level by level.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.levels
            .iter()
            .enumerate()
            .flat_map(|(spent, keys)| keys.iter().map(move |key| Place { spent, key }))
    }

    /// Those of `keys` that a walk can press next, and still finish, with so many presses spent.
    pub fn allowed(&self, spent: usize, keys: Keys) -> Keys {
        let above = self.levels.get(spent + 1).copied().unwrap_or_default();
        keys & ((self.levels[spent] - self.limited) | (above & self.limited))
    }

    /// Where each [allowed](Self::allowed) key leads, in the order of the keys.
    pub fn press(&self, spent: usize, keys: Keys) -> impl Iterator<Item = Place> {
        let press = move |key| Place { spent: spent + usize::from(self.limited.contains(key)), key };
        self.allowed(spent, keys).iter().map(press)
    }
}
