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
    coverage: Vec<&'static str>,
    classes: FxHashMap<Op, Vec<&'static str>>,
    registers: Vec<(Ty, Condition, Place<'static>)>,
    numbers: FxHashMap<&'static str, Vec<Number>>,
}

impl Facts {
    /// Reads layers of `(name, text)` files: a release's own, and then those under them. A number
    /// or a `tunings` list in a higher layer wins, and the highest with registers has them all.
    pub(crate) fn parse(
        catalog: Option<&'static Catalog>,
        layers: &[Vec<(&'static str, &'static str)>],
    ) -> Result<Self, DataError> {
        let read = |files: &Vec<_>| -> Vec<_> {
            files
                .iter()
                .flat_map(|&(file, text)| text::lines(file, text))
                .collect()
        };
        let layers: Vec<_> = layers.iter().map(read).collect();
        let mut derived = Vec::new();
        for (_, words) in layers.iter().flatten() {
            match words[..] {
                ["derived", name] if !derived.contains(&name) => derived.push(name),
                _ => {}
            }
        }
        let mut facts = Self {
            names: FeatureNames {
                catalog,
                derived,
                tunings: Vec::new(),
            },
            coverage: Vec::new(),
            classes: FxHashMap::default(),
            registers: Vec::new(),
            numbers: FxHashMap::default(),
        };
        for (depth, lines) in layers.iter().enumerate() {
            let (has_registers, tuned) = (!facts.registers.is_empty(), facts.names.tunings.clone());
            let is_overlaid = |words: &[&str]| match *words {
                ["covers", ..] => depth > 0,
                ["registers", ..] => has_registers,
                ["tunings", feature, ..] => tuned.iter().any(|&(known, _)| known == feature),
                _ => false,
            };
            for (place, words) in lines.iter().filter(|(_, words)| !is_overlaid(words)) {
                facts
                    .add(*place, words, depth > 0)
                    .map_err(|cause| place.error(cause))?;
            }
        }
        (facts.registers).sort_by_cached_key(|&(ty, ..)| (ty.bits(), ty));
        Ok(facts)
    }

    fn add(
        &mut self,
        place: Place<'static>,
        words: &[&'static str],
        is_inherited: bool,
    ) -> Result<(), String> {
        let condition = |text| match is_inherited {
            true => Ok(Condition::parse_inherited(text, &self.names)),
            false => Condition::parse(text, &self.names).map(Some),
        };
        match words {
            ["derived" | "overlays", _] => {}
            ["covers", opcodes @ ..] => self.coverage.extend(opcodes),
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
                if let Some(when) = condition(when)? {
                    for ty in types {
                        self.registers.push((ty.parse()?, when.clone(), place));
                    }
                }
            }
            ["number", name, when, values @ ..] => {
                let values = four_kinds(values, |word| {
                    word.parse()
                        .map_err(|_| format!("`{word}` is not a whole number"))
                })?;
                let number = condition(when)?.map(|when| Number {
                    when,
                    values,
                    place,
                });
                self.numbers.entry(name).or_default().extend(number);
            }
            _ => {
                return Err(format!(
                    "`{}` starts no fact, or has too few words",
                    words[0]
                ));
            }
        }
        Ok(())
    }

    /// The instructions that are modelled. All are if the list is empty.
    pub fn coverage(&self) -> &[&'static str] {
        &self.coverage
    }

    pub fn names(&self) -> &FeatureNames {
        &self.names
    }

    /// Fails unless a `classes` line gives the operation this class, or the class is empty.
    pub fn check_class(&self, op: Op, class: &str) -> Result<(), String> {
        if class.is_empty() {
            return Ok(());
        }
        let declared = self.classes.get(&op).map_or(&[][..], Vec::as_slice);
        if declared.contains(&class) {
            return Ok(());
        }
        let cause = unknown("class", class, declared.iter().copied());
        Err(match declared {
            _ if cause.ends_with('?') => cause,
            [] => format!("{cause}; `{op}` has none, so write `-`"),
            _ => format!("{cause}; `{op}` has {}", declared.join(", ")),
        })
    }

    /// The types that fit a register of a subtarget, narrowest first. Equal ones are neighbours.
    pub fn registers(&self, features: &FeatureSet) -> impl Iterator<Item = Ty> {
        self.registers
            .iter()
            .filter(|(_, when, _)| when.holds(features))
            .map(|&(ty, ..)| ty)
    }

    /// The `registers` lines that give a subtarget a type.
    pub fn places_of_register(
        &self,
        register: Ty,
        features: &FeatureSet,
    ) -> impl Iterator<Item = Place<'static>> {
        let lines = self.registers.iter();
        lines.filter_map(move |(ty, when, place)| {
            (*ty == register && when.holds(features)).then_some(*place)
        })
    }

    /// Every `number` and `registers` line.
    pub fn places(&self) -> impl Iterator<Item = Place<'static>> {
        let numbers = self.numbers.values().flatten().map(|number| number.place);
        numbers.chain(self.registers.iter().map(|&(.., place)| place))
    }

    /// The first line for `name` whose condition holds.
    pub fn number(&self, name: &str, features: &FeatureSet) -> Option<&Number> {
        let lines = self.numbers.get(name)?;
        lines.iter().find(|line| line.when.holds(features))
    }
}
