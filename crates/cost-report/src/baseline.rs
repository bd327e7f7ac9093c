//! The costs of functions, saved to be compared with later.

use std::collections::BTreeSet;

use costlit_cost_model::Release;
use serde::{Deserialize, Serialize};

use crate::comparison::{follow_files, pair};
use crate::region::Region;
use crate::report::Column;
use crate::total::Total;
use crate::{Error, Report};

const FORMAT: &str = "costlit-baseline";
const VERSION: u32 = 2;

/// What each function cost.
#[derive(Debug, Deserialize)]
pub struct Baseline {
    version: u32,
    pub(crate) columns: Vec<Column>,
    pub(crate) functions: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) file: String,
    pub(crate) name: String,
    pub(crate) symbol: String,
    pub(crate) totals: Vec<Total>,
    /// Version 1 has none of these three.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) machines: Vec<String>,
    #[serde(default, skip_serializing_if = "is_all_ones")]
    vscale: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) regions: Vec<Region>,
    /// The indexes of its file and of itself, while the report is at hand.
    #[serde(skip)]
    pub(crate) position: Option<(usize, usize)>,
}

fn is_all_ones(numbers: &[u32]) -> bool {
    numbers.iter().all(|&number| number == 1)
}

/// What every version starts with.
#[derive(Deserialize)]
struct Heading {
    format: Option<String>,
    version: Option<u32>,
}

impl Entry {
    pub(crate) fn vscale(&self, column: usize) -> u32 {
        self.vscale.get(column).map_or(1, |&vscale| vscale.max(1))
    }

    /// With only the columns at these positions.
    pub(crate) fn with_columns(&self, positions: &[usize]) -> Self {
        fn pick<Item: Clone>(list: &mut Vec<Item>, positions: &[usize]) {
            *list = positions
                .iter()
                .filter_map(|&at| list.get(at).cloned())
                .collect();
        }
        let mut entry = self.clone();
        pick(&mut entry.totals, positions);
        pick(&mut entry.machines, positions);
        pick(&mut entry.vscale, positions);
        for region in &mut entry.regions {
            pick(&mut region.totals, positions);
            pick(&mut region.set_up, positions);
        }
        entry
    }

    fn flaw(&self, columns: usize) -> Option<&'static str> {
        let mut regions = self.regions.iter().enumerate();
        if self.totals.len() != columns {
            Some("needs one total for each column")
        } else if !regions.all(|(index, region)| region.is_sound(index, columns)) {
            Some("has a region whose parent, step or totals cannot be right")
        } else {
            None
        }
    }
}

impl Baseline {
    pub fn of(report: &Report) -> Self {
        let entries = report.files.iter().enumerate().flat_map(|(at, file)| {
            file.functions
                .iter()
                .enumerate()
                .map(move |(index, function)| Entry {
                    file: file.path.clone(),
                    name: function.name.to_string(),
                    symbol: function.symbol.to_string(),
                    totals: function.totals.to_vec(),
                    machines: (function.subtargets.iter())
                        .map(|&index| report.subtargets[index].summary())
                        .collect(),
                    vscale: function.vscale.to_vec(),
                    regions: Region::all(function),
                    position: Some((at, index)),
                })
        });
        let mut functions: Vec<_> = entries.collect();
        functions.sort();
        Self {
            version: VERSION,
            columns: report.columns.clone(),
            functions,
        }
    }

    /// The baseline to save over this one, and a warning if budgets are lost by that. A report on
    /// chosen functions replaces only those. `exists` says whether a saved path is still a file.
    pub fn updated(
        &self,
        report: &Report,
        exists: impl Fn(&str) -> bool,
    ) -> Result<(Self, Option<String>), Error> {
        let mut new = Self::of(report);
        let is_saved = |column: &&Column| new.positions(std::slice::from_ref(column)).is_ok();
        let lost_column = self
            .columns
            .iter()
            .find(|column| !is_saved(column))
            .map(flags);
        let mut followed = self.functions.clone();
        follow_files(&mut followed, &report.files, self.has_paths_as_typed());
        let paths: BTreeSet<_> = report.files.iter().map(|file| &file.path).collect();
        let (mut others, mut replaceable) = (Vec::new(), Vec::new());
        for (saved, followed) in self.functions.iter().zip(followed) {
            let path = if self.has_paths_as_typed() {
                &followed.file
            } else {
                &saved.file
            };
            if paths.contains(path) || !exists(&saved.file) {
                replaceable.push(followed);
            } else {
                others.push(saved.clone());
            }
        }
        if report.filter.is_empty() {
            let names: BTreeSet<_> = new.functions.iter().map(|entry| &entry.name).collect();
            let is_same_build = paths.len() == 1 && replaceable.is_empty();
            let lost = others
                .iter()
                .find(|entry| !(is_same_build && names.contains(&entry.name)));
            let lost = lost.map(|entry| format!("the budgets of {}", entry.file));
            let lost = lost.or(lost_column.map(|flags| format!("the column `{flags}`")));
            return Ok((new, lost.map(|lost| format!("saving dropped {lost}"))));
        }
        if let Some(flags) = lost_column {
            return Err(Error::Baseline(format!(
                "saving some functions needs every column that is saved, such as `{flags}`"
            )));
        }
        let positions = self.positions(&new.columns)?;
        let pairs = pair(replaceable, new.functions.clone()).into_iter();
        let kept = pairs
            .filter_map(|(old, new)| old.filter(|_| new.is_none()))
            .chain(others);
        new.functions
            .extend(kept.map(|entry| entry.with_columns(&positions)));
        new.functions.sort();
        Ok((new, None))
    }

    /// Version 1 has each path as it was typed, and later ones relative to the baseline.
    pub(crate) fn has_paths_as_typed(&self) -> bool {
        self.version == 1
    }

    /// Reads what [`Self::to_json`] wrote. `file` names it in errors.
    pub fn parse(file: &str, text: &[u8]) -> Result<Self, Error> {
        let refuse = |cause: String| Error::Baseline(format!("{file}: {cause}"));
        let text = costlit_text::decode(text).map_err(|cause| refuse(cause.to_string()))?;
        let text = text.as_bytes();
        let malformed = |error| refuse(format!("not a baseline: {error}"));
        let heading: Heading = serde_json::from_slice(text).map_err(malformed)?;
        match (heading.format.as_deref(), heading.version) {
            (Some(FORMAT), Some(1..=VERSION)) => {}
            (Some(FORMAT), Some(version)) => {
                return Err(refuse(format!(
                    "this costlit reads baselines up to version {VERSION}, not {version}"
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
        let mut entries = baseline.functions.iter();
        match entries.find_map(|entry| Some((entry, entry.flaw(columns)?))) {
            Some((entry, flaw)) => Err(refuse(format!("'{}' {flaw}", entry.name))),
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

    /// Where the columns that ask the same are.
    pub(crate) fn positions(&self, columns: &[Column]) -> Result<Vec<usize>, Error> {
        let saved: Vec<String> = self.columns.iter().map(flags).collect();
        let position = |wanted: String| {
            saved
                .iter()
                .position(|known| *known == wanted)
                .ok_or_else(|| {
                    Error::Baseline(format!(
                        "the baseline has no costs for `{wanted}`; it has them for:\n  {}",
                        saved.join("\n  ")
                    ))
                })
        };
        columns.iter().map(flags).map(position).collect()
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
