//! Describes a question's parameters in the spec.

use serde_json::Value;
use utoipa::openapi::{
    ArrayBuilder, Components, KnownFormat, Object, ObjectBuilder, Ref, RefOr, Required, Schema, SchemaFormat,
    Type,
    path::{Parameter, ParameterBuilder, ParameterIn},
    schema::{AnyOfBuilder, SchemaType},
};

use crate::{
    api::{
        Route,
        params::{FORMAT, Param, ParamType},
    },
    domain::integer,
    http::handlers::service::SAFE_INTEGER,
};

/// Describes `param` in the query string of `route`. A keyword's choices become a component.
pub fn in_query(route: &Route, param: &Param, components: &mut Components) -> Parameter {
    if let ParamType::Keyword(_) = param.kind {
        let choices = ObjectBuilder::new().schema_type(Type::String).enum_values(Some(param.words()));
        components.schemas.insert(choices_name(route, param), choices.into());
    }
    ParameterBuilder::new()
        .name(param.name)
        .parameter_in(ParameterIn::Query)
        .description(Some(help(param)))
        .required(if param.required { Required::True } else { Required::False })
        .schema(Some(query_schema(route, param, None)))
        .explode((matches!(param.kind, ParamType::List | ParamType::Mapping)).then_some(false))
        // Viewers fill their forms from these, so together they must make one valid question.
        .example(example(route, param))
        .build()
}

/// All the parameters of `route`, as a JSON body.
pub fn in_body(route: &Route) -> ObjectBuilder {
    let object = ObjectBuilder::new().description(Some(format!("The parameters of `{}`.", route.path)));
    route.params.iter().fold(object, |object, param| {
        let object = object.property(param.name, body_schema(route, param));
        if param.required { object.required(param.name) } else { object }
    })
}

/// Where `answer` names the choice that was made for a keyword, gives that field the keyword's type.
pub fn share_choices(route: &Route, answer: &mut Object) {
    for param in route.params.iter().filter(|param| matches!(param.kind, ParamType::Keyword(_))) {
        if let Some(field) = answer.properties.get_mut(param.name)
            && let RefOr::T(Schema::Object(Object { description, .. })) = field
        {
            *field = query_schema(route, param, description.take());
        }
    }
}

/// The example of `route`, as a JSON body.
pub fn example_body(route: &Route) -> Value {
    route.params.iter().filter_map(|param| Some((param.name, example(route, param)?))).collect()
}

fn example(route: &Route, param: &Param) -> Option<Value> {
    let mut pairs = form_urlencoded::parse(route.example.as_bytes());
    pairs.find(|(name, _)| param.names().any(|known| known == name)).map(|(_, text)| typed(param, &text))
}

fn typed(param: &Param, text: &str) -> Value {
    match param.kind {
        ParamType::Integer { .. } => integer::parse_u64(text).into(),
        ParamType::Boolean => (text != "false").into(),
        ParamType::List | ParamType::Mapping => text.split(',').collect(),
        ParamType::Natural
        | ParamType::Keyword(_)
        | ParamType::Text
        | ParamType::Square
        | ParamType::Squares
        | ParamType::Rows => text.into(),
    }
}

/// The name of the schema of `route`'s JSON body.
pub fn request_name(route: &Route) -> String {
    pascal_case(route.operation) + "Request"
}

/// Whether a value of `param` can be too large for a double to hold exactly.
fn can_be_rounded(param: &Param) -> bool {
    param.kind == ParamType::Natural
        || matches!(param.kind, ParamType::Integer { max, .. } if max > SAFE_INTEGER)
}

fn help(param: &Param) -> String {
    const WARNING: &str = " Past 2^53, send a string: JavaScript rounds the number 123456789012345677 to \
                           123456789012345680, which asks another question.";
    param.help() + if can_be_rounded(param) { WARNING } else { "" }
}

