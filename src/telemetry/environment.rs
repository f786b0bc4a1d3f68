//! The environment variables that configure telemetry.

use std::env;

use tracing::Level;
use tracing_subscriber::filter::Targets;

/// The value of an environment variable, unless it is unset or empty.
pub fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

/// The filter that `RUST_LOG` gives, and a warning if it could not be taken as it stands.
pub fn log_filter() -> (Targets, Option<String>) {
    let from_info_up = Targets::new().with_default(Level::INFO);
    let Some(text) = variable("RUST_LOG") else { return (from_info_up, None) };
    // The parser would read a space as part of a target, and an empty directive as `error`.
    let directives: Vec<_> =
        text.split(',').map(str::trim).filter(|directive| !directive.is_empty()).collect();
    if directives.is_empty() {
        return (from_info_up, None);
    }
    let filter = match directives.join(",").parse::<Targets>() {
        Ok(filter) if filter.default_level().is_some() => return (filter, None),
        Ok(filter) if filter.iter().any(|(target, _)| target == env!("CARGO_PKG_NAME")) => {
            return (filter.with_default(Level::WARN), None);
        }
        Ok(filter)
            if filter.iter().any(|(target, _)| target.starts_with(concat!(env!("CARGO_PKG_NAME"), "::"))) =>
        {
            return (filter.with_default(Level::INFO), None);
        }
        // A word that is no level, such as `inof`, counts as a target, and would silence all others.
        Ok(filter) => filter.with_default(Level::INFO),
        Err(_) => from_info_up,
    };
    let warning = format!(
        "RUST_LOG={text} gives knightwalk no valid level, so it logs at info. Write a filter such as warn \
         or info,h2=debug."
    );
    (filter, Some(warning))
}
