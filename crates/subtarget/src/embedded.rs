//! The data files that are built into the library.

use std::sync::OnceLock;

use costlit_release::Release;

use crate::{Catalog, FeatureSet};

/// The files of one target in one release, and what has been parsed from them so far.
pub(crate) struct Source {
    pub(crate) release: Release,
    pub(crate) folder: &'static str,
    pub(crate) features: &'static str,
    pub(crate) cpus: &'static str,
    pub(crate) triples: &'static str,
    pub(crate) catalog: OnceLock<Catalog>,
    pub(crate) direct_dependants: OnceLock<Vec<FeatureSet>>,
}

impl std::fmt::Debug for Source {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} {}", self.release, self.folder)
    }
}

impl Source {
    const fn new(
        release: Release,
        folder: &'static str,
        [features, cpus, triples]: [&'static str; 3],
    ) -> Self {
        Self {
            release,
            folder,
            features,
            cpus,
            triples,
            catalog: OnceLock::new(),
            direct_dependants: OnceLock::new(),
        }
    }

    pub(crate) fn find(release: Release, folder: &str) -> Option<&'static Self> {
        SOURCES
            .iter()
            .find(|source| (source.release, source.folder) == (release, folder))
    }
}

include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// Splits each line that is not blank or a comment into its first word, its second, and the rest.
pub(crate) fn facts(text: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    text.lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(|line| {
            let (first, rest) = split_word(line);
            let (second, rest) = split_word(rest);
            (first, second, rest)
        })
}

pub(crate) fn split_word(text: &str) -> (&str, &str) {
    let end = text
        .bytes()
        .position(|byte| byte == b' ')
        .unwrap_or(text.len());
    (&text[..end], text[end..].trim_ascii_start())
}