/// The schema of a parameter in a JSON body, which has more ways to write a value than a query has.
fn body_schema(route: &Route, param: &Param) -> RefOr<Schema> {
    let of_types =
        |types: &[Type]| ObjectBuilder::new().schema_type(types.iter().cloned().collect::<SchemaType>());
    let key = || of_types(&[Type::String, Type::Integer]);
    let keys = || AnyOfBuilder::new().item(ArrayBuilder::new().items(key())).item(key());
    let text_or = |other: RefOr<Schema>| AnyOfBuilder::new().item(of_types(&[Type::String])).item(other);
    let pair = || ArrayBuilder::new().items(of_types(&[Type::Integer])).min_items(Some(2)).max_items(Some(2));
    let square = || text_or(pair().into());
    let spellings = match param.kind {
        ParamType::Integer { min, max } => {
            return integer_schema(min, max, true).description(Some(help(param))).into();
        }
        ParamType::Boolean | ParamType::Natural | ParamType::Keyword(_) | ParamType::Text => {
            return query_schema(route, param, Some(help(param)));
        }
        ParamType::Square => square(),
        ParamType::Squares => text_or(ArrayBuilder::new().items(square()).into()),
        ParamType::List => keys(),
        ParamType::Mapping => {
            let table = ObjectBuilder::new().additional_properties(Some(Schema::from(keys().build())));
            text_or(query_schema(route, param, None)).item(table)
        }
        ParamType::Rows => {
            let row = ArrayBuilder::new().items(of_types(&[Type::String, Type::Integer, Type::Null]));
            text_or(ArrayBuilder::new().items(text_or(row.into())).into())
        }
    };
    spellings.description(Some(help(param))).into()
}

/// A limit past 2^53 is given only in the description, since it is no safe JSON number itself.
fn integer_schema(min: u64, max: u64, or_string: bool) -> ObjectBuilder {
    let types =
        if or_string { SchemaType::from_iter([Type::Integer, Type::String]) } else { Type::Integer.into() };
    let (int64, max) =
        (SchemaFormat::KnownFormat(KnownFormat::Int64), Some(max).filter(|&max| max <= SAFE_INTEGER));
    ObjectBuilder::new().schema_type(types).format(Some(int64)).minimum(Some(min)).maximum(max)
}

/// The schema of a parameter in a query. Its default is given only in its description, because a
/// generated client would always send it, and some defaults conflict with other parameters.
fn query_schema(route: &Route, param: &Param, description: Option<String>) -> RefOr<Schema> {
    let of_type = |kind: SchemaType| ObjectBuilder::new().schema_type(kind).description(description.clone());
    match param.kind {
        ParamType::Integer { min, max } => {
            integer_schema(min, max, can_be_rounded(param) || param.word.is_some())
                .description(description)
                .into()
        }
        ParamType::Natural => of_type(SchemaType::from_iter([Type::String, Type::Integer])).into(),
        ParamType::Boolean => of_type(Type::Boolean.into()).into(),
        ParamType::Text | ParamType::Square | ParamType::Squares | ParamType::Rows => {
            of_type(Type::String.into()).into()
        }
        ParamType::List | ParamType::Mapping => {
            let item = ObjectBuilder::new().schema_type(SchemaType::from_iter([Type::String, Type::Integer]));
            ArrayBuilder::new().items(item).description(description).into()
        }
        ParamType::Keyword(_) => {
            let choices = Ref::builder().ref_location_from_schema_name(choices_name(route, param));
            choices.description(description).build().into()
        }
    }
}

fn choices_name(route: &Route, param: &Param) -> String {
    let owner = if param.name == FORMAT.name { "" } else { route.operation };
    pascal_case(&format!("{owner}_{}_choice", param.name))
}

pub fn pascal_case(snake: &str) -> String {
    let words = snake.split('_').filter_map(|word| word.split_at_checked(1));
    words.map(|(first, rest)| first.to_ascii_uppercase() + rest).collect()
}
