//! The data files that are built into the library.

use std::sync::OnceLock;

use crate::{Catalog, FeatureSet, Target};

/// The files of one target in one release, and what has been parsed from them so far.
pub(crate) struct Source {
    pub(crate) release: u32,
    pub(crate) target: Target,
    pub(crate) features: &'static str,
    pub(crate) cpus: &'static str,
    pub(crate) triples: &'static str,
    pub(crate) catalog: OnceLock<Catalog>,
    pub(crate) direct_dependants: OnceLock<Vec<FeatureSet>>,
}

impl std::fmt::Debug for Source {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "LLVM {} {}", self.release, self.target)
    }
}

macro_rules! source {
    ($release:literal, $target:ident, $folder:literal) => {
        Source {
            release: $release,
            target: Target::$target,
            features: source!($release, $folder / "features.txt"),
            cpus: source!($release, $folder / "cpus.txt"),
            triples: source!($release, $folder / "triples.txt"),
            catalog: OnceLock::new(),
            direct_dependants: OnceLock::new(),
        }
    };
    ($release:literal, $folder:literal / $file:literal) => {
        include_str!(concat!("../data/llvm-", $release, "/", $folder, "/", $file))
    };
}

pub(crate) static SOURCES: [Source; 8] = [
    source!(22, X86, "x86"),
    source!(22, AArch64, "aarch64"),
    source!(22, Arm, "arm"),
    source!(22, AmdGpu, "amdgpu"),
    source!(14, Arm, "arm"),
    source!(14, AmdGpu, "amdgpu"),
    source!(12, X86, "x86"),
    source!(12, Arm, "arm"),
];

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
