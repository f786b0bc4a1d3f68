//! The graph whose walks are the numbers.
//!
//! A state is a last key together with the memory of the rules, and `automaton` says which states
//! follow which. A [`StateGraph`] lists them, so that the methods need not know any rule. A question's
//! [`GraphPlan`] comes by that graph in one of two ways:
//!
//! - `explored`: a small graph is built while planning. Equivalent keys are merged (`symmetry`), and
//!   the components that remain give the counts' recurrence and growth.
//! - `unrolled`: a large graph is only bounded while planning. The run builds a layer of it for each
//!   position in a number.
//!
//! `groups` hands that graph on as walks to be counted.

mod automaton;
mod explored;
mod groups;
mod plan;
mod states;
mod symmetry;
mod unrolled;

pub use automaton::Automaton;
pub use explored::ExploredGraph;
pub use groups::{GroupBy, KeyGroups};
pub use plan::{GraphPlan, Lengths};
pub use states::{GraphLayer, StateGraph, Vertex};
