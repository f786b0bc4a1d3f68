//! Describes `POST /batch` in the spec. Its items are typed by the schemas of the questions.

use serde_json::json;
use utoipa::openapi::{
    ArrayBuilder, Components, Object, ObjectBuilder, OneOfBuilder, Ref, Required, ResponseBuilder, Type,
    path::OperationBuilder,
    request_body::RequestBodyBuilder,
    schema::{AnyOfBuilder, SchemaType},
};

use super::{components::content, params, problems};
use crate::{api::Endpoint, engine::batch::MOST_QUESTIONS, http::handlers::batch::list::MAX_ID_CHARS};

// A table's answer has another shape, so typing it would cost generated clients their typed `responses`.
const DESCRIPTION: &str = "\
Answers come in the order of asking. An item that is refused fails alone, with its problem as its body. The \
batch shares one deadline, and one limit of 16 MiB on its answers.

With a query such as `?path=/probability`, the body is instead a table of up to 10,000 rows, as CSV, JSON Lines \
or a JSON list of objects. A column named for a parameter gives it, other columns are carried through, and the \
rest of the query holds for every row. The table comes back in its own format, with the answers beside the rows.";

pub fn describe(
    operation: OperationBuilder,
    endpoints: &[Endpoint],
    components: &mut Components,
) -> OperationBuilder {
    add_request_schemas(endpoints, components);
    add_answer_schemas(endpoints, components);

    let main_routes =
        endpoints.iter().map(|endpoint| &endpoint.route).filter(|route| route.path.rfind('/') == Some(0));
    let requests: Vec<_> =
        main_routes.map(|route| json!({"path": route.path, "params": params::example_body(route)})).collect();
    let mut request = content("BatchRequest", Some(json!({"requests": requests})));
    request.schema = Some(AnyOfBuilder::new().item(named("BatchRequest")).item(questions()).into());
    let body = RequestBodyBuilder::new().required(Some(Required::True)).content("application/json", request);

    let response = ResponseBuilder::new()
        .description("An outcome for each question.")
        .header("Retry-After", problems::retry_after("Seconds to wait, if an item got a 429 or a 503."))
        .content("application/json", content("BatchAnswer", None));
    let operation = operation.description(Some(DESCRIPTION)).request_body(Some(body.build()));
    problems::respond(operation.response("200", response), &[400, 408, 413, 414, 415, 422, 429, 500])
}

/// `BatchQuestion` is a union in which the `path` decides the type of the `params`.
fn add_request_schemas(endpoints: &[Endpoint], components: &mut Components) {
    let mut question = OneOfBuilder::new().description(Some("One question of a batch."));
    for Endpoint { route, .. } in endpoints {
        let name = params::pascal_case(route.operation) + "BatchQuestion";
        let item = object(&format!("A question for `{}`.", route.path))
            .property("id", id("A label that comes back with the outcome."))
            .property("path", ObjectBuilder::new().schema_type(Type::String).enum_values(Some([route.path])))
            .required("path")
            .property("params", named(&params::request_name(route)));
        question = question.item(named(&name));
        components.schemas.insert(name, item.into());
    }
    components.schemas.insert("BatchQuestion".to_owned(), question.into());
    let request = object("Many questions.").property("requests", questions()).required("requests");
    components.schemas.insert("BatchRequest".to_owned(), request.into());
}

fn add_answer_schemas(endpoints: &[Endpoint], components: &mut Components) {
    let answers = endpoints.iter().map(|endpoint| endpoint.schemas().swap_remove(0).0);
    let body = AnyOfBuilder::new().description(Some("Its answer, or its problem.")).item(named("Problem"));
    let status = ObjectBuilder::new().schema_type(Type::Integer).description(Some("Its HTTP status."));
    let outcome = object("What one question would have got alone.")
        .property("id", id("The question's `id`, if it had one."))
        .property("status", status)
        .required("status")
        .property("body", answers.fold(body, |body, answer| body.item(named(&answer))))
        .required("body");
    components.schemas.insert("BatchOutcome".to_owned(), outcome.into());
    let answer = object("An outcome for each question, in the same order.")
        .property("responses", ArrayBuilder::new().items(named("BatchOutcome")))
        .required("responses");
    components.schemas.insert("BatchAnswer".to_owned(), answer.into());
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
