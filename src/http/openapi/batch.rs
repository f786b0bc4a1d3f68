//! Describes `/batch` in the spec. Its items are typed by the schemas of the questions.

use serde_json::json;
use utoipa::openapi::{
    ArrayBuilder, Components, Object, ObjectBuilder, OneOfBuilder, PathItem, Ref, Required, ResponseBuilder,
    Type,
    path::{HttpMethod, OperationBuilder},
    request_body::RequestBodyBuilder,
    schema::{AnyOfBuilder, SchemaType},
};

use super::{components::content, params, problems, tables};
use crate::{api::Endpoint, engine::batch::MOST_QUESTIONS, http::handlers::batch::list::MAX_ID_CHARS};

const DESCRIPTION: &str = "\
Answers come in the order of asking. An item that is refused fails alone, with its problem as its body. The \
batch shares one deadline, and one limit of 16 MiB on its answers.

With `path`, the body is instead a table of up to 10,000 rows, as CSV, JSON Lines or a JSON list of objects. \
A column named for a parameter gives it, other columns are carried through, and the rest of the query holds \
for every row. The table comes back with the answers beside the rows.";

/// `post` is the start of the `POST` operation. `GET` takes ranges.
pub fn describe(post: OperationBuilder, endpoints: &[Endpoint], components: &mut Components) -> PathItem {
    add_request_schemas(endpoints, components);
    add_answer_schemas(endpoints, components);

    let main_routes =
        endpoints.iter().map(|endpoint| &endpoint.route).filter(|route| route.path.rfind('/') == Some(0));
    let requests: Vec<_> =
        main_routes.map(|route| json!({"path": route.path, "params": params::example_body(route)})).collect();
    let mut request = content("BatchRequest", Some(json!({"requests": requests})));
    request.schema = Some(AnyOfBuilder::new().item(named("BatchRequest")).item(questions()).into());
    let mut body =
        RequestBodyBuilder::new().required(Some(Required::True)).content("application/json", request);
    let mut response = ResponseBuilder::new()
        .description("An outcome for each question, or the table with its answers.")
        .header("Retry-After", problems::retry_after("Seconds to wait, if an item got a 429 or a 503."))
        .content("application/json", content("BatchAnswer", None));
    for tables::Sample { media_type, asked, answered } in tables::SAMPLES {
        body = body.content(media_type, tables::file(asked));
        response = response.content(media_type, content("BatchAnswer", Some(answered.into())));
    }

    let post = post
        .operation_id(Some("batch"))
        .description(Some(DESCRIPTION))
        .parameters(Some(tables::parameters(endpoints, components)))
        .request_body(Some(body.build()));
    let post = problems::respond(post.response("200", response), &tables::STATUSES);
    let get = tables::describe_ranges(endpoints, components);
    PathItem::builder().operation(HttpMethod::Get, get).operation(HttpMethod::Post, post).build()
}

/// `BatchQuestion` is a union in which the `path` decides the type of the `params`.
fn add_request_schemas(endpoints: &[Endpoint], components: &mut Components) {
    let mut question = OneOfBuilder::new().description(Some("One question of a batch."));
    for Endpoint { route, .. } in endpoints {
        let name = params::pascal_case(route.operation) + "BatchQuestion";
        let item = object(&format!("A question for `{}`.", route.path))
            .property("id", id("A label that comes back with the outcome."))
            .property("path", path(route.path))
            .required("path")
            .property("params", named(&params::request_name(route)));
        question = question.item(named(&name));
        components.schemas.insert(name, item.into());
    }
    components.schemas.insert("BatchQuestion".to_owned(), question.into());
    let request = object("Many questions.").property("requests", questions()).required("requests");
    components.schemas.insert("BatchRequest".to_owned(), request.into());
}

/// `BatchOutcome` is a union in which the `path` decides the type of the `body`.
fn add_answer_schemas(endpoints: &[Endpoint], components: &mut Components) {
    let outcome = |description: &str| {
        let status = ObjectBuilder::new().schema_type(Type::Integer).description(Some("Its HTTP status."));
        let id = id("The question's `id`, if it had one.");
        object(description).property("id", id).property("status", status).required("status").required("body")
    };
    let mut outcomes = AnyOfBuilder::new().description(Some("What one question would have got alone."));
    for endpoint @ Endpoint { route, .. } in endpoints {
        let name = params::pascal_case(route.operation) + "BatchOutcome";
        let body = AnyOfBuilder::new().item(named(&endpoint.schemas()[0].0)).item(named("Problem"));
        let item = outcome(&format!("The answer of `{}`, or its problem.", route.path))
            .property("path", path(route.path))
            .required("path")
            .property("body", body);
        outcomes = outcomes.item(named(&name));
        components.schemas.insert(name, item.into());
    }
    let unrouted = outcome("The problem of a question whose `path` is missing, or is no route.")
        .property("path", ObjectBuilder::new().schema_type(Type::String))
        .property("body", named("Problem"));
    components.schemas.insert("UnroutedBatchOutcome".to_owned(), unrouted.into());
    components.schemas.insert("BatchOutcome".to_owned(), outcomes.item(named("UnroutedBatchOutcome")).into());

    // With no `type`, the schema also admits a table, which is text or a list. A union would say that more
    // plainly, but would cost generated clients their typed `responses`.
    let answer = object("For a list of requests, an outcome for each, in the same order. Or else the table.")
        .schema_type(SchemaType::AnyValue)
        .property("responses", ArrayBuilder::new().items(named("BatchOutcome")))
        .required("responses");
    components.schemas.insert("BatchAnswer".to_owned(), answer.into());
}

fn path(path: &str) -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::String).enum_values(Some([path]))
}

fn questions() -> ArrayBuilder {
    ArrayBuilder::new().items(named("BatchQuestion")).max_items(Some(MOST_QUESTIONS))
}

fn id(description: &str) -> Object {
    ObjectBuilder::new()
        .schema_type(SchemaType::from_iter([Type::String, Type::Integer]))
        .max_length(Some(MAX_ID_CHARS))
        .description(Some(format!("{description} An integer is at most 2^53.")))
        .build()
}

fn object(description: &str) -> ObjectBuilder {
    ObjectBuilder::new().description(Some(description))
}

fn named(name: &str) -> Ref {
    Ref::from_schema_name(name)
}
