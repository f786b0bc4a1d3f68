//! Describes a question's `GET` and `POST` operations in the spec.

use utoipa::openapi::{
    Components, HeaderBuilder, Object, ObjectBuilder, PathItem, RefOr, Required, Response, ResponseBuilder,
    Schema, Type,
    path::{HttpMethod, OperationBuilder},
    request_body::RequestBodyBuilder,
};

use super::{components::content, params, problems};
use crate::{
    api::{Endpoint, params::FORMAT},
    solver::{Halt, Job},
};

const HEADERS: [(&str, &str); 4] = [
    ("X-Request-Id", "The caller's id for the request, or a new one."),
    ("X-Cache", "`hit`, `miss`, or `shared` if it joined a solve under way."),
    ("Server-Timing", "On a miss, the solver's time in milliseconds: `solve;dur=0.018`."),
    // The 304 is described here, because a second kind of success would cost generated clients
    // their typed return values.
    ("ETag", "On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body."),
];

pub fn describe(endpoint: &'static Endpoint, components: &mut Components) -> PathItem {
    let route = &endpoint.route;
    let answer = answer(endpoint, components);
    let operation = |id: String| {
        let operation = OperationBuilder::new()
            .tags(route.path.split('/').nth(1).map(|tag| [tag]))
            .operation_id(Some(id))
            .summary(Some(route.summary))
            .description(Some(route.description))
            .response("200", answer.clone());
        problems::respond(operation, &[400, 408, 413, 414, 415, 422, 429, 500, 503])
    };

    let get = operation(route.operation.to_owned()).parameters(Some(
        route.params.iter().chain([&FORMAT]).map(|param| params::in_query(route, param, components)),
    ));

    let request = params::request_name(route);
    components.schemas.insert(request.clone(), params::in_body(route).into());
    let body = RequestBodyBuilder::new()
        .description(Some("The parameters. A form with the same names works too."))
        .required(Some(Required::True))
        .content("application/json", content(&request, Some(params::example_body(route))));
    let post = operation(format!("{}_post", route.operation)).request_body(Some(body.build()));

    PathItem::builder().operation(HttpMethod::Get, get).operation(HttpMethod::Post, post).build()
}

fn answer(endpoint: &'static Endpoint, components: &mut Components) -> Response {
    let mut schemas = endpoint.schemas();
    let (name, schema) = &mut schemas[0];
    if let RefOr::T(Schema::Object(object)) = schema {
        let description = "A canonical query string that asks the same question again.";
        let query = ObjectBuilder::new().schema_type(Type::String).description(Some(description));
        object.properties.insert("query".to_owned(), query.into());
        object.required.push("query".to_owned());
        params::share_choices(&endpoint.route, object);
    }
    let json = solve_example(endpoint).expect("a route's example has an answer");
    // Both formats have the one schema. Were CSV a string, a generated client would give every answer the
    // type "this object, or a string".
    let (as_json, as_csv) = (content(name, serde_json::from_slice(&json).ok()), content(name, None));
    components.schemas.extend(schemas);

    let response = ResponseBuilder::new()
        .description("The answer. With `format=csv`, its fields or the items of its list are a table's rows.")
        .content("application/json", as_json)
        .content("text/csv", as_csv);
    let response = HEADERS.into_iter().fold(response, |response, (name, description)| {
        let header = HeaderBuilder::new().schema(Some(Object::with_type(Type::String)));
        response.header(name, header.description(Some(description)).build())
    });
    response.build()
}

fn solve_example(endpoint: &'static Endpoint) -> Result<Vec<u8>, Halt> {
    let mut params = endpoint.params();
    params.add_query(endpoint.route.example)?;
    Ok(endpoint.ask(&params)?.plan()?.run(&Job::default())?.json)
}
