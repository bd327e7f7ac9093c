//! The changes under review, what was said of each, and the files that follow from that.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::ops::Range;

use costlit_update::{Change, Proposal, replace};

use super::comparison::{Substitution, Texts};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Accepted,
    Rejected,
    Skipped,
}

pub(super) struct Item {
    /// An index into [`Session::files`].
    pub(super) file: usize,
    pub(super) change: Change,
    pub(super) verdict: Option<Verdict>,
    /// A number for each distinct substitution that it makes.
    substitutions: BTreeSet<usize>,
}

pub(super) struct File<'a> {
    pub(super) proposal: &'a Proposal,
    pub(super) texts: Texts<'a>,
    /// Indices into [`Session::items`].
    pub(super) items: Range<usize>,
    /// What it holds now, if that is not the old text.
    pub(super) written: Option<Vec<u8>>,
}

pub(super) struct Session<'a> {
    pub(super) files: Vec<File<'a>>,
    pub(super) items: Vec<Item>,
    /// The items that each answer decided.
    history: Vec<Vec<usize>>,
}

/// The files that could not be written, and why. Their items count as skipped.
pub(super) type Failures = Vec<(usize, io::Error)>;

impl<'a> Session<'a> {
    pub(super) fn new(proposals: &'a [Proposal]) -> Self {
        let mut numbers: HashMap<Substitution, usize> = HashMap::new();
        let (mut files, mut items) = (Vec::new(), Vec::new());
        for (file, proposal) in proposals.iter().enumerate() {
            let texts = Texts::new(&proposal.old, &proposal.new);
            let start = items.len();
            for change in proposal.changes() {
                let number = |substitution| {
                    let next = numbers.len();
                    *numbers.entry(substitution).or_insert(next)
                };
                let substitutions = texts
                    .substitutions(&change.hunks)
                    .into_iter()
                    .map(number)
                    .collect();
                items.push(Item {
                    file,
                    change,
                    verdict: None,
                    substitutions,
                });
            }
            files.push(File {
                proposal,
                texts,
                items: start..items.len(),
                written: None,
            });
        }
        Self {
            files,
            items,
            history: Vec::new(),
        }
    }

    /// The first item that awaits an answer.
    pub(super) fn next(&self) -> Option<usize> {
        self.items.iter().position(|item| item.verdict.is_none())
    }

    /// The other open items that make no substitution but those of this one.
    pub(super) fn alike(&self, index: usize) -> Vec<usize> {
        let seen = &self.items[index].substitutions;
        let is_alike = |item: &Item| {
            item.verdict.is_none()
                && item.substitutions.is_empty() == seen.is_empty()
                && item.substitutions.is_subset(seen)
        };
        (index + 1..self.items.len())
            .filter(|&other| is_alike(&self.items[other]))
            .collect()
    }

    /// What is accepted is written at once, so that no way of ending loses it.
    pub(super) fn decide(&mut self, items: Vec<usize>, verdict: Verdict) -> Failures {
        let failures = self.set(&items, Some(verdict), Some(Verdict::Skipped));
        self.history.push(items);
        failures
    }

    /// Takes back the last answer, if there is one.
    pub(super) fn undo(&mut self) -> Option<Failures> {
        let items = self.history.pop()?;
        Some(self.set(&items, None, Some(Verdict::Accepted)))
    }

    pub(super) fn count(&self, verdict: Option<Verdict>) -> usize {
        self.items
            .iter()
            .filter(|item| item.verdict == verdict)
            .count()
    }

    /// The items of a file that cannot be written get the verdict `otherwise`.
    fn set(
        &mut self,
        items: &[usize],
        verdict: Option<Verdict>,
        otherwise: Option<Verdict>,
    ) -> Failures {
        let mut failures = Vec::new();
        let groups: Vec<&[usize]> = items
            .chunk_by(|&left, &right| self.items[left].file == self.items[right].file)
            .collect();
        for group in groups {
            let file = self.items[group[0]].file;
            group
                .iter()
                .for_each(|&index| self.items[index].verdict = verdict);
            if let Err(error) = self.write(file) {
                group
                    .iter()
                    .for_each(|&index| self.items[index].verdict = otherwise);
                failures.push((file, error));
            }
        }
        failures
    }

    fn write(&mut self, index: usize) -> io::Result<()> {
        let File {
            proposal,
            items,
            written,
            ..
        } = &mut self.files[index];
        let accepted = self.items[items.clone()]
            .iter()
            .filter(|item| item.verdict == Some(Verdict::Accepted));
        let text = proposal.text_with(accepted.map(|item| &item.change));
        let current = written.as_ref().unwrap_or(&proposal.old);
        if text != *current {
            replace(proposal.path(), current, &text)?;
            *written = (text != proposal.old).then_some(text);
        }
        Ok(())
    }
}
