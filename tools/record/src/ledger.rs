//! The lines of the tables that no witness holds yet.

use std::cell::RefCell;
use std::collections::BTreeSet;

use costlit_cost_model::FunctionModel;
use costlit_cost_tables::{CostKind, Family, Found, Key, Number, Place, Rows, Tables, Ty};
use costlit_ir::InstId;
use costlit_subtarget::FeatureSet;

/// The rows have a record of their own, and so have the facts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Rows,
    Facts,
}

/// A way for a line to be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    /// The row is missing.
    Removed,
    /// The number is off by one, as only a witness on the edge of a limit shows.
    OneMore,
    OneLess,
    /// The number is far off.
    Doubled,
    Halved,
    /// The register is missing. Any type that is fitted to it shows that.
    NoRegister,
}

const FAULTS_OF_A_NUMBER: [Fault; 4] = [
    Fault::OneMore,
    Fault::OneLess,
    Fault::Doubled,
    Fault::Halved,
];

impl Fault {
    /// No fault turns a number negative, or into a zero which a rule may divide by.
    fn applied_to(self, value: i64) -> i64 {
        let changed = match self {
            Self::OneMore => value + 1,
            Self::OneLess => value - 1,
            Self::Doubled => value * 2,
            Self::Halved => value / 2,
            Self::Removed | Self::NoRegister => value,
        };
        if changed == 0 || changed < 0 && value >= 0 {
            value
        } else {
            changed
        }
    }
}

type Line = Place<'static>;

#[derive(Clone)]
pub struct Ledger {
    tables: &'static Tables,
    lines: BTreeSet<Line>,
    shown: BTreeSet<(Line, Fault)>,
}

impl Ledger {
    /// The lines that a release has of its own, for a target and for all targets.
    pub fn new(tables: &'static Tables, part: Part) -> Self {
        let folder = format!("llvm-{}/", tables.release().number());
        let lines = match part {
            Part::Rows => Family::all()
                .flat_map(|family| tables.family(family).places())
                .collect(),
            Part::Facts => tables
                .facts()
                .places()
                .filter(|line| line.file.starts_with(&folder))
                .collect(),
        };
        Self {
            tables,
            lines,
            shown: BTreeSet::new(),
        }
    }

    pub fn held(&self) -> impl Iterator<Item = Line> {
        self.shown.iter().map(|&(line, _)| line)
    }

    pub fn open(&self) -> impl Iterator<Item = Line> {
        let held: BTreeSet<Line> = self.held().collect();
        self.lines
            .iter()
            .copied()
            .filter(move |line| !held.contains(line))
    }

    /// Whether an instruction's cost in one of these kinds shows a fault that no other has shown.
    pub fn enter(&mut self, model: &FunctionModel, inst: InstId, kinds: &[CostKind]) -> bool {
        let before = self.shown.len();
        for &kind in kinds {
            let watch = Watch {
                ledger: self,
                features: model.features(),
                read: RefCell::default(),
            };
            let price = model.cost_by(inst, kind, &watch);
            for (line, fault) in watch
                .read
                .into_inner()
                .into_iter()
                .filter(|_| price.is_some())
            {
                let faulty = Faulty {
                    tables: self.tables,
                    line,
                    fault,
                };
                if fault == Fault::NoRegister || model.cost_by(inst, kind, &faulty) != price {
                    self.shown.insert((line, fault));
                }
            }
        }
        self.shown.len() > before
    }
}

/// The tables as they are. It notes the faults, not yet shown, of each line that is read.
struct Watch<'a> {
    ledger: &'a Ledger,
    features: FeatureSet,
    read: RefCell<BTreeSet<(Line, Fault)>>,
}

impl Watch<'_> {
    fn note(&self, line: Line, faults: impl IntoIterator<Item = Fault>) {
        if self.ledger.lines.contains(&line) {
            let faults = faults.into_iter().map(|fault| (line, fault));
            (self.read.borrow_mut()).extend(faults.filter(|it| !self.ledger.shown.contains(it)));
        }
    }
}

impl Rows for Watch<'_> {
    fn find(&self, key: &Key<'_>, features: &FeatureSet) -> Option<Found<'_>> {
        let tables: &'static Tables = self.ledger.tables;
        tables
            .find(key, features)
            .inspect(|found| self.note(found.place, [Fault::Removed]))
    }

    fn values_of(&self, number: &Number) -> [i64; 4] {
        let changes =
            |fault: &Fault| number.values.map(|value| fault.applied_to(value)) != number.values;
        self.note(number.place, FAULTS_OF_A_NUMBER.into_iter().filter(changes));
        number.values
    }

    fn note_register(&self, register: Ty) {
        for line in self
            .ledger
            .tables
            .facts()
            .places_of_register(register, &self.features)
        {
            self.note(line, [Fault::NoRegister]);
        }
    }
}

/// The tables with one fault.
struct Faulty {
    tables: &'static Tables,
    line: Line,
    fault: Fault,
}

impl Rows for Faulty {
    fn find(&self, key: &Key<'_>, features: &FeatureSet) -> Option<Found<'_>> {
        self.tables.find_except(key, features, self.line)
    }

    fn values_of(&self, number: &Number) -> [i64; 4] {
        match number.place == self.line {
            true => number.values.map(|value| self.fault.applied_to(value)),
            false => number.values,
        }
    }
}
