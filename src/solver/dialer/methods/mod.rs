//! The algorithms that count numbers. To add one, implement `Algorithm` in a new file, and give it a line.

pub mod depth_first;
mod memo;
mod recursion;
mod top_down;

use super::{
    graph::ExploredGraph,
    task::{DialerMethod, DialerTask},
};
use crate::{
    domain::Refusal,
    solver::{
        counting::{CountingSweep, Jump},
        planner::{Line, auto, on_request},
    },
};

/// The count of the numbers in each group. On a small graph, the top-down methods never beat the sweep.
pub static COUNT: &[Line<DialerTask>] = &[
    auto(DialerMethod::Recurrence, &[&Jump]),
    auto(DialerMethod::BottomUp, &[&CountingSweep]),
    auto(DialerMethod::Recursion, &[&depth_first::DepthFirst]),
    on_request(DialerMethod::Memo, &[&memo::Memo]),
    on_request(DialerMethod::Recursion, &[&recursion::Recursion]),
];

/// Why the `forced` method has declined `task`.
pub fn refusal(forced: Option<DialerMethod>, task: &DialerTask) -> Refusal {
    let method = forced.map_or("auto", <&str>::from);
    let detail = match (task.graph.explored(), forced) {
        (None, Some(DialerMethod::Recursion)) => format!(
            "`{method}` needs a graph of at most {} states, or `distinct` and at most {:e} presses in all. \
             These rules make more. Leave `method` out.",
            ExploredGraph::MOST_STATES,
            depth_first::MOST_PRESSES,
        ),
        (None, _) => format!(
            "`{method}` needs a graph of at most {} states, and these rules make more. Send `method=bottom_up`, \
             or leave it out.",
            ExploredGraph::MOST_STATES,
        ),
        (Some(explored), Some(DialerMethod::Recursion)) => {
            return recursion::refusal(&explored.graph, task.length);
        }
        (Some(_), _) => format!(
            "`{method}` works out determinants in 128 bits, and these rules may need more. Leave `method` out."
        ),
    };
    Refusal::unsupported("method", detail)
}
