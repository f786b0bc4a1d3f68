//! The trait that every question implements.

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    advice::Edit,
    layout::AnswerLayout,
    params::{Param, Params, Query},
};
use crate::{domain::Refusal, solver::Plan};

/// Where a question is asked, and how it is documented.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    /// Its URL path, whose segments are also its subcommand: `/dialer/numbers`.
    pub path: &'static str,
    /// The name that generated clients give it, in snake case: `dialer_numbers`.
    pub operation: &'static str,
    /// What it answers, in one line with no full stop.
    pub summary: &'static str,
    /// The question in full, in Markdown.
    pub description: &'static str,
    /// Every parameter that it takes, in the order to show them.
    pub params: &'static [Param],
    /// A cheap query with a short answer. The spec and `--help` show it, and the spec solves it.
    pub example: &'static str,
}

/// A question that the service answers.
///
/// A new question implements this trait, and gets one line in the router and one in
/// [`ENDPOINTS`](super::ENDPOINTS). Its part of the spec, its place in a batch and its subcommand
/// all follow from those.
pub trait Question: Sized + Send + Sync + 'static {
    /// Where the question is asked.
    const ROUTE: Route;

    /// Which list of the answer becomes the rows of a table.
    const LAYOUT: AnswerLayout = AnswerLayout::Row;

    /// The answer, as a struct whose floats are all finite. A `query` field is added to its JSON and
    /// to its schema. The schema's name must be unique among all the answers and their parts.
    type Answer: Serialize + ToSchema + 'static;

    /// Validates the parameters. This runs on the async runtime, so it must do no heavy work.
    ///
    /// Refuses a parameter that is missing, invalid or in conflict.
    fn parse(params: &Params) -> Result<Self, Refusal>;

    /// The canonical query, which parses back to this question. The path and this query make the
    /// cache key, so it must hold everything that the answer depends on.
    fn query(&self) -> Query;

    /// Picks a method and bounds its cost, from the question alone. This runs on the async runtime,
    /// and dozens of times to advise on one refusal, so it must take microseconds at any size. The plan
    /// itself runs on a worker's thread.
    ///
    /// Refuses what no limits could allow. The engine compares the cost with the limits.
    fn plan(&self) -> Result<Plan<Self::Answer>, Refusal>;

    /// Whether the answer is plain without any work, as for a piece that cannot move. A refusal never
    /// advises such a question.
    fn is_trivial(&self) -> bool {
        false
    }

    /// The edits that bring the question down to `size`, where that takes more than one parameter, as a
    /// smaller board does. Advice changes those parameters in no other way.
    fn shrink(&self, _size: u64) -> Vec<Edit> {
        Vec::new()
    }

    /// The method that gave `answer`, for logs and metrics, where there is a choice of them.
    fn method(_answer: &Self::Answer) -> &'static str {
        "auto"
    }
}
