//! References to the spec's named schemas.

use utoipa::{
    ToSchema,
    openapi::{Components, Content, Ref},
};

use crate::api;

/// A body whose schema is the component called `name`.
pub fn content(name: &str, example: Option<serde_json::Value>) -> Content {
    Content::builder().schema(Some(Ref::from_schema_name(name))).example(example).build()
}

/// Adds the schemas of `T` and of its parts to `components`, and returns the name of `T`'s.
pub fn register<T: ToSchema>(components: &mut Components) -> String {
    components.schemas.extend(api::schemas::<T>());
    T::name().into_owned()
}
