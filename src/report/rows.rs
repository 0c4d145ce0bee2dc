//! Defines the rows that CSV and JSON both give. Their fields are the columns, so a new one goes
//! last.
//!
//! An `Option<Option<_>>` is a column that only some reports have, and whose cell may then be
//! empty.

use serde::Serialize;
use serde_json::{Map, Value};

/// Columns whose names are not known until the report is made.
pub type Columns = Map<String, Value>;

pub fn columns(row: impl Serialize) -> Columns {
    if let Ok(Value::Object(columns)) = serde_json::to_value(row) {
        columns
    } else {
        Columns::new()
    }
}

#[cfg(feature = "report")]
pub fn quantile_columns(figures: &crate::figures::Figures) -> Columns {
    let mut columns = Columns::new();
    for quantile in &figures.quantiles {
        let name = format!("q{}", quantile.percent());
        columns.insert(name.clone(), quantile.turns.into());
        columns.insert(format!("{name}_low"), quantile.low.into());
        columns.insert(format!("{name}_high"), quantile.high.into());
    }
    columns
}

pub fn method(is_simulated: bool) -> &'static str {
    if is_simulated { "simulation" } else { "exact" }
}
