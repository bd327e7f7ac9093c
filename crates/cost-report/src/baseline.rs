//! The totals of functions, saved to be compared with later.

use costlit_cost_model::Release;
use serde::{Deserialize, Serialize};

use crate::report::Column;
use crate::total::Total;
use crate::{Error, Report};

const FORMAT: &str = "costlit-baseline";
const VERSION: u32 = 1;

/// What each function cost.
#[derive(Debug, Deserialize)]
pub struct Baseline {
    pub(crate) columns: Vec<Column>,
    pub(crate) functions: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) file: String,
    pub(crate) name: String,
    pub(crate) symbol: String,
    pub(crate) totals: Vec<Total>,
}

/// What every version starts with.
#[derive(Deserialize)]
struct Heading {
    format: Option<String>,
    version: Option<u32>,
}

impl Baseline {
    pub fn of(report: &Report) -> Self {
        let entries = report.functions().map(|(file, function)| Entry {
            file: file.name.clone(),
            name: function.name.clone(),
            symbol: function.symbol.clone(),
            totals: function.totals.clone(),
        });
        let mut functions: Vec<_> = entries.collect();
        functions.sort();
        Self {
            columns: report.columns.clone(),
            functions,
        }
    }

    /// Reads what [`Self::to_json`] wrote. `file` names it in errors.
    pub fn parse(file: &str, text: &[u8]) -> Result<Self, Error> {
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let refuse = |cause: String| Error::Baseline(format!("{file}: {cause}"));
        let malformed = |error| refuse(format!("not a baseline: {error}"));
        let heading: Heading = serde_json::from_slice(text).map_err(malformed)?;
        match (heading.format.as_deref(), heading.version) {
            (Some(FORMAT), Some(VERSION)) => {}
            (Some(FORMAT), Some(version)) => {
                return Err(refuse(format!(
                    "this costlit reads baselines of version {VERSION}, not {version}"
                )));
            }
            _ => {
                return Err(refuse(
                    "not a baseline: --save-baseline writes one".to_owned(),
                ));
            }
        }
        let baseline: Self = serde_json::from_slice(text).map_err(malformed)?;
        let columns = baseline.columns.len();
        match baseline
            .functions
            .iter()
            .find(|entry| entry.totals.len() != columns)
        {
            Some(entry) => Err(refuse(format!(
                "'{}' needs one total for each column",
                entry.name
            ))),
            None => Ok(baseline),
        }
    }

    /// A line for each function, sorted by name, so that a change makes a small diff.
    pub fn to_json(&self) -> String {
        fn lines(items: &[impl Serialize]) -> String {
            let line = |item| format!("\n    {}", crate::render::json(item));
            items.iter().map(line).collect::<Vec<_>>().join(",")
        }
        format!(
            "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {VERSION},\n  \"columns\": [{}\n  ],\n  \"functions\": [{}\n  ]\n}}\n",
            lines(&self.columns),
            lines(&self.functions)
        )
    }

    /// Where the column that asks the same is.
    pub(crate) fn position(&self, column: &Column) -> Result<usize, Error> {
        let wanted = flags(column);
        let saved: Vec<String> = self.columns.iter().map(flags).collect();
        saved
            .iter()
            .position(|known| *known == wanted)
            .ok_or_else(|| {
                Error::Baseline(format!(
                    "the baseline has no costs for `{wanted}`; it has them for:\n  {}",
                    saved.join("\n  ")
                ))
            })
    }
}

/// The flags that ask for a column.
fn flags(column: &Column) -> String {
    let release = column
        .llvm
        .filter(|&number| number != Release::default().number());
    let flags = [
        ("llvm", release.map(|number| number.to_string())),
        ("target", column.target.clone()),
        ("cpu", column.cpu.clone()),
        ("features", column.features.clone()),
        ("kind", Some(column.kind.to_string())),
    ];
    let given = flags
        .into_iter()
        .filter_map(|(flag, value)| Some(format!("--{flag} {}", value?)));
    given.collect::<Vec<_>>().join(" ")
}
