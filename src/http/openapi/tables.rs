//! Describes the tables and the ranges that `/batch` takes.

use serde_json::Value;
use utoipa::openapi::{
    Components, Content, HeaderBuilder, KnownFormat, Object, ObjectBuilder, Ref, RefOr, Required,
    ResponseBuilder, Schema, SchemaFormat, Type,
    path::{OperationBuilder, Parameter, ParameterBuilder, ParameterIn},
    schema::SchemaType,
};

use super::problems;
use crate::{
    api::{
        Endpoint,
        params::{FORMAT, Param, ParamType},
    },
    http::handlers::batch::table::PATH,
    table::{CHECK, LINES_MEDIA_TYPE, TOLERANCE},
};

const RANGES: &str = "\
A table with a row for each combination of the ranges in the query, up to 10,000 rows. An integer may be \
`1..25`, or `0..100..10` with a step, and any parameter may list alternatives: `knight|king`. Each parameter \
that varies gets a column, in the order written, and the last varies fastest. A row that is refused fails alone.";

/// The statuses with which a batch can fail as a whole. A 404 is for a `path` that is no route.
pub const STATUSES: [u16; 9] = [400, 404, 408, 413, 414, 415, 422, 429, 500];

/// A small table for `/dialer`, before and after it is answered.
pub struct Sample {
    pub media_type: &'static str,
    pub asked: &'static str,
    pub answered: &'static str,
}

pub const SAMPLES: [Sample; 2] = [
    Sample {
        media_type: "text/csv",
        asked: "n\n2\n",
        answered: "n,count,modulus,method,query,error\n2,20,1000000007,recurrence,n=2,\n",
    },
    Sample {
        media_type: LINES_MEDIA_TYPE,
        asked: "{\"n\":2}\n",
        answered: concat!(
            r#"{"n":2,"answer":{"count":20,"modulus":1000000007,"method":"recurrence","query":"n=2"}}"#,
            "\n",
        ),
    },
];

/// A table as a request's body.
pub fn file(example: &str) -> Content {
    let bytes = Some(SchemaFormat::KnownFormat(KnownFormat::Binary));
    let schema = ObjectBuilder::new().schema_type(Type::String).format(bytes);
    Content::new(Some(schema.description(Some(format!("A table, such as:\n```\n{example}```")))))
}

/// The parameters of a table as a whole. `path` is the first.
pub fn parameters(endpoints: &[Endpoint], components: &mut Components) -> Vec<Parameter> {
    let paths = endpoints.iter().map(|endpoint| endpoint.route.path);
    let routes = ObjectBuilder::new().schema_type(Type::String).enum_values(Some(paths));
    components.schemas.insert("PathChoice".to_owned(), routes.into());
    let format = "The format of the table that comes back. `json` is JSON Lines, unless the table came as a \
                  list. A file keeps its own format if this is left out, and ranges give JSON Lines.";
    vec![
        in_query(PATH.name, &PATH.help(), Ref::from_schema_name("PathChoice")),
        in_query(FORMAT.name, format, Ref::from_schema_name("FormatChoice")),
        in_query(CHECK.name, &CHECK.help(), Object::with_type(Type::String)),
        in_query(
            TOLERANCE.name,
            &TOLERANCE.help(),
            ObjectBuilder::new().schema_type(Type::Number).minimum(Some(0)),
        ),
    ]
}

/// `GET /batch`, which takes the parameters of every route.
pub fn describe_ranges(endpoints: &[Endpoint], components: &mut Components) -> OperationBuilder {
    let mut parameters = parameters(endpoints, components);
    parameters[0].required = Required::True;
    for param in endpoints.iter().flat_map(|endpoint| endpoint.route.params) {
        if parameters.iter().all(|known| known.name != param.name) {
            parameters.push(ranged(param, endpoints));
        }
    }
    let parameters = parameters.into_iter().map(|parameter| {
        let mut examples = [(PATH.name, "/dialer"), ("n", "1..3")].into_iter();
        let example = examples.find(|(name, _)| *name == parameter.name).map(|(_, value)| Value::from(value));
        ParameterBuilder::from(parameter).example(example).build()
    });

    let tag = "Sent back as `If-None-Match`, it gets a 304. There is none if a row got a 429 or a 503.";
    let text = || Some(Object::with_type(Type::String));
    let mut response = ResponseBuilder::new()
        .description("The rows with their answers.")
        .header("ETag", HeaderBuilder::new().schema(text()).description(Some(tag)).build())
        .header("Retry-After", problems::retry_after("Seconds to wait, if a row got a 429 or a 503."));
    for Sample { media_type, answered, .. } in SAMPLES {
        response = response
            .content(media_type, Content::builder().schema(text()).example(Some(answered.into())).build());
    }
    let operation = OperationBuilder::new()
        .tag("service")
        .operation_id(Some("batch_ranges"))
        .summary(Some("Ask one question over ranges of its parameters"))
        .description(Some(RANGES))
        .parameters(Some(parameters));
    problems::respond(operation.response("200", response), &STATUSES)
}

/// A route's parameter, which may be a range here.
fn ranged(param: &Param, endpoints: &[Endpoint]) -> Parameter {
    let takers = endpoints.iter().filter(|endpoint| endpoint.params().named(param.name).is_some());
    let paths = takers.map(|endpoint| endpoint.route.path).collect::<Vec<_>>().join("`, `");
    let (forms, types): (_, &[Type]) = match param.kind {
        ParamType::Integer { .. } | ParamType::Natural => {
            ("An integer, a range", &[Type::String, Type::Integer])
        }
        ParamType::Boolean => ("A boolean", &[Type::String, Type::Boolean]),
        _ => ("A value", &[Type::String]),
    };
    let schema = ObjectBuilder::new().schema_type(types.iter().cloned().collect::<SchemaType>());
    in_query(param.name, &format!("{forms} or alternatives, for `{paths}`."), schema)
}

fn in_query(name: &str, description: &str, schema: impl Into<RefOr<Schema>>) -> Parameter {
    let parameter = ParameterBuilder::new().name(name).parameter_in(ParameterIn::Query);
    parameter.description(Some(description)).required(Required::False).schema(Some(schema)).build()
}
