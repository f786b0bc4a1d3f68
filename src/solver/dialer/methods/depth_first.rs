//! Visits every number in which no key is pressed twice, by a depth-first search that keeps no table.
//!
//! The table has a state for each set of keys, and its plan must allow for them all. On a large keypad with
//! few hops, the numbers themselves are far fewer.
//!
//! Cost: one press for each prefix of a number, and no memory. Exact. The plan estimates the prefixes from
//! a sample of each length (Knuth's estimator, with resampling), and the run asks the job for any excess.

use crate::{
    domain::{
        Code, Refusal,
        big::Natural,
        keypad::{Key, Keys},
    },
    solver::{
        Cost, Halt, Job, StepLimit,
        calibration::dialer::depth_first::{PRESS_NANOS, SETUP_NANOS},
        dialer::{
            graph::{Automaton, GraphPlan, GroupBy},
            task::DialerTask,
        },
        planner::{Algorithm, Estimate},
        scaled::rounded_up,
    },
};

/// The prefixes of each length that the estimate follows. It then errs by about a third.
const SAMPLE: usize = 64;
/// So many presses take hours. The estimate stops here, so that planning stays quick.
pub const MOST_PRESSES: f64 = 1e12;
/// The presses between two checkpoints.
const CHECK_INTERVAL: u64 = 1 << 14;
/// The memory of the search and its counts, and of the plan's attempt to explore the graph.
const BYTES: f64 = 131_072.0;

/// Counts the numbers one by one.
pub struct DepthFirst;

impl Algorithm<DialerTask> for DepthFirst {
    fn estimate(&self, task: &DialerTask) -> Option<Estimate> {
        Some(NumberTree::new(&task.graph, task.length)?.cost().into())
    }

    fn run(&self, task: &DialerTask, job: &Job) -> Result<Vec<Natural>, Halt> {
        let (groups, mut counts) = (task.groups, vec![0_u64; task.groups.len()]);
        let tree = NumberTree::new(&task.graph, task.length).expect("it was estimated");
        tree.visit(task.up_to, job, |number| {
            let key = if groups.by == Some(GroupBy::End) { number[number.len() - 1] } else { number[0] };
            counts[groups.index(key)] += 1;
        })?;
        let reduced = |count: u64| task.modulus.map_or(count, |modulus| count % modulus.get()).into();
        Ok(counts.into_iter().map(reduced).collect())
    }
}

/// A node of the tree: a number's first keys, which the rules allow so far.
#[derive(Clone, Copy)]
struct Prefix {
    memory: u64,
    pressed: Keys,
    /// The keys that one hop leads to, and that have not been pressed.
    choices: Keys,
}

/// The prefixes of the numbers of one length, if the rules forbid repeats and make a large graph.
pub struct NumberTree {
    automaton: Automaton,
    length: usize,
    /// About how many presses it takes to visit them all.
    presses: f64,
}

impl NumberTree {
    pub fn new(graph: &GraphPlan, length: u64) -> Option<Self> {
        let automaton = graph.without_repeats()?.clone();
        let tree = Self { automaton, length: length.try_into().ok()?, presses: 0.0 };
        Some(Self { presses: tree.estimate_presses()?, ..tree })
    }

    /// What one [`visit`](Self::visit) takes.
    pub fn cost(&self) -> Cost {
        Cost::new(SETUP_NANOS + PRESS_NANOS * self.presses, BYTES)
    }

    /// Shows `each` every number of the tree's length, or `up_to` it, in ASCII order.
    pub fn visit(&self, up_to: bool, job: &Job, each: impl FnMut(&[Key])) -> Result<(), Halt> {
        // The plan's margin on the time of a press also covers the error of its estimate.
        let paid = rounded_up(1.5 * self.presses) + CHECK_INTERVAL;
        let limit = StepLimit { paid, most: u64::MAX, step: Cost::new(PRESS_NANOS, 0.0) };
        let (shortest, number) = (if up_to { 1 } else { self.length }, Vec::with_capacity(Key::COUNT));
        Search { tree: self, shortest, number, each, presses: 0, next_check: 0, limit, job }
            .extend(self.root())
    }

