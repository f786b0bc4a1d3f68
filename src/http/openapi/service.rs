//! Describes the routes that are not questions in the spec.

use utoipa::{
    ToSchema,
    openapi::{
        Components, Content, Object, PathItem, ResponseBuilder, Type,
        path::{HttpMethod, OperationBuilder},
    },
};

use super::{
    batch,
    components::{content, register},
    problems,
};
use crate::{
    api::Endpoint,
    http::{
        catalog::SERVICE_ROUTES,
        handlers::service::{Health, Index, Info},
    },
};

/// Describes each of the [`SERVICE_ROUTES`]. A test fails if one of them has no arm here.
pub fn describe(endpoints: &[Endpoint], components: &mut Components) -> Vec<(String, PathItem)> {
    let describe = |(path, summary): (&str, &str)| {
        let operation = OperationBuilder::new().tag("service").summary(Some(summary));
        let (id, operation) = match path {
            "/batch" => return Some((path.to_owned(), batch::describe(operation, endpoints, components))),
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
        Some((path.to_owned(), PathItem::new(HttpMethod::Get, operation.operation_id(Some(id)))))
    };
    SERVICE_ROUTES.into_iter().filter_map(describe).collect()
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
