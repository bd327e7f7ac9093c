//! A target's `.facts` files: derived features, register types and named numbers.

use costlit_subtarget::{Catalog, FeatureSet};
use rustc_hash::FxHashMap;

use crate::condition::{Condition, FeatureNames};
use crate::row::four_kinds;
use crate::text::{self, DataError, Place, unknown};
use crate::{Op, Ty};

/// A named number in each cost kind, and the line that holds it.
#[derive(Debug)]
pub struct Number {
    when: Condition,
    pub values: [i64; 4],
    pub place: Place<'static>,
}

/// What is known of a target besides its rows.
#[derive(Debug)]
pub struct Facts {
    names: FeatureNames,
    classes: FxHashMap<Op, Vec<&'static str>>,
    registers: Vec<(Ty, Condition)>,
    numbers: FxHashMap<&'static str, Vec<Number>>,
}

impl Facts {
    /// Reads `(name, text)` files. A number in an earlier file wins over one in a later file.
    pub(crate) fn parse(
        catalog: Option<&'static Catalog>,
        files: &[(&'static str, &'static str)],
    ) -> Result<Self, DataError> {
        let lines: Vec<_> = files
            .iter()
            .flat_map(|(file, text)| text::lines(file, text))
            .collect();
        let derived = lines.iter().filter_map(|(_, words)| match words[..] {
            ["derived", name] => Some(name),
            _ => None,
        });
        let names = FeatureNames {
            catalog,
            derived: derived.collect(),
            tunings: Vec::new(),
        };
        let mut facts = Self {
            names,
            classes: FxHashMap::default(),
            registers: Vec::new(),
            numbers: FxHashMap::default(),
        };
        for (place, words) in &lines {
            facts
                .add(*place, words)
                .map_err(|cause| place.error(cause))?;
        }
        Ok(facts)
    }

    fn add(&mut self, place: Place<'static>, words: &[&'static str]) -> Result<(), String> {
        match words {
            ["derived", _] => {}
            ["tunings", feature, cpus @ ..] => {
                let pairs = cpus.iter().map(|&cpu| (*feature, cpu));
                self.names.tunings.extend(pairs);
            }
            ["classes", operations, classes @ ..] => {
                for name in operations.split(',') {
                    for op in Op::group(name)? {
                        self.classes.entry(op).or_default().extend(classes);
                    }
                }
            }
            ["registers", when, types @ ..] => {
                let when = Condition::parse(when, &self.names)?;
                for ty in types {
                    self.registers.push((ty.parse()?, when.clone()));
                }
            }
            ["number", name, when, values @ ..] => {
                let when = Condition::parse(when, &self.names)?;
                let values = four_kinds(values, |word| {
                    word.parse()
                        .map_err(|_| format!("`{word}` is not a whole number"))
                })?;
                self.numbers.entry(name).or_default().push(Number {
                    when,
                    values,
                    place,
                });
            }
            _ => {
                return Err(
                    "expected a `derived`, `tunings`, `classes`, `registers` or `number` line"
                        .to_owned(),
                );
            }
        }
        Ok(())
    }

    pub fn names(&self) -> &FeatureNames {
        &self.names
    }

    /// Fails unless a `classes` line gives the operation this class, or the class is empty.
    pub fn check_class(&self, op: Op, class: &str) -> Result<(), String> {
        let declared = self.classes.get(&op).map_or(&[][..], Vec::as_slice);
        if class.is_empty() || declared.contains(&class) {
            return Ok(());
        }
        let cause = unknown("class", class, declared.iter().copied());
        Err(match declared {
            _ if cause.ends_with('?') => cause,
            [] => format!("{cause}; `{op}` has none, so write `-`"),
            _ => format!("{cause}; `{op}` has {}", declared.join(", ")),
        })
    }

    /// The types that fit a register of a subtarget.
    pub fn registers(&self, features: &FeatureSet) -> impl Iterator<Item = Ty> {
        self.registers
            .iter()
            .filter(|(_, when)| when.holds(features))
            .map(|&(ty, _)| ty)
    }

    /// The first line for `name` whose condition holds.
    pub fn number(&self, name: &str, features: &FeatureSet) -> Option<&Number> {
        let lines = self.numbers.get(name)?;
        lines.iter().find(|line| line.when.holds(features))
    }
}
