//! The checks of one call in the order of matching, with each variable traced to its definition.

use std::cell::Cell;
use std::ops::Range;

use costlit_check_engine::syntax::{Kind, Matches, Part, Patterns};
use costlit_check_engine::{CheckFile, Options};
use costlit_posix_regex::Fragment;
use rustc_hash::FxHashMap;

pub(crate) struct Plan<'a> {
    pub(crate) options: &'a Options,
    /// The directives, then the implicit NOTs.
    pub(crate) checks: Vec<Check<'a>>,
    /// It ends with a step that has no check, for the end of the input.
    pub(crate) steps: Vec<Step>,
    pub(crate) fragments: Fragments,
    /// A regex has run into its limit. It would do so again and again, so the comparison is off.
    pub(crate) is_abandoned: Cell<bool>,
}

pub(crate) struct Check<'a> {
    pub(crate) kind: Kind,
    /// An implicit NOT has none.
    pub(crate) line: Option<usize>,
    /// The text that `pattern` and the parts' places refer to.
    pub(crate) source: &'a [u8],
    pub(crate) pattern: Range<usize>,
    pub(crate) is_literal: bool,
    pub(crate) parts: Vec<Part>,
    /// The variables that it takes from other checks.
    pub(crate) uses: Vec<(String, Origin)>,
}

#[derive(Clone)]
pub(crate) enum Origin {
    Given(Vec<u8>),
    Captured(Slot),
    Undefined,
}

/// One of the definitions in a step's pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slot {
    pub(crate) step: usize,
    pub(crate) index: usize,
}

/// A check that has to match, with the NOTs that are tried once it has.
#[derive(Default)]
pub(crate) struct Step {
    pub(crate) check: Option<usize>,
    pub(crate) exclusions: Vec<usize>,
    /// It is a DAG, and so is the next.
    pub(crate) leaves_group_open: bool,
    /// The captures that are made here and used later, and those that are used here for the last time.
    pub(crate) lifetimes: Vec<Slot>,
}

/// The regexes that patterns need besides their own.
pub(crate) struct Fragments {
    pub(crate) anything: Fragment,
    pub(crate) line_start: Fragment,
    pub(crate) line_end: Fragment,
}

impl<'a> Plan<'a> {
    /// None if a pattern is malformed.
    pub(crate) fn new(file: &CheckFile<'a>, options: &'a Options) -> Option<Self> {
        let (text, found) = (file.text(), file.directives(options));
        let patterns = Patterns::new(text, &found, options)?;
        let written = found
            .iter()
            .zip(patterns.of_directives)
            .map(|(directive, parts)| Check {
                kind: directive.kind,
                line: Some(directive.line),
                source: text,
                pattern: directive.pattern.clone(),
                is_literal: directive.is_literal,
                parts,
                uses: Vec::new(),
            });
        let implicit = options.implicit_check_not.iter().zip(patterns.implicit);
        let implicit = implicit.map(|(pattern, parts)| Check {
            kind: Kind::Not,
            line: None,
            source: pattern,
            pattern: 0..pattern.len(),
            is_literal: false,
            parts,
            uses: Vec::new(),
        });
        let checks: Vec<Check> = written.chain(implicit).collect();
        let mut plan = Self {
            options,
            steps: steps(&checks, found.len()),
            checks,
            fragments: Fragments::new(options)?,
            is_abandoned: Cell::new(false),
        };
        plan.trace_variables(patterns.given);
        Some(plan)
    }

    fn trace_variables(&mut self, given: Vec<(String, Vec<u8>)>) {
        let given = given
            .into_iter()
            .map(|(name, value)| (name, Origin::Given(value)));
        let mut scope: FxHashMap<String, Origin> = given.collect();
        let mut last_uses = FxHashMap::default();
        for (
            step,
            Step {
                check, exclusions, ..
            },
        ) in self.steps.iter().enumerate()
        {
            for &index in check.iter().chain(exclusions) {
                let check = &mut self.checks[index];
                if check.line.is_none() && step > 0 {
                    continue;
                }
                check.uses = check.origins(&scope);
                for (_, origin) in &check.uses {
                    if let Origin::Captured(slot) = origin {
                        last_uses.insert(*slot, step);
                    }
                }
                let names = check.parts.iter().filter_map(|part| part.defines.clone());
                for (index, name) in names.enumerate().filter(|_| check.kind != Kind::Not) {
                    scope.insert(name, Origin::Captured(Slot { step, index }));
                }
            }
            let is_label = check.is_some_and(|index| self.checks[index].kind == Kind::Label);
            if is_label && self.options.enable_var_scope {
                scope.retain(|name, _| name.starts_with('$'));
            }
        }
        for (slot, last_use) in last_uses {
            self.steps[slot.step].lifetimes.push(slot);
            self.steps[last_use].lifetimes.push(slot);
        }
    }

    pub(crate) fn check_of(&self, step: &Step) -> Option<&Check<'a>> {
        step.check.map(|index| &self.checks[index])
    }

    pub(crate) fn kind_at(&self, step: usize) -> Option<Kind> {
        Some(self.check_of(self.steps.get(step)?)?.kind)
    }
}

impl Check<'_> {
    fn origins(&self, scope: &FxHashMap<String, Origin>) -> Vec<(String, Origin)> {
        let mut own = Vec::new();
        let mut names = Vec::new();
        for part in &self.parts {
            match &part.matches {
                Matches::Variable(name) if !own.contains(&name) => names.push(name.as_str()),
                Matches::Formula(formula) => names.extend(formula.variables()),
                _ => {}
            }
            own.extend(&part.defines);
        }
        let origin = |name: &str| scope.get(name).cloned().unwrap_or(Origin::Undefined);
        names
            .into_iter()
            .map(|name| (name.into(), origin(name)))
            .collect()
    }

    pub(crate) fn definition_count(&self) -> usize {
        self.parts
            .iter()
            .filter(|part| part.defines.is_some())
            .count()
    }
}

/// The checks from `written` on are implicit. FileCheck tries those after each positive check, as
/// far as the next positive check or group of DAGs.
fn steps(checks: &[Check], written: usize) -> Vec<Step> {
    let implicit = written..checks.len();
    let mut steps = Vec::new();
    let mut waiting: Vec<usize> = implicit.clone().collect();
    for (index, check) in checks[..written].iter().enumerate() {
        if check.kind == Kind::Not {
            waiting.push(index);
            continue;
        }
        let is_dag = |check: &Check| check.kind == Kind::Dag;
        let leaves_group_open = is_dag(check) && checks.get(index + 1).is_some_and(is_dag);
        steps.push(Step {
            check: Some(index),
            exclusions: if leaves_group_open {
                Vec::new()
            } else {
                std::mem::take(&mut waiting)
            },
            leaves_group_open,
            lifetimes: Vec::new(),
        });
        if !is_dag(check) {
            waiting.extend(implicit.clone());
        }
    }
    steps.push(Step {
        exclusions: waiting,
        ..Step::default()
    });
    steps
}

impl Fragments {
    fn new(options: &Options) -> Option<Self> {
        let parse = |text: &str| Fragment::parse(text.as_bytes(), options.ignore_case).ok();
        let padding = if options.strict_whitespace { "" } else { " *" };
        Some(Self {
            anything: parse(".*")?,
            line_start: parse(&format!("^{padding}"))?,
            line_end: parse(&format!("{padding}$"))?,
        })
    }
}
