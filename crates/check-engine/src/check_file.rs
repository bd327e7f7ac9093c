//! A check file that is canonical and scanned.

use std::borrow::Cow;

use crate::Options;
use crate::canonical::canonicalize;
use crate::options::{DEFAULT_COMMENT_PREFIXES, is_valid_prefix};
use crate::scan::{Mention, Mentions, Role, scan, select};

/// A check file that is scanned once and then shared between runs and threads.
///
/// Hand it to a run through [`Host::prepared_file`](crate::command::Host::prepared_file).
#[derive(Debug)]
pub struct CheckFile {
    text: Vec<u8>,
    prefixes: Vec<String>,
    mentions: Mentions,
}

impl CheckFile {
    /// Prepares `text` for runs that each use some of `prefixes`. A run with other prefixes
    /// gets the right verdict too, but scans the text again.
    pub fn new(text: &[u8], prefixes: &[impl AsRef<str>]) -> Self {
        let all = prefixes
            .iter()
            .map(AsRef::as_ref)
            .chain(DEFAULT_COMMENT_PREFIXES);
        let mut prefixes: Vec<String> = all
            .filter(|prefix| is_valid_prefix(prefix))
            .map(String::from)
            .collect();
        prefixes.sort_unstable();
        prefixes.dedup();
        let text = canonicalize(text, false).into_owned();
        Self {
            mentions: scan(&text, &prefixes),
            text,
            prefixes,
        }
    }

    /// The file as a run without `strict_whitespace` sees it.
    pub(crate) fn view<'a>(&'a self, options: &'a Options) -> View<'a> {
        let (checks, comments) = (
            options.active_check_prefixes(),
            options.active_comment_prefixes(),
        );
        let prefixes: Vec<&str> = self.prefixes.iter().map(String::as_str).collect();
        if !checks
            .iter()
            .chain(&comments)
            .all(|prefix| prefixes.contains(prefix))
        {
            return View::scan(&self.text, options);
        }
        View {
            text: &self.text,
            roles: roles(&prefixes, &checks, &comments),
            prefixes,
            mentions: Cow::Borrowed(&self.mentions),
        }
    }
}

/// A check file under one run's prefixes.
pub(crate) struct View<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) prefixes: Vec<&'a str>,
    pub(crate) roles: Vec<Role>,
    mentions: Cow<'a, Mentions>,
}

impl<'a> View<'a> {
    pub(crate) fn scan(text: &'a [u8], options: &'a Options) -> Self {
        let (checks, comments) = (
            options.active_check_prefixes(),
            options.active_comment_prefixes(),
        );
        let mut prefixes = [&checks[..], &comments[..]].concat();
        prefixes.retain(|prefix| is_valid_prefix(prefix));
        Self {
            text,
            roles: roles(&prefixes, &checks, &comments),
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

fn roles(prefixes: &[&str], checks: &[&str], comments: &[&str]) -> Vec<Role> {
    let role = |prefix| match (checks.contains(prefix), comments.contains(prefix)) {
        (true, _) => Role::Check,
        (_, true) => Role::Comment,
        _ => Role::Unused,
    };
    prefixes.iter().map(role).collect()
}
