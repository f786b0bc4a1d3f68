//! Writes a question as a command that can be pasted into a POSIX shell.

use std::borrow::Cow;

use super::arguments;
use crate::api::{Endpoint, params::ParamType};

/// The command that asks `query` of `endpoint`.
pub fn asking(endpoint: &Endpoint, query: &str) -> String {
    let mut command =
        ["knightwalk"].into_iter().chain(arguments::words(endpoint)).collect::<Vec<_>>().join(" ");
    let params = endpoint.params();
    for (name, value) in form_urlencoded::parse(query.as_bytes()) {
        let is_boolean = params.named(&name).is_some_and(|param| param.kind == ParamType::Boolean);
        command += &flag(&name, Some(&*value).filter(|&value| !(is_boolean && value == "true")));
    }
    command
}

/// A flag and its value, if it has one, each after a space.
pub fn flag(name: &str, value: Option<&str>) -> String {
    let value = value.map(|value| format!(" {}", shell_word(value)));
    format!(" --{}{}", name.replace('_', "-"), value.unwrap_or_default())
}

/// `text`, quoted so that a shell reads it as one word and expands nothing in it.
pub fn shell_word(text: &str) -> Cow<'_, str> {
    // Only a NUL cannot be quoted, and no argument or valid parameter holds one.
    shlex::try_quote(text).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::ENDPOINTS;

    #[test]
    fn a_value_stays_one_word_that_a_shell_does_not_expand() {
        let check = ENDPOINTS.iter().find(|endpoint| endpoint.route.path == "/dialer/check").unwrap();
        assert_eq!(
            asking(check, "number=true&stay=true&at_most=%24(id)+%23*"),
            "knightwalk dialer check --number true --stay --at-most '$(id) #*'"
        );
    }
}
