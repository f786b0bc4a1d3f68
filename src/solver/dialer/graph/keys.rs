//! The hops between keys, as bit sets, without the keys that no number uses.
//!
//! Every piece can undo its hops, so this graph is undirected. A quota makes a layered graph of it:
//! level p is a copy for the walks that have spent p presses, and pressing a limited key leads one
//! level up.

use crate::domain::keypad::{Dialing, Key, Keys, Quota};

const LEVELS: usize = Quota::MOST_PRESSES + 1;

/// All that decides how a walk may go on: its last key, and how much of the quota it has spent.
#[derive(Clone, Copy, Debug)]
pub struct WalkState {
    /// The presses of limited keys so far, this one included.
    pub spent: usize,
    pub key: Key,
}

/// The keys that some number uses, and the hops between them.
#[derive(Clone, Debug)]
pub struct KeyGraph {
    neighbours: [Keys; Key::COUNT],
    /// The keys on which a walk can stand with so many presses spent, and still finish.
    levels: [Keys; LEVELS],
    /// The presses that the quota allows, or 0 if there is no quota.
    most_presses: usize,
    /// Every key that some number uses.
    pub keys: Keys,
    /// The keys that a number may begin with.
    pub start: Keys,
    /// The keys that a number may end with.
    pub end: Keys,
    /// The keys whose presses count against the quota.
    pub limited: Keys,
}

impl KeyGraph {
    /// The graph for numbers of any length.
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

    /// The graph for numbers of that length. Keys that serve only lengths of the other
    /// parity are left out, so that a count of zero, or a small one, is known to be small.
    pub fn for_length(dialing: &Dialing, length: u64) -> Self {
        let parity_of_hops = usize::from(length.is_multiple_of(2));
        // The second pruning fills the levels for both parities again, as the recurrence needs them.
        Self::new(dialing).prune(&[parity_of_hops]).prune(&[0, 1])
    }

    /// Keeps the states that lie on a number whose count of hops has one of these parities. A state
    /// does if a walk from a start and a walk from an end meet there, together within the quota.
    fn prune(mut self, parities: &[usize]) -> Self {
        let (forward, backward) = (self.reachable(self.start), self.reachable(self.end));
        let mut within_quota = [Keys::default(); 2];
        self.levels = [Keys::default(); LEVELS];
        for spent in (0..=self.most_presses).rev() {
            let left = self.most_presses - spent;
            for parity in 0..2 {
                // Both walks count the press of the key where they meet, so a limited key allows one more.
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

    /// The keys that walks from `origin` can reach, by the presses spent and the parity of the hops.
    /// It is a breadth-first search, one level at a time.
    fn reachable(&self, origin: Keys) -> [[Keys; 2]; LEVELS] {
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

    /// The keys that lie on a cycle within a level: the unlimited keys with an unlimited neighbour.
    pub fn cyclic_keys(&self) -> Keys {
        self.step(self.keys - self.limited) - self.limited
    }

    /// The keys on which a walk can stand, for each count of presses that it can have spent.
    pub fn levels(&self) -> &[Keys] {
        let depth = self.levels.iter().rposition(|keys| !keys.is_empty()).map_or(0, |last| last + 1);
        &self.levels[..depth]
    }

    /// Every state, level by level.
    pub fn states(&self) -> impl Iterator<Item = WalkState> {
        self.levels
            .iter()
            .enumerate()
            .flat_map(|(spent, keys)| keys.iter().map(move |key| WalkState { spent, key }))
    }

    /// Those of `keys` that a walk can press next, and still finish, with so many presses spent.
    pub fn allowed(&self, spent: usize, keys: Keys) -> Keys {
        let above = self.levels.get(spent + 1).copied().unwrap_or_default();
        keys & ((self.levels[spent] - self.limited) | (above & self.limited))
    }

    /// The state to which each [allowed](Self::allowed) key leads, in the order of the keys.
    pub fn press(&self, spent: usize, keys: Keys) -> impl Iterator<Item = WalkState> {
        let press = move |key| WalkState { spent: spent + usize::from(self.limited.contains(key)), key };
        self.allowed(spent, keys).iter().map(press)
    }

    /// How many walks of 1 to `longest` keys begin at a start, unless they are more than `limit`.
    pub fn count_prefixes(&self, longest: u64, limit: f64) -> Option<f64> {
        let no_walks = vec![[0.0; Key::COUNT]; self.levels().len()];
        let mut walks = no_walks.clone();
        self.press(0, self.start).for_each(|start| walks[start.spent][start.key.index()] = 1.0);

        let mut prefixes = 0.0;
        for _ in 0..longest {
            prefixes += walks.as_flattened().iter().sum::<f64>();
            if prefixes > limit {
                return None;
            }
            let before = std::mem::replace(&mut walks, no_walks.clone());
            for WalkState { spent, key } in self.states() {
                for next in self.press(spent, self.neighbours(key)) {
                    walks[next.spent][next.key.index()] += before[spent][key.index()];
                }
            }
        }
        Some(prefixes)
    }
}
