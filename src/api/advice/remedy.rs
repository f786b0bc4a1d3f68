//! The changes that may get a refused question answered.

use crate::{
    api::params::{Param, ParamType, Params},
    domain::Board,
};

/// A new value for a parameter, or `None` to leave it out.
pub type Edit = (Param, Option<String>);

/// The edits that bring a question down to a size, as [`Question::shrink`](crate::api::Question::shrink)
/// gives them.
pub type Shrink = dyn Fn(u64) -> Vec<Edit> + Send;

/// The parameters that only add a part to the answer.
const EXTRAS: [&str; 2] = ["percentile", "by"];
/// The parameters without which it is another kind of question. Advice may name one, but never as `would_fit`.
const RULES: [&str; 7] = ["up_to", "normalize", "at_most", "distinct", "stay", "blocked", "legal"];

/// A kind of change. All but [`Without`](Self::Without) have a size, which is searched for.
#[derive(Clone, Copy)]
pub enum Remedy {
    /// A smaller value of one parameter.
    Lower(&'static Param),
    /// A larger one. More moves bring a far target out of the tail, and let a `legal` walk mix.
    Raise(&'static Param),
    /// A smaller board, or whatever else the question knows how to shrink.
    Shrink,
    /// That, with every other size cut to the square of the side: about the moves that it takes to cross.
    ShrinkAll,
    /// The question without one parameter.
    Without(&'static Param),
}

impl Remedy {
    /// Whether it leaves the choice of a method to the planner, and changes nothing else.
    pub fn drops_method(self) -> bool {
        matches!(self, Self::Without(param) if param.name == "method")
    }

    /// Whether the result is the same kind of question.
    pub fn keeps_kind(self) -> bool {
        !matches!(self, Self::Without(param) if RULES.contains(&param.name))
    }
}

/// A refused question, as advice edits it.
pub struct Original {
    pub params: Params,
    pub query: String,
    pub is_trivial: bool,
    pub shrink: Box<Shrink>,
}

impl Original {
    /// The parameter of this name, if it was sent.
    pub fn sent(&self, name: &str) -> Option<&'static Param> {
        self.declared(name).filter(|param| self.params.has(param))
    }

    fn declared(&self, name: &str) -> Option<&'static Param> {
        self.params.declared().iter().find(|param| param.name == name)
    }

    /// A later first point, for a curve whose early points cannot be found.
    pub fn later_start(&self) -> Option<Remedy> {
        self.sent("target").and(self.declared("k_min")).map(Remedy::Raise)
    }

    /// The changes of one size each.
    pub fn resizings(&self) -> Vec<Remedy> {
        let more_moves = self.sent("target").and(self.sent("k")).map(Remedy::Raise);
        let shrink = (!(self.shrink)(1).is_empty()).then_some(Remedy::Shrink);
        self.own_sizes().map(Remedy::Lower).chain(more_moves).chain(shrink).collect()
    }

    /// The changes that are worth naming if nothing else helps.
    pub fn last_resorts(&self) -> impl Iterator<Item = Remedy> {
        EXTRAS.into_iter().chain(RULES).filter_map(|name| self.sent(name)).map(Remedy::Without)
    }

    /// The parameters that drive the cost, but for those that `shrink` looks after.
    fn own_sizes(&self) -> impl Iterator<Item = &'static Param> {
        let shrunk = (self.shrink)(u64::MAX);
        self.params.declared().iter().filter(move |param| {
            param.drives_cost
                && self.params.integer(param).is_ok()
                && shrunk.iter().all(|(other, _)| other.name != param.name)
        })
    }

    fn value(&self, param: &Param) -> u64 {
        self.params.integer(param).unwrap_or(0)
    }

    /// The sizes that `remedy` may take, from the least up to but not including the second.
    pub fn sizes(&self, remedy: Remedy) -> (u64, u64) {
        let range = |param: &Param| match param.kind {
            ParamType::Integer { min, max } => (min, max),
            _ => (0, 0),
        };
        match remedy {
            Remedy::Lower(param) => (range(param).0, self.value(param)),
            Remedy::Raise(param) if param.name == "k_min" => {
                (self.value(param) + 1, self.sent("k").map_or(0, |moves| self.value(moves)))
            }
            Remedy::Raise(param) => (self.value(param) + 1, range(param).1 + 1),
            Remedy::Shrink | Remedy::ShrinkAll => (1, Board::LONGEST_SIDE.into()),
            Remedy::Without(_) => (0, 1),
        }
    }

    /// The edits that `remedy` makes at this `size`.
    pub fn edits(&self, remedy: Remedy, size: u64) -> Vec<Edit> {
        let set = |param: &Param, value: u64| (*param, Some(value.to_string()));
        match remedy {
            Remedy::Lower(param) | Remedy::Raise(param) => vec![set(param, size)],
            Remedy::Shrink => (self.shrink)(size),
            Remedy::ShrinkAll => {
                let most = size.saturating_mul(size);
                let cut =
                    self.own_sizes().filter(|param| self.value(param) > most).map(|param| set(param, most));
                let from_the_start = self.sent("k_min").map(|param| (*param, None));
                (self.shrink)(size).into_iter().chain(cut).chain(from_the_start).collect()
            }
            Remedy::Without(param) => vec![(*param, None)],
        }
    }

    /// The parameters after these `edits`, unless one of them is invalid.
    pub fn edited(&self, edits: &[Edit]) -> Option<Params> {
        let mut params = self.params.clone();
        for (param, value) in edits {
            params.remove(param);
            if let Some(value) = value {
                params.add(param, value).ok()?;
            }
        }
        Some(params)
    }

    /// How far `remedy` at this `size` takes the question from what was asked. The least change is the one
    /// that a refusal gives as `would_fit`.
    pub fn distance(&self, remedy: Remedy, size: u64) -> (u8, u64) {
        match remedy {
            // This asks for the very same answer.
            _ if remedy.drops_method() => (0, 0),
            Remedy::Raise(param) if param.name == "k_min" => (1, 0),
            Remedy::Lower(param) | Remedy::Raise(param) => {
                let value = self.value(param);
                (2, value.max(size) / value.min(size).max(1))
            }
            Remedy::Shrink => (3, 0),
            Remedy::ShrinkAll => (4, 0),
            Remedy::Without(_) => (5, 0),
        }
    }
}
