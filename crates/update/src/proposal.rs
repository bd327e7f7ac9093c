//! The verified new text of a test, whole and function by function.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use costlit_cost_test::{Edit, align, gaps, generated_note};

use crate::unused::list_start;
use crate::verify::Evidence;
use crate::{Error, Remark, Tally, replace};

pub struct Proposal {
    pub(crate) path: PathBuf,
    pub old: Vec<u8>,
    pub new: Vec<u8>,
    pub remarks: Vec<Remark>,
    /// The hand-written lines that still fail, because it is not clear how to repair them.
    pub unclear: Vec<Error>,
    /// The costs that changed, by target.
    pub tallies: BTreeMap<String, Tally>,
    /// The name and the span of each site in the old text.
    pub(crate) sites: Vec<(Vec<u8>, Range<usize>)>,
    /// Only checks can be verified.
    pub(crate) evidence: Option<Evidence>,
}

/// Lines of the old text, counted from 0, and the lines of the new text that take their place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// All that changes in one function.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    /// The function's name, or none for lines that belong to no function.
    pub name: Option<String>,
    pub hunks: Vec<Hunk>,
}

/// The lines that differ between two texts.
pub fn hunks(old: &[u8], new: &[u8]) -> Vec<Hunk> {
    let [old, new] = [old, new].map(|text| text.lines_with_terminator().collect::<Vec<_>>());
    let pairs = align(&old, &new);
    gaps(&pairs, (old.len(), new.len()))
        .map(|(old, new)| Hunk { old, new })
        .collect()
}

impl Proposal {
    /// New text for a whole file, which is one change.
    pub(crate) fn of_file(path: PathBuf, old: Vec<u8>, new: Vec<u8>) -> Self {
        let sites = vec![(Vec::new(), 0..old.len())];
        Self {
            path,
            old,
            new,
            remarks: Vec::new(),
            unclear: Vec::new(),
            tallies: BTreeMap::new(),
            sites,
            evidence: None,
        }
    }

    /// Takes the place of any site that reaches into the span.
    pub(crate) fn add_site(&mut self, name: &[u8], span: Range<usize>) {
        self.sites
            .retain(|(_, other)| other.end < span.start || span.end < other.start);
        let index = self
            .sites
            .partition_point(|(_, other)| other.start < span.start);
        self.sites.insert(index, (name.to_vec(), span));
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// In the order of the file. Each hunk outside the functions is a change of its own.
    pub fn changes(&self) -> Vec<Change> {
        let starts = line_starts(&self.old);
        let mut changes: Vec<Change> = Vec::new();
        let mut last_site = None;
        for hunk in hunks(&self.old, &self.new) {
            let offset = starts[hunk.old.start];
            // What is inserted at the very end of a span is the site's too.
            let is_passed = |end: usize| end < offset || end == offset && !hunk.old.is_empty();
            let index = self.sites.partition_point(|(_, span)| is_passed(span.end));
            let site = self
                .sites
                .get(index)
                .filter(|(_, span)| span.start <= offset);
            match changes.last_mut() {
                Some(change) if site.is_some() && last_site == Some(index) => {
                    change.hunks.push(hunk)
                }
                _ => changes.push(Change {
                    name: site
                        .map(|(name, _)| name.to_str_lossy().into_owned())
                        .filter(|name| !name.is_empty()),
                    hunks: vec![hunk],
                }),
            }
            last_site = site.map(|_| index);
        }
        self.with_bookkeeping(changes, &starts)
    }

    /// A new first line or prefix serves all the other changes, so they are one. The list of
    /// unused prefixes goes with the last.
    fn with_bookkeeping(&self, mut changes: Vec<Change>, starts: &[usize]) -> Vec<Change> {
        let mut hunks = changes.iter().flat_map(|change| &change.hunks);
        let has_run_line = |hunk: &Hunk| {
            self.old[starts[hunk.old.start]..starts[hunk.old.end]].contains_str("RUN:")
        };
        if hunks.any(has_run_line) || generated_note(&self.old) != generated_note(&self.new) {
            let hunks = changes
                .into_iter()
                .flat_map(|change| change.hunks)
                .collect();
            return vec![Change { name: None, hunks }];
        }
        let listed = self.new[..list_start(&self.new)].lines().count();
        let first_listed = changes
            .partition_point(|change| change.name.is_some() || change.hunks[0].new.start < listed);
        let list: Vec<Change> = changes
            .drain(first_listed.max(1).min(changes.len())..)
            .collect();
        if let Some(last) = changes.last_mut() {
            last.hunks
                .extend(list.into_iter().flat_map(|change| change.hunks));
        }
        changes
    }

    /// The old text with some of [`Self::changes`] made.
    pub fn text_with<'a>(&self, accepted: impl IntoIterator<Item = &'a Change>) -> Vec<u8> {
        let (old, new) = (line_starts(&self.old), line_starts(&self.new));
        let edit = |hunk: &Hunk| {
            let text = &self.new[new[hunk.new.start]..new[hunk.new.end]];
            Edit::replace(old[hunk.old.start]..old[hunk.old.end], text)
        };
        let hunks = accepted.into_iter().flat_map(|change| &change.hunks);
        Edit::apply_all(hunks.map(edit).collect(), &self.old)
    }

    /// Whether FileCheck accepts `text` for what the RUN lines printed. They are not run again.
    pub fn verify(&self, text: &[u8]) -> Result<(), Error> {
        self.evidence
            .as_ref()
            .map_or(Ok(()), |evidence| evidence.verify(text))
    }

    /// Puts `text` in the file, unless that no longer holds the old text.
    pub fn write(&self, text: &[u8]) -> io::Result<()> {
        replace(self.path(), &self.old, text)
    }
}

/// Where each line starts, and where the last one ends.
fn line_starts(text: &[u8]) -> Vec<usize> {
    let ends = text.lines_with_terminator().scan(0, |end, line| {
        *end += line.len();
        Some(*end)
    });
    [0].into_iter().chain(ends).collect()
}
