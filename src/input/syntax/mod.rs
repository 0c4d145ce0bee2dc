//! Parses TOML, JSON and YAML into the tree of `tree.rs`, each with its own parser.

mod checks;
mod json;
mod toml;
mod yaml;

pub use checks::check_bulk;
pub use json::{json, json_from_line};
pub use toml::toml;
pub use yaml::yaml;
