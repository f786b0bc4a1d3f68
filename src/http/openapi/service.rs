//! Describes the routes that are not questions in the spec.

use serde_json::json;
use utoipa::{
    ToSchema,
    openapi::{
        Components, Content, Object, PathItem, Required, ResponseBuilder, Type,
        path::{HttpMethod, OperationBuilder},
        request_body::RequestBodyBuilder,
    },
};

use super::{
    components::{content, register},
    params, problems,
};
use crate::{
    api::Endpoint,
    http::{
        catalog::SERVICE_ROUTES,
        handlers::service::{Health, Index, Info},
    },
};

const BATCH: &str = "Answers come in the order of asking. An item that is refused fails alone, with its problem \
                     as its body. The batch shares one deadline, and one limit of 16 MiB on its answers.";

#[expect(dead_code, reason = "batches are read and written as raw JSON, so these only describe them")]
mod batch {
    use std::collections::HashMap;

    use serde_json::Value;
    use utoipa::ToSchema;

    /// Many questions.
    #[derive(ToSchema)]
    pub struct BatchRequest {
        #[schema(max_items = 1000)]
        requests: Vec<BatchQuestion>,
    }

    /// One question of a batch.
    #[derive(ToSchema)]
    struct BatchQuestion {
        /// The route of a question, such as `/dialer`.
        path: String,
        /// The parameters, as that route takes them in a JSON body.
        #[schema(nullable = false)]
        params: Option<HashMap<String, Value>>,
    }

    /// An outcome for each question, in the same order.
    #[derive(ToSchema)]
    pub struct BatchAnswer {
        responses: Vec<BatchOutcome>,
    }

    /// What one question would have got alone.
    #[derive(ToSchema)]
    struct BatchOutcome {
        /// Its HTTP status.
        status: u16,
        /// Its answer, or its problem.
        body: HashMap<String, Value>,
    }
}

/// Describes each of the [`SERVICE_ROUTES`]. A test fails if one of them has no arm here.
pub fn describe(endpoints: &[Endpoint], components: &mut Components) -> Vec<(String, PathItem)> {
    let describe = |(path, summary): (&str, &str)| {
        let mut method = HttpMethod::Get;
        let operation = OperationBuilder::new().tag("service").summary(Some(summary));
        let (id, operation) = match path {
            "/batch" => {
                method = HttpMethod::Post;
                ("batch", batch(operation, endpoints, components))
            }
            "/" => ("index", returns::<Index>(operation, components)),
            "/healthz" => ("health", returns::<Health>(operation, components)),
            "/readyz" => ("readiness", problems::respond(returns::<Health>(operation, components), &[503])),
            "/info" => ("info", returns::<Info>(operation, components)),
            "/metrics" => ("metrics", returns_plain(operation, "text/plain", Type::String)),
            "/docs" => ("docs", returns_plain(operation, "text/html", Type::String)),
            "/openapi.json" => ("openapi_json", returns_plain(operation, "application/json", Type::Object)),
            "/openapi.yaml" => ("openapi_yaml", returns_plain(operation, "application/yaml", Type::Object)),
            _ => return None,
        };
        Some((path.to_owned(), PathItem::new(method, operation.operation_id(Some(id)))))
    };
    SERVICE_ROUTES.into_iter().filter_map(describe).collect()
}

fn batch(
    operation: OperationBuilder,
    endpoints: &[Endpoint],
    components: &mut Components,
) -> OperationBuilder {
    let main_routes =
        endpoints.iter().map(|endpoint| &endpoint.route).filter(|route| route.path.rfind('/') == Some(0));
    let requests: Vec<_> =
        main_routes.map(|route| json!({"path": route.path, "params": params::example_body(route)})).collect();
    let request = content(&register::<batch::BatchRequest>(components), Some(json!({"requests": requests})));
    let body = RequestBodyBuilder::new().required(Some(Required::True)).content("application/json", request);
    let operation = operation.description(Some(BATCH)).request_body(Some(body.build()));
    problems::respond(
        returns::<batch::BatchAnswer>(operation, components),
        &[400, 408, 413, 414, 415, 429, 500],
    )
}

fn returns<T: ToSchema>(operation: OperationBuilder, components: &mut Components) -> OperationBuilder {
    succeeds(operation, "application/json", content(&register::<T>(components), None))
}

fn returns_plain(operation: OperationBuilder, media_type: &str, kind: Type) -> OperationBuilder {
    succeeds(operation, media_type, Content::new(Some(Object::with_type(kind))))
}

fn succeeds(operation: OperationBuilder, media_type: &str, content: Content) -> OperationBuilder {
    operation.response("200", ResponseBuilder::new().description("Success.").content(media_type, content))
}
