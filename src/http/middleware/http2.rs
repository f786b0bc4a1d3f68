//! Charges each HTTP/2 stream to the [`StreamBudget`], and gives a 429 when that is spent.
//!
//! The server adds its connection's [`ConnectionAllowance`] to each HTTP/2 request, as an
//! extension. An HTTP/1 request has none, and passes through untouched.

use axum::{
    extract::{Request, State},
    middleware::Next,
    response::{IntoResponse, Response},
};

use crate::http::{
    budget::streams::{self, ConnectionAllowance, StreamBudget},
    problem::Problem,
};

pub async fn charge(
    State(budget): State<&'static StreamBudget>,
    mut request: Request,
    next: Next,
) -> Response {
    let Some(allowance) = request.extensions_mut().remove::<ConnectionAllowance>() else {
        return next.run(request).await;
    };
    let request_bytes = streams::request_bytes(&request);
    // Boxing this keeps it out of the future of every HTTP/1 request.
    let charged = Box::pin(budget.charge(&allowance, request_bytes, next.run(request)));
    charged.await.map_err(Problem::from).into_response()
}