    /// How many numbers there are of each length from 1 to the tree's.
    pub fn count_by_length(&self, job: &Job) -> Result<Vec<Natural>, Halt> {
        let mut counts = vec![0_u64; self.length];
        self.visit(true, job, |number| counts[number.len() - 1] += 1)?;
        Ok(counts.into_iter().map(Natural::from).collect())
    }

    fn root(&self) -> Prefix {
        Prefix { memory: 0, pressed: Keys::default(), choices: self.automaton.start }
    }

    /// `prefix` and one more `key`, if the rules allow that.
    #[inline]
    fn press(&self, prefix: Prefix, key: Key) -> Option<Prefix> {
        let (memory, pressed) =
            (self.automaton.rules.press(prefix.memory, key).ok()?, prefix.pressed | key.into());
        Some(Prefix { memory, pressed, choices: self.automaton.next[key.index()] - pressed })
    }

    /// Follows an evenly spaced sample of the prefixes of each length. Each stands for `weight` of them.
    fn estimate_presses(&self) -> Option<f64> {
        let mut random = fastrand::Rng::with_seed(0);
        let (mut sample, mut weight, mut presses) = (vec![self.root()], 1.0, 0.0);
        for _ in 0..self.length {
            let choices: usize = sample.iter().map(|prefix| prefix.choices.len()).sum();
            presses += weight * choices as f64;
            if presses > MOST_PRESSES {
                return None;
            }
            let spacing = choices.div_ceil(SAMPLE).max(1);
            let all = sample.iter().flat_map(|&prefix| prefix.choices.iter().map(move |key| (prefix, key)));
            let chosen = all.skip(random.usize(..spacing)).step_by(spacing);
            sample = chosen.filter_map(|(prefix, key)| self.press(prefix, key)).collect();
            weight *= spacing as f64;
        }
        Some(presses)
    }
}

/// A visit that is under way.
struct Search<'a, F> {
    tree: &'a NumberTree,
    shortest: usize,
    /// The keys of the prefix that is being extended.
    number: Vec<Key>,
    each: F,
    presses: u64,
    next_check: u64,
    limit: StepLimit,
    job: &'a Job,
}

impl<F: FnMut(&[Key])> Search<'_, F> {
    fn extend(&mut self, prefix: Prefix) -> Result<(), Halt> {
        if self.presses >= self.next_check {
            self.check()?;
        }
        let (tree, length) = (self.tree, self.number.len() + 1);
        for key in prefix.choices.iter() {
            self.presses += 1;
            let Some(longer) = tree.press(prefix, key) else { continue };
            self.number.push(key);
            let automaton = &tree.automaton;
            if length >= self.shortest
                && automaton.end.contains(key)
                && automaton.rules.end(longer.memory).is_ok()
            {
                (self.each)(&self.number);
            }
            if length < tree.length {
                self.extend(longer)?;
            }
            self.number.pop();
        }
        Ok(())
    }

    /// Stops if the job is cancelled, or cannot afford to go on.
    #[cold]
    fn check(&mut self) -> Result<(), Halt> {
        self.next_check = self.presses + CHECK_INTERVAL;
        self.job.advance(self.presses, self.limit.paid)?;
        if self.limit.allows_more(self.presses, self.job)? {
            return Ok(());
        }
        let detail = format!(
            "These rules allow over {} numbers and beginnings of numbers, and going through them all would pass \
             the limit on time. Send a smaller `n`, or fewer keys.",
            self.presses,
        );
        Err(Refusal::new(Code::TooCostly, detail).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{domain::keypad::Dialing, solver::Allowance};

    #[test]
    fn a_search_that_outgrows_its_estimate_goes_on_only_if_the_job_can_afford_it() {
        let mut automaton = Automaton::new(&Dialing::default());
        automaton.next = [automaton.keys; Key::COUNT];
        let tree = NumberTree { automaton, length: 6, presses: 0.0 };
        assert_eq!(tree.count_by_length(&Job::default()).unwrap()[5], 151_200_u32);

        let job = Job::default();
        job.allow(Allowance::outright(Cost::default()));
        assert!(matches!(
            tree.count_by_length(&job),
            Err(Halt::Refused(Refusal { code: Code::TooCostly, .. }))
        ));
    }
}
