//! An answer's fields as columns, in which a nested field is named by its path: `exact.numerator`.

use std::borrow::Cow;

use serde_json::value::RawValue;
use utoipa::openapi::{RefOr, Schema};

use crate::api::{Endpoint, Schemas, params::json};

/// A column's name, and its value in one answer.
pub type Cell<'a> = (String, Cow<'a, str>);

/// The cells of a JSON object, in order. The items of a list are numbered from 0.
pub fn flatten(object: &str) -> Vec<Cell<'_>> {
    let mut cells = Vec::new();
    for (name, value) in members(object) {
        flatten_into(name, value, &mut cells);
    }
    cells
}

pub fn flatten_into<'a>(name: String, value: &'a RawValue, cells: &mut Vec<Cell<'a>>) {
    let parts = match value.get().as_bytes().first() {
        Some(b'{') => members(value.get()),
        Some(b'[') => (0..).map(|index: usize| index.to_string()).zip(items(value)).collect(),
        _ => return cells.push((name, text(value))),
    };
    for (part, value) in parts {
        flatten_into(format!("{name}.{part}"), value, cells);
    }
}

/// The members of an object that the service wrote itself, and which is therefore valid.
pub fn members(object: &str) -> Vec<(String, &RawValue)> {
    json::members(object).unwrap_or_default()
}

/// The items of a list, or none if `value` is no list.
pub fn items(value: &RawValue) -> Vec<&RawValue> {
    serde_json::from_str(value.get()).unwrap_or_default()
}

/// A number keeps the digits that JSON gave it, a string loses its quotes, and `null` is an empty cell.
pub fn text(value: &RawValue) -> Cow<'_, str> {
    match value.get() {
        "null" => "".into(),
        string if string.contains('\\') => serde_json::from_str::<String>(string).unwrap_or_default().into(),
        other => other.trim_matches('"').into(),
    }
}

/// The fields that an endpoint's answers can have. They are read from its schema, since a table's
/// header is written before any row is answered.
#[derive(Default)]
pub struct AnswerFields {
    /// The fields that fit in a cell.
    pub scalars: Vec<String>,
    /// The fields that hold a list.
    pub lists: Vec<String>,
}

impl AnswerFields {
    /// An optional field is named after the parameter that adds it, as `percentile_moves` is. It is left
    /// out unless that parameter `is_given`. So is an optional list, since few rows will ask for one.
    pub fn of(endpoint: &Endpoint, is_given: impl Fn(&str) -> bool) -> Self {
        let (schemas, mut fields) = (endpoint.schemas(), Self::default());
        if let Some((_, RefOr::T(Schema::Object(answer)))) = schemas.first() {
            for (name, schema) in &answer.properties {
                let added_by = endpoint.route.params.iter().find(|param| name.starts_with(param.name));
                let is_list = matches!(schema, RefOr::T(Schema::Array(_)));
                if answer.required.contains(name)
                    || !is_list && added_by.is_none_or(|param| is_given(param.name))
                {
                    fields.add(name.clone(), schema, &schemas);
                }
            }
        }
        fields.scalars.push("query".to_owned());
        fields
    }

    fn add(&mut self, name: String, schema: &RefOr<Schema>, schemas: &Schemas) {
        match schema {
            RefOr::Ref(reference) => {
                let target = reference.ref_location.rsplit('/').next();
                if let Some((_, schema)) = schemas.iter().find(|(known, _)| Some(known.as_str()) == target) {
                    self.add(name, schema, schemas);
                }
            }
            // An object that may be null is a choice between `null` and a reference to the object.
            RefOr::T(Schema::OneOf(choice))
                if let Some(object) = choice.items.iter().find(|item| matches!(item, RefOr::Ref(_))) =>
            {
                self.add(name, object, schemas);
            }
            RefOr::T(Schema::Object(object)) if !object.properties.is_empty() => {
                for (part, schema) in &object.properties {
                    self.add(format!("{name}.{part}"), schema, schemas);
                }
            }
            RefOr::T(Schema::Array(_)) => self.lists.push(name),
            RefOr::T(_) => self.scalars.push(name),
        }
    }
}
