//! Describes a question's parameters in the spec.

use serde_json::Value;
use utoipa::openapi::{
    ArrayBuilder, Components, KnownFormat, Object, ObjectBuilder, Ref, RefOr, Required, Schema, SchemaFormat,
    Type,
    path::{Parameter, ParameterBuilder, ParameterIn},
};

use crate::{
    api::{
        Route,
        params::{Param, ParamType},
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
        .description(Some(param.help()))
        .required(if param.required { Required::True } else { Required::False })
        .schema(Some(schema(route, param, None)))
        .explode((param.kind == ParamType::List).then_some(false))
        // Viewers fill their forms from these, so together they must make one valid question.
        .example(example(route, param))
        .build()
}

/// All the parameters of `route`, as a JSON body.
pub fn in_body(route: &Route) -> ObjectBuilder {
    let object = ObjectBuilder::new().description(Some(format!("The parameters of `{}`.", route.path)));
    route.params.iter().fold(object, |object, param| {
        let object = object.property(param.name, schema(route, param, Some(param.help())));
        if param.required { object.required(param.name) } else { object }
    })
}

/// Where `answer` names the choice that was made for a keyword, gives that field the keyword's type.
pub fn share_choices(route: &Route, answer: &mut Object) {
    for param in route.params.iter().filter(|param| matches!(param.kind, ParamType::Keyword(_))) {
        if let Some(field) = answer.properties.get_mut(param.name)
            && let RefOr::T(Schema::Object(Object { description, .. })) = field
        {
            *field = schema(route, param, description.take());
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
        ParamType::List => text.split(',').collect(),
        ParamType::Natural | ParamType::Keyword(_) | ParamType::Text | ParamType::Rows => text.into(),
    }
}

/// The schema of one parameter. Its default is given only in its description, because a generated
/// client would always send it, and some defaults conflict with other parameters.
fn schema(route: &Route, param: &Param, description: Option<String>) -> RefOr<Schema> {
    let of_type = |kind: Type| ObjectBuilder::new().schema_type(kind).description(description.clone());
    match param.kind {
        ParamType::Integer { min, max } => {
            let int64 = SchemaFormat::KnownFormat(KnownFormat::Int64);
            let max = Some(max).filter(|&max| max <= SAFE_INTEGER);
            of_type(Type::Integer).format(Some(int64)).minimum(Some(min)).maximum(max).into()
        }
        ParamType::Boolean => of_type(Type::Boolean).into(),
        ParamType::Natural | ParamType::Text | ParamType::Rows => of_type(Type::String).into(),
        ParamType::List => {
            ArrayBuilder::new().items(Object::with_type(Type::String)).description(description).into()
        }
        ParamType::Keyword(_) => {
            let choices = Ref::builder().ref_location_from_schema_name(choices_name(route, param));
            choices.description(description).build().into()
        }
    }
}

fn choices_name(route: &Route, param: &Param) -> String {
    pascal_case(&format!("{}_{}_choice", route.operation, param.name))
}

pub fn pascal_case(snake: &str) -> String {
    let words = snake.split('_').filter_map(|word| word.split_at_checked(1));
    words.map(|(first, rest)| first.to_ascii_uppercase() + rest).collect()
}
