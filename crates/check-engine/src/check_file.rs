//! A check file that is canonical and scanned.

use std::borrow::{Borrow, Cow};
use std::collections::BTreeSet;
use std::sync::OnceLock;

use crate::canonical::canonicalize;
use crate::report::LineIndex;
use crate::scan::{MANY_PREFIXES, Mention, Mentions, Role, scan, select};
use crate::{Directive, Options, Report, directive, session};

/// A check file that is scanned once and then shared between runs and threads. With many
/// prefixes, a run pays only for the mentions of its own.
///
/// Hand it to a run through [`Host::prepared_file`](crate::command::Host::prepared_file).
#[derive(Debug)]
pub struct CheckFile<'t> {
    text: &'t [u8],
    /// In order.
    prefixes: Vec<String>,
    as_written: Scanned,
    /// Without and with `strict_whitespace`. A text is there only if it differs.
    canonical: [(OnceLock<Option<Vec<u8>>>, Scanned); 2],
}

/// What is known of one form of the text. Each part is worked out on first use.
#[derive(Debug, Default)]
struct Scanned {
    mentions: OnceLock<Mentions>,
    /// For each prefix, the indices of its mentions.
    by_prefix: OnceLock<Vec<Vec<usize>>>,
    lines: LineIndex,
}

impl<'t> CheckFile<'t> {
    /// Prepares `text` for these runs. A run with other prefixes gets the right verdict too, but
    /// scans the text again.
    pub fn new(text: &'t [u8], runs: impl IntoIterator<Item = impl Borrow<Options>>) -> Self {
        let mut prefixes = BTreeSet::new();
        for options in runs {
            for (prefix, _) in options.borrow().in_force() {
                if !prefixes.contains(prefix) {
                    prefixes.insert(prefix.to_owned());
                }
            }
        }
        Self {
            text,
            prefixes: prefixes.into_iter().collect(),
            as_written: Scanned::default(),
            canonical: Default::default(),
        }
    }

    pub fn text(&self) -> &'t [u8] {
        self.text
    }

    /// The same as [`check`](crate::check).
    pub fn check(&self, input: &[u8], options: &Options) -> Report {
        session::report(self, input, options)
    }

    /// The same as [`directives`](crate::syntax::directives).
    pub fn directives(&self, options: &Options) -> Vec<Directive<'t>> {
        let view = self.view_of(self.text, &self.as_written, options);
        directive::in_view(self.text, &view, options)
    }

    /// The file as a run sees it.
    pub(crate) fn view<'a>(&'a self, options: &'a Options) -> View<'a> {
        let (changed, scanned) = &self.canonical[usize::from(options.strict_whitespace)];
        let changed =
            changed.get_or_init(
                || match canonicalize(self.text, options.strict_whitespace) {
                    Cow::Owned(changed) => Some(changed),
                    Cow::Borrowed(_) => None,
                },
            );
        self.view_of(changed.as_deref().unwrap_or(self.text), scanned, options)
    }

    fn view_of<'a>(
        &'a self,
        text: &'a [u8],
        scanned: &'a Scanned,
        options: &'a Options,
    ) -> View<'a> {
        let known = |(prefix, role)| {
            let index = self
                .prefixes
                .binary_search_by(|known| known.as_str().cmp(prefix));
            Some((index.ok()?, role))
        };
        let Some(own) = options.in_force().map(known).collect::<Option<Vec<_>>>() else {
            return View::scan(text, options);
        };
        let mentions = scanned.mentions.get_or_init(|| scan(text, &self.prefixes));
        let (parts, mentions) = if self.prefixes.len() > MANY_PREFIXES {
            let by_prefix = scanned.by_prefix.get_or_init(|| mentions.by_prefix());
            let narrowed = mentions.narrowed(by_prefix, &own);
            (own, Cow::Owned(narrowed))
        } else {
            let mut all: Vec<_> = (0..self.prefixes.len())
                .map(|index| (index, Role::Unused))
                .collect();
            own.iter()
                .rev()
                .for_each(|&(index, role)| all[index].1 = role);
            (all, Cow::Borrowed(mentions))
        };
        let named = |(index, role): (usize, Role)| (self.prefixes[index].as_str(), role);
        let (prefixes, roles) = parts.into_iter().map(named).unzip();
        View {
            text,
            lines: Some(&scanned.lines),
            prefixes,
            roles,
            mentions,
        }
    }
}

/// A check file under one run's prefixes.
pub(crate) struct View<'a> {
    pub(crate) text: &'a [u8],
    /// The one that all runs share, if there is one.
    pub(crate) lines: Option<&'a LineIndex>,
    pub(crate) prefixes: Vec<&'a str>,
    pub(crate) roles: Vec<Role>,
    mentions: Cow<'a, Mentions>,
}

impl<'a> View<'a> {
    pub(crate) fn scan(text: &'a [u8], options: &'a Options) -> Self {
        let (prefixes, roles): (Vec<_>, _) = options.in_force().unzip();
        Self {
            text,
            lines: None,
            roles,
            mentions: Cow::Owned(scan(text, &prefixes)),
            prefixes,
        }
    }

    /// The directives and comments, in order.
    pub(crate) fn mentions(&self) -> impl Iterator<Item = &Mention> {
        select(&self.mentions.all, &self.roles)
    }

    /// A bound on the number of directives.
    pub(crate) fn most_checks(&self) -> usize {
        let counts = self.mentions.counts.iter().zip(&self.roles);
        counts
            .filter_map(|(count, &role)| (role == Role::Check).then_some(count))
            .sum()
    }
}
