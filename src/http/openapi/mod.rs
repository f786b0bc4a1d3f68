//! The OpenAPI document, made from the table of questions and the catalog of service routes.

mod batch;
mod components;
mod params;
mod problems;
mod questions;
mod service;
mod tables;

use std::sync::LazyLock;

use axum::{http::header::CONTENT_TYPE, response::IntoResponse};
use utoipa::openapi::{
    Components, InfoBuilder, LicenseBuilder, OpenApi, OpenApiBuilder, Server, tag::TagBuilder,
};

use crate::api::{ENDPOINTS, Endpoint};

const DESCRIPTION: &str = "\
How likely a chess knight is to stay on a board, and how many numbers it can dial on a keypad.

Every question takes `GET` with a query string, or `POST` with the same names as a JSON object or a form. \
Names and values ignore case and surrounding space. An integer may also be a string such as `1,000`, `1e18` \
or `10^9+7`, and is read exactly. Send one past 2^53 as a string, since many JSON encoders round \
it. An unknown name is refused.

Every answer has `query`, which asks the same question again. Integers that can pass 2^53 are decimal \
strings. An error is an RFC 9457 problem with a stable `code`. Only a request that cannot be read as HTTP, or \
has over 100 headers or 64 KiB of URL and headers, may get a bare 400, 414 or 431 with no body.";

const TAGS: [(&str, &str); 3] = [
    ("probability", "A piece that moves at random on a board"),
    ("dialer", "A piece that hops on a keypad"),
    ("service", "Batches, health, limits and metrics"),
];

/// The document in each format.
pub struct Spec {
    /// As `/openapi.json` serves it.
    pub json: String,
    /// As `/openapi.yaml` serves it.
    pub yaml: String,
}

impl Spec {
    /// The spec of a service that answers `endpoints`.
    ///
    /// # Panics
    /// If a question's example is refused, which the tests rule out.
    pub fn of(endpoints: &'static [Endpoint]) -> Self {
        let document = document(endpoints);
        Self {
            json: document.to_pretty_json().expect("the spec's keys are strings"),
            yaml: document.to_yaml().expect("the spec's keys are strings"),
        }
    }
}

fn document(endpoints: &'static [Endpoint]) -> OpenApi {
    let license = env!("CARGO_PKG_LICENSE");
    let info = InfoBuilder::new()
        .title(env!("CARGO_PKG_NAME"))
        .version(env!("CARGO_PKG_VERSION"))
        .description(Some(DESCRIPTION))
        .license(Some(LicenseBuilder::new().name(license).identifier(Some(license)).build()));
    let tags =
        TAGS.map(|(name, description)| TagBuilder::new().name(name).description(Some(description)).build());
    let mut document =
        OpenApiBuilder::new().info(info).servers(Some([Server::new("/")])).tags(Some(tags)).build();

    let mut components = Components::new();
    for endpoint in endpoints {
        document
            .paths
            .paths
            .insert(endpoint.route.path.to_owned(), questions::describe(endpoint, &mut components));
    }
    document.paths.paths.extend(service::describe(endpoints, &mut components));
    problems::describe(&mut components);
    document.components = Some(components);
    document
}

/// Making the spec solves its examples. They are cheap and are solved once, so they need no worker.
static SERVED: LazyLock<Spec> = LazyLock::new(|| Spec::of(ENDPOINTS));

pub(super) async fn json() -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/json")], SERVED.json.as_str())
}

pub(super) async fn yaml() -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/yaml")], SERVED.yaml.as_str())
}
