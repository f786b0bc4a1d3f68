//! Filling [`Params`] from what a caller sent.

use serde_json::value::RawValue;

use super::{
    body::Body,
    form,
    format::FORMAT,
    json::{self, MOST_VALUES},
    json_values,
    names::{is_ordinary, misspelling_of, normalize_name, synonyms_of, unknown},
    param::{Param, ParamType},
    ranges::OR,
    values::Params,
};
use crate::domain::Refusal;

impl ParamType {
    /// Whether a repeat of the parameter adds to its value, rather than having to agree with it.
    pub fn adds_up(self) -> bool {
        matches!(self, Self::List | Self::Mapping | Self::Squares)
    }
}

impl Params {
    /// An empty set of values, for a route that takes the `declared` parameters.
    pub fn new(declared: &'static [Param]) -> Self {
        Self { declared, routes_taking: |_| Vec::new(), values: Vec::new() }
    }

    /// Lets the refusal of an unknown name say which other routes take that name.
    pub fn with_other_routes(self, routes_taking: fn(&str) -> Vec<&'static str>) -> Self {
        Self { routes_taking, ..self }
    }

    /// Adds the pairs of a query string or a form.
    ///
    /// Refuses an unknown name.
    pub fn add_query(&mut self, query: &str) -> Result<(), Refusal> {
        for pair in form::pairs(query) {
            for (name, value) in form_urlencoded::parse(pair.as_bytes()) {
                let param = self.find(&name)?;
                let named_alone = param.kind == ParamType::Boolean && !pair.contains('=');
                self.add(param, if named_alone { "true" } else { &value })?;
            }
        }
        Ok(())
    }

    /// Adds the members of a JSON object, or the pairs of a form.
    ///
    /// Refuses a body that is neither, an unknown name, and a value of the wrong JSON type.
    pub fn add_body(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        match Body::decode(bytes)? {
            Body::Json(text) => self.add_json(&text),
            Body::Form(text) => self.add_form(&text),
        }
    }

    /// Adds the pairs of a form. A flag that is alone on its line is refused, since `exact` would also
    /// make a valid row of a keypad.
    fn add_form(&mut self, text: &str) -> Result<(), Refusal> {
        let query = form::to_query(text);
        self.add_query(&query)?;
        let mut named = form::continuation_lines(text, &query).filter_map(|line| self.named(line));
        let Some(Param { name, .. }) = named.find(|param| param.kind == ParamType::Boolean) else {
            return Ok(());
        };
        let detail = format!(
            "`{name}` is alone on its line, so it could belong to the value above. Send `{name}=true`."
        );
        Err(Refusal::invalid(name, detail))
    }

    /// Adds the members of a JSON object.
    ///
    /// Refuses any other JSON, an unknown name, and a value of the wrong type.
    pub fn add_json(&mut self, text: &str) -> Result<(), Refusal> {
        // All the names are checked first, so that an unknown name is reported before a bad value.
        let members = json::members(text)?.into_iter().map(|(name, value)| Ok((self.find(&name)?, value)));
        let members: Vec<_> = members.collect::<Result<_, Refusal>>()?;
        members.into_iter().try_for_each(|(param, value)| self.add_json_value(param, value))
    }

    /// Adds one JSON value, unless it is empty.
    ///
    /// Refuses a value of the wrong type.
    fn add_json_value(&mut self, param: &Param, raw: &RawValue) -> Result<(), Refusal> {
        self.add(param, &json_values::text(param, raw)?)
    }

    /// Adds one value, unless it is empty.
    ///
    /// Refuses more values than any question needs.
    pub fn add(&mut self, param: &Param, text: &str) -> Result<(), Refusal> {
        match param.kind {
            ParamType::Rows => self.push(param, text),
            // Alternatives are kept whole, since each may be a list.
            _ if text.contains(OR) => self.push(param, text.trim()),
            ParamType::List | ParamType::Mapping => {
                text.split(',').try_for_each(|item| self.push(param, item.trim()))
            }
            ParamType::Squares
                if let Some((_, list)) =
                    self.values.iter_mut().find(|(name, list)| *name == param.name && !list.contains(OR)) =>
            {
                list.extend([";", text]);
                Ok(())
            }
            _ => self.push(param, text.trim()),
        }
    }

    /// Forgets every value of `param`.
    pub fn remove(&mut self, param: &Param) {
        self.values.retain(|(name, _)| *name != param.name);
    }

    fn push(&mut self, param: &Param, text: &str) -> Result<(), Refusal> {
        if self.values.len() == MOST_VALUES {
            return Err(param.too_many());
        }
        if !text.is_empty() {
            self.values.push((param.name, text.to_owned()));
        }
        Ok(())
    }

    /// The parameter that `name` spells, among those of the route.
    pub fn named(&self, name: &str) -> Option<&'static Param> {
        let name = normalize_name(name);
        self.declared.iter().find(|param| param.names().any(|known| known == name))
    }

    /// The parameters of which someone probably meant one by `name`, which the route does not take.
    pub fn suggestions(&self, name: &str) -> Vec<&'static str> {
        let name = normalize_name(name);
        let mut likely = synonyms_of(&name, self.declared);
        if likely.is_empty()
            && let Some(near) = misspelling_of(&name, self.declared.iter().flat_map(Param::names))
            // A name that another route takes is spelled correctly.
            && (self.routes_taking)(&name).is_empty()
            && !is_ordinary(&name)
        {
            likely.extend(self.named(near).map(|param| param.name));
        }
        likely
    }

    /// The refusal for a `name` that the route does not take.
    pub fn unknown(&self, name: &str) -> Refusal {
        let normalized = normalize_name(name);
        let mut likely = self.suggestions(name);
        likely.extend(misspelling_of(&normalized, FORMAT.names()));
        let known = self.declared.iter().chain([&FORMAT]).map(|param| param.name);
        unknown(name, &likely, &(self.routes_taking)(&normalized), known)
    }

    fn find(&self, name: &str) -> Result<&'static Param, Refusal> {
        let format = || (normalize_name(name) == FORMAT.name).then_some(&FORMAT);
        self.named(name).or_else(format).ok_or_else(|| self.unknown(name))
    }
}
