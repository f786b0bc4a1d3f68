//! The columns that a route's answers add to a table. They are read from its schema, since the header is
//! written before any row is answered.

use utoipa::openapi::{RefOr, Schema, schema::ArrayItems};

use super::fields::GRID_PLACES;
use crate::api::{AnswerLayout, Endpoint, Schemas};

/// The columns that follow the answer's fields. `ok` is there only if a column is checked.
pub const CLOSING_COLUMNS: [&str; 3] = ["ok", "query", "error"];

/// What comes before the name of a field that sums up a grid, so that it is not taken for a cell's.
pub const TOTAL_PREFIX: &str = "total.";

/// What comes before the name of an added column, where the table has that name already.
pub const ANSWER_PREFIX: &str = "answer.";

/// The parameter that adds an optional field, where the field's name does not begin with it as
/// `percentile_moves` does.
const ADDED_BY: [(&str, &str); 3] = [("walks", "exact"), ("first_path", "paths"), ("keys", "by")];

/// The fields that a route's answers can have, but for `query`.
pub struct AnswerColumns {
    /// Those of the items of its list come first.
    pub names: Vec<String>,
    /// Whether an answer can have a list, and so take several rows.
    pub has_items: bool,
}

/// Lists the fields of an answer and of its parts.
struct SchemaReader<'a, F> {
    endpoint: &'a Endpoint,
    schemas: &'a Schemas,
    is_given: F,
}

impl AnswerColumns {
    /// An optional field is left out unless the parameter that adds it `is_given`.
    pub fn of(endpoint: &Endpoint, is_given: impl Fn(&str) -> bool) -> Self {
        let schemas = endpoint.schemas();
        let reader = SchemaReader { endpoint, schemas: &schemas, is_given };
        let mut others = reader.fields(&schemas[0].1);
        let mut take =
            |wanted: &str| Some(others.remove(others.iter().position(|&(name, _)| name == wanted)?));
        let items: Vec<&str> = match endpoint.layout {
            AnswerLayout::Row => Vec::new(),
            AnswerLayout::Records(list) => {
                let fields =
                    take(list).and_then(|(_, list)| item_schema(list)).map(|item| reader.fields(item));
                fields.into_iter().flatten().map(|(name, _)| name).collect()
            }
            AnswerLayout::Sequence { index, .. } => {
                let lists = [take("counts").map(|_| "count"), take("exact").map(|(name, _)| name)];
                [index].into_iter().chain(lists.into_iter().flatten()).collect()
            }
            AnswerLayout::Page { list, column } => take(list).map(|_| column).into_iter().collect(),
            AnswerLayout::Grid(column) => {
                let walks = take("walks").map(|(name, _)| name);
                others.retain(|(_, schema)| item_schema(schema).is_none());
                GRID_PLACES.into_iter().chain([column]).chain(walks).collect()
            }
        };
        let prefix = if matches!(endpoint.layout, AnswerLayout::Grid(_)) { TOTAL_PREFIX } else { "" };
        let others: Vec<_> = others
            .into_iter()
            .flat_map(|(name, schema)| reader.columns(format!("{prefix}{name}"), schema))
            .collect();
        // A key's `count` takes the place of the whole answer's.
        let names = items.iter().map(|&name| name.to_owned()).filter(|name| !others.contains(name));
        Self { names: names.chain(others.iter().cloned()).collect(), has_items: !items.is_empty() }
    }
}

impl<'a, F: Fn(&str) -> bool> SchemaReader<'a, F> {
    /// The fields of an object that will be there. Any other schema has none.
    fn fields(&self, schema: &'a RefOr<Schema>) -> Vec<(&'a str, &'a RefOr<Schema>)> {
        match schema {
            RefOr::Ref(reference) => {
                let target = reference.ref_location.rsplit('/').next();
                let found = self.schemas.iter().find(|(name, _)| Some(name.as_str()) == target);
                found.map(|(_, schema)| self.fields(schema)).unwrap_or_default()
            }
            // An object that may be null is a choice between `null` and the object.
            RefOr::T(Schema::OneOf(choice)) => {
                choice.items.iter().flat_map(|item| self.fields(item)).collect()
            }
            RefOr::T(Schema::Object(object)) => {
                let fields = object.properties.iter();
                let present =
                    fields.filter(|(name, _)| object.required.contains(name) || self.is_asked_for(name));
                present.map(|(name, schema)| (name.as_str(), schema)).collect()
            }
            RefOr::T(_) => Vec::new(),
        }
    }

    fn is_asked_for(&self, field: &str) -> bool {
        let listed = ADDED_BY.into_iter().find(|&(name, _)| name == field).map(|(_, param)| param);
        let mut params = self.endpoint.route.params.iter().map(|param| param.name);
        listed.or_else(|| params.find(|&param| field.starts_with(param))).is_none_or(&self.is_given)
    }

    /// The column of the field at `path`, or those of its parts.
    fn columns(&self, path: String, schema: &'a RefOr<Schema>) -> Vec<String> {
        let parts = self.fields(schema);
        if parts.is_empty() {
            return vec![path];
        }
        parts.into_iter().flat_map(|(part, schema)| self.columns(format!("{path}.{part}"), schema)).collect()
    }
}

fn item_schema(list: &RefOr<Schema>) -> Option<&RefOr<Schema>> {
    match list {
        RefOr::T(Schema::Array(array)) if let ArrayItems::RefOrSchema(item) = &array.items => Some(item),
        _ => None,
    }
}
