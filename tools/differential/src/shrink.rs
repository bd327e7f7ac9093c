//! Cuts a difference down to the least function and flags on which both sides still answer the same.

use std::fmt;

use anyhow::Result;
use costlit_oracle::Oracle;

use crate::compare::Comparison;
use crate::generate::{Case, prelude};
use crate::trial::{Outcome, try_cases};

#[derive(Clone)]
pub(crate) struct Difference {
    pub(crate) args: Vec<String>,
    pub(crate) case: Case,
    /// Which of the case's instructions differs.
    pub(crate) position: usize,
    pub(crate) comparison: Comparison,
}

impl Difference {
    pub(crate) fn shrunk(&self, oracle: &Oracle) -> Result<Self> {
        let mut least = self.clone();
        while let Some(smaller) = least.with_smaller_case(oracle)? {
            least = smaller;
        }
        while let Some(smaller) = least.with_fewer_flags(oracle)? {
            least = smaller;
        }
        Ok(least)
    }

    /// The difference as it stands, on one line.
    pub(crate) fn one_line(&self) -> String {
        let Self {
            comparison,
            args,
            case,
            ..
        } = self;
        let others = case.body.iter().filter(|each| !each.is_label()).enumerate();
        let others = others.filter(|&(position, _)| position != self.position);
        let others: Vec<String> = others.map(|(_, statement)| statement.to_string()).collect();
        let setting = [args.join(" "), case.attributes.join(" ")].join(" ");
        format!(
            "{} ; {} ; {setting} ; with {}",
            comparison.text,
            comparison.verdict(),
            others.join(" ; ")
        )
        .replace('\n', " ")
    }

    /// Tries every smaller case in one run of opt.
    fn with_smaller_case(&self, oracle: &Oracle) -> Result<Option<Self>> {
        let (cases, positions): (Vec<Case>, Vec<usize>) = self.smaller_cases().into_iter().unzip();
        let outcomes = try_cases(oracle, &self.args, &cases)?;
        let mut tried = cases.into_iter().zip(positions).zip(outcomes);
        Ok(tried.find_map(|((case, position), outcome)| {
            let comparison = self.same_in(outcome, position)?;
            Some(Self {
                args: self.args.clone(),
                case,
                position,
                comparison,
            })
        }))
    }

    fn with_fewer_flags(&self, oracle: &Oracle) -> Result<Option<Self>> {
        for args in simpler_lists(&self.args) {
            if args.first() != self.args.first() && self.args[0].starts_with("-mtriple") {
                continue;
            }
            let Ok(mut outcomes) = try_cases(oracle, &args, std::slice::from_ref(&self.case))
            else {
                continue;
            };
            if let Some(comparison) = self.same_in(outcomes.remove(0), self.position) {
                return Ok(Some(Self {
                    args,
                    comparison,
                    ..self.clone()
                }));
            }
        }
        Ok(None)
    }

    fn same_in(&self, outcome: Outcome, position: usize) -> Option<Comparison> {
        let is_same = |new: &Comparison| {
            !new.agrees()
                && (&new.expected, &new.actual)
                    == (&self.comparison.expected, &self.comparison.actual)
        };
        outcome.ok()?.into_iter().nth(position).filter(is_same)
    }

    /// The boldest come first.
    fn smaller_cases(&self) -> Vec<(Case, usize)> {
        let count = self.case.instruction_count();
        let mut cases = vec![
            self.without(|_| true),
            self.without(|position| position > self.position),
        ];
        cases.extend(
            (0..count)
                .rev()
                .map(|removed| self.without(|position| position == removed)),
        );
        let lists = [Vec::new()]
            .into_iter()
            .chain(simpler_lists(&self.case.attributes));
        cases.extend(lists.map(|attributes| {
            (
                Case {
                    attributes,
                    ..self.case.clone()
                },
                self.position,
            )
        }));
        cases.retain(|(case, _)| *case != self.case);
        cases
    }

    /// Removes instructions. Their results become parameters.
    fn without(&self, is_removed: impl Fn(usize) -> bool) -> (Case, usize) {
        let mut case = Case {
            body: Vec::new(),
            ..self.case.clone()
        };
        let (mut position, mut new_position) = (0, 0);
        for statement in &self.case.body {
            if position == self.position {
                new_position = case.instruction_count();
            }
            if position != self.position && is_removed(position) && !statement.is_structure() {
                case.parameters.extend(statement.result.clone());
            } else {
                case.body.push(statement.clone());
            }
            position += usize::from(!statement.is_label());
        }
        (case, new_position)
    }
}

/// The list without one of its flags or attributes, or without one of its features.
fn simpler_lists(list: &[String]) -> Vec<Vec<String>> {
    let mut lists = Vec::new();
    for (index, item) in list.iter().enumerate() {
        let replaced = |new: &[String]| [&list[..index], new, &list[index + 1..]].concat();
        lists.push(replaced(&[]));
        let features = item
            .strip_prefix("-mattr=")
            .or(item.strip_prefix(r#""target-features"=""#));
        let features = features.unwrap_or_default().trim_end_matches('"');
        let each: Vec<&str> = features.split(',').collect();
        for removed in (0..each.len()).filter(|_| each.len() > 1) {
            let rest = [&each[..removed], &each[removed + 1..]].concat().join(",");
            lists.push(replaced(&[item.replacen(features, &rest, 1)]));
        }
    }
    lists
}

/// A file that opt accepts, with the flags and the answers in comments.
impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let function = self.case.spell("f");
        write!(out, "; {}\n{}", self.args.join(" "), prelude(&function))?;
        let mut position = 0;
        for line in function.lines() {
            out.write_str(line)?;
            if line.starts_with(' ') {
                if position == self.position {
                    write!(
                        out,
                        " ; <- {}",
                        self.comparison.verdict().replace('\n', " ")
                    )?;
                }
                position += 1;
            }
            out.write_str(if line == "  ret void" && !self.case.is_finished() {
                " "
            } else {
                "\n"
            })?;
        }
        Ok(())
    }
}
