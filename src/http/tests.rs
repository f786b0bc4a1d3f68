//! What the real binary has no way to trigger.

use axum::{body::Body, extract::Request};
use clap::Parser;
use http_body_util::BodyExt;
use serde_json::{Value, json};

use super::{front::Peer, *};
use crate::{
    api::{
        Question, Route,
        params::{Param, ParamType, Params, Query},
    },
    domain::Refusal,
    solver::{Cost, Halt, Job, Plan},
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
    type Steps = ();
    type Answer = Self;

    fn parse(params: &Params) -> Result<Self, Refusal> {
        let panic_in = params.one(&PANIC_IN, |text| Ok(text.to_owned()))?.unwrap_or_default();
        assert_ne!(panic_in, "parse", "secret");
        Ok(Self { panic_in })
    }

    fn query(&self) -> Query {
        Query::default().with(&PANIC_IN, &self.panic_in)
    }

    fn plan(&self) -> Result<Plan<()>, Refusal> {
        assert_ne!(self.panic_in, "plan", "secret");
        Ok(Plan { steps: (), cost: Cost::new(1e9, 0.0) })
    }

    fn solve(&self, (): (), _: &Job) -> Result<Self, Halt> {
        assert_ne!(self.panic_in, "solve", "secret");
        Ok(self.clone())
    }
}

async fn service() -> Peer {
    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        config: Config,
    }
    static TOPICS: &[Endpoint] = &[Endpoint::of::<Fragile>()];
    let config = Flags::parse_from(["", "--workers=1"]).config;
    Front::new(&App::start(config, TOPICS, Registry::default()).await).connect()
}

async fn post(service: &Peer, path: &str, body: Value) -> (u16, String) {
    let request = Request::post(path).body(Body::from(body.to_string())).unwrap();
    let (head, body) = service.respond(request).await.into_parts();
    (head.status.as_u16(), String::from_utf8(body.collect().await.unwrap().to_bytes().into()).unwrap())
}

#[tokio::test]
async fn a_panic_is_one_500_that_hides_its_cause_and_frees_its_worker() {
    let service = service().await;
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
    let (_, body) = post(&service().await, "/batch", json!({"requests": items})).await;
    let body: Value = serde_json::from_str(&body).unwrap();
    let statuses: Vec<_> = body["responses"].as_array().unwrap().iter().map(|item| &item["status"]).collect();
    assert_eq!(statuses, [500, 500, 500, 200]);
}
