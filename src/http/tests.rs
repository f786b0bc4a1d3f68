//! What the tests of the real binary cannot see: the router's own list of paths, and a panic.

use std::collections::BTreeSet;

use axum::{body::Body, extract::Request};
use clap::Parser;
use http_body_util::BodyExt;
use prometheus_client::registry::Registry;
use serde_json::{Value, json};
use tower::ServiceExt;

use super::{AppState, HttpService, pages, router};
use crate::{
    api::{
        ENDPOINTS, Endpoint, Question, Route,
        params::{Param, ParamType, Params, Query},
    },
    config::Config,
    domain::Refusal,
    solver::{Cost, Plan},
};

const PANIC_IN: Param = Param::new("panic_in", ParamType::Text, "");

#[derive(Clone, serde::Serialize, utoipa::ToSchema)]
struct Fragile {
    panic_in: String,
}

impl Question for Fragile {
    const ROUTE: Route = Route {
        path: "/fragile",
        operation: "",
        summary: "",
        description: "",
        params: &[PANIC_IN],
        example: "",
    };
    type Answer = Self;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        let panic_in = params.one(&PANIC_IN, |text| Ok(text.to_owned()))?.unwrap_or_default();
        assert_ne!(panic_in, "parse", "secret");
        Ok(Self { panic_in })
    }

    fn query(&self) -> Query {
        Query::default().with(&PANIC_IN, &self.panic_in)
    }

    fn plan(&self) -> Result<Plan<Self>, Refusal> {
        assert_ne!(self.panic_in, "plan", "secret");
        let answer = self.clone();
        Ok(Plan::new(Cost::new(1e9, 0.0), |_| {
            assert_ne!(answer.panic_in, "solve", "secret");
            Ok(answer)
        }))
    }
}

async fn state(endpoints: &'static [Endpoint]) -> &'static AppState {
    #[derive(Parser)]
    struct TestFlags {
        #[command(flatten)]
        config: Config,
    }
    AppState::start(TestFlags::parse_from(["", "--workers=1"]).config, endpoints, Registry::default()).await
}

/// The service, with a question that panics and a handler that panics.
async fn fragile_service() -> impl HttpService {
    async fn broken() {
        panic!("secret");
    }
    static FRAGILE: &[Endpoint] = &[Endpoint::of::<Fragile>()];
    let routes = router::routes()
        .route("/fragile", router::ask::<Fragile>())
        .route("/broken", axum::routing::post(broken));
    router::with_layers(routes, state(FRAGILE).await)
}

async fn send(service: &impl HttpService, request: Request) -> (u16, String) {
    let Ok(response) = service.clone().oneshot(request).await;
    let (head, body) = response.into_parts();
    (head.status.as_u16(), String::from_utf8(body.collect().await.unwrap().to_bytes().into()).unwrap())
}

async fn post(service: &impl HttpService, path: &str, body: Value) -> (u16, String) {
    send(service, Request::post(path).body(Body::from(body.to_string())).unwrap()).await
}

async fn get_json(service: &impl HttpService, path: &str) -> Value {
    serde_json::from_str(&send(service, Request::get(path).body(Body::empty()).unwrap()).await.1).unwrap()
}

#[tokio::test]
async fn the_router_the_index_and_the_spec_list_the_same_routes() {
    // A router shows its paths only in its debug output, as quoted strings.
    let debug = format!("{:?}", router::routes());
    let is_listed =
        |path: &&str| !path.contains("axum_fallback") && pages::asset_paths().all(|asset| asset != *path);
    let routed: BTreeSet<_> =
        debug.split('"').filter(|text| text.starts_with('/')).filter(is_listed).collect();

    let service = router::service(state(ENDPOINTS).await);
    let (index, spec) = (get_json(&service, "/").await, get_json(&service, "/openapi.json").await);
    let indexed = index["routes"].as_array().unwrap().iter().map(|route| route["path"].as_str().unwrap());
    let specified = spec["paths"].as_object().unwrap().keys().map(String::as_str);
    assert_eq!(routed, indexed.collect(), "the router and the index differ");
    assert_eq!(routed, specified.collect(), "the router and the spec differ");
}

#[tokio::test]
async fn a_panic_in_a_handler_is_a_500_that_hides_its_cause() {
    let (status, body) = post(&fragile_service().await, "/broken", json!({})).await;
    assert_eq!(status, 500);
    assert!(body.contains(r#""code":"internal""#) && !body.contains("secret"), "{body}");
}

#[tokio::test]
async fn a_panic_is_one_500_that_hides_its_cause_and_frees_its_worker() {
    let service = fragile_service().await;
    for step in ["parse", "plan", "solve"] {
        let (status, body) = post(&service, "/fragile", json!({"panic_in": step})).await;
        assert_eq!(status, 500);
        assert!(body.contains(r#""code":"internal""#) && !body.contains("secret"), "{body}");
        assert_eq!(post(&service, "/fragile", json!({"panic_in": format!("no {step}")})).await.0, 200);
    }
}

#[tokio::test]
async fn a_panic_in_a_batch_fails_its_item_alone() {
    let items = ["parse", "plan", "solve", "none"]
        .map(|step| json!({"path": "/fragile", "params": {"panic_in": step}}));
    let (_, body) = post(&fragile_service().await, "/batch", json!({"requests": items})).await;
    let body: Value = serde_json::from_str(&body).unwrap();
    let statuses: Vec<_> = body["responses"].as_array().unwrap().iter().map(|item| &item["status"]).collect();
    assert_eq!(statuses, [500, 500, 500, 200]);
}
