//! The keyword lists in `data/`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// Each line that is no comment, split at its first space.
pub(crate) fn rows(text: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = text
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| {
        line.split_once(' ')
            .map_or((line, ""), |(key, rest)| (key, rest.trim_start()))
    })
}

pub(crate) fn release_of_keyword(keyword: &[u8]) -> Option<u32> {
    static RELEASES: LazyLock<FxHashMap<&[u8], u32>> = LazyLock::new(|| {
        rows(include_str!("../data/new-keywords.txt"))
            .filter_map(|(release, word)| Some((word.as_bytes(), release.parse().ok()?)))
            .collect()
    });
    RELEASES.get(keyword).copied()
}

/// What follows an attribute's keyword.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AttributeShape {
    Flag,
    Type,
    Int,
    List,
}

pub(crate) struct AttributeKeyword {
    pub(crate) name: &'static str,
    pub(crate) shape: AttributeShape,
    /// Its place in a printed set.
    pub(crate) rank: usize,
    /// In bitcode.
    number: Option<u64>,
}

static ATTRIBUTES: LazyLock<FxHashMap<&[u8], AttributeKeyword>> = LazyLock::new(|| {
    let keyword = |(rank, (name, row)): (usize, (&'static str, &str))| {
        let (number, shape) = row.split_once(' ').unwrap_or((row, ""));
        let shape = match shape {
            "type" => AttributeShape::Type,
            "int" => AttributeShape::Int,
            "list" => AttributeShape::List,
            _ => AttributeShape::Flag,
        };
        let number = number.parse().ok();
        (
            name.as_bytes(),
            AttributeKeyword {
                name,
                shape,
                rank,
                number,
            },
        )
    };
    rows(include_str!("../data/attributes.txt"))
        .enumerate()
        .map(keyword)
        .collect()
});

pub(crate) fn attribute(name: &[u8]) -> Option<&'static AttributeKeyword> {
    ATTRIBUTES.get(name)
}

pub(crate) fn attribute_numbered(number: u64) -> Option<&'static AttributeKeyword> {
    static BY_NUMBER: LazyLock<FxHashMap<u64, &AttributeKeyword>> = LazyLock::new(|| {
        let keywords = ATTRIBUTES.values();
        keywords.filter_map(|it| Some((it.number?, it))).collect()
    });
    BY_NUMBER.get(&number).copied()
}

pub(crate) const DEFAULT_CONVENTION: &str = "ccc";
const CONVENTIONS: &str = include_str!("../data/calling-conventions.txt");
const CONVENTION_NUMBERS: u32 = 1024;

pub(crate) fn convention_named(name: &[u8]) -> Option<&'static str> {
    static NAMES: LazyLock<FxHashMap<&[u8], &str>> = LazyLock::new(|| {
        rows(CONVENTIONS)
            .map(|(name, _)| (name.as_bytes(), name))
            .collect()
    });
    NAMES.get(name).copied()
}

pub(crate) fn convention_numbered(number: u32) -> Option<&'static str> {
    static NAMES: LazyLock<FxHashMap<u32, &str>> = LazyLock::new(|| {
        rows(CONVENTIONS)
            .filter_map(|(name, number)| Some((number.parse().ok()?, name)))
            .collect()
    });
    static UNNAMED: LazyLock<Vec<String>> = LazyLock::new(|| {
        Vec::from_iter((0..CONVENTION_NUMBERS).map(|number| format!("cc{number}")))
    });
    let unnamed = || UNNAMED.get(number as usize).map(String::as_str);
    NAMES.get(&number).copied().or_else(unnamed)
}

pub(crate) fn attachment_kinds() -> &'static [&'static str] {
    static KINDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let rows = rows(include_str!("../data/attachments.txt"));
        rows.map(|(name, _)| name).collect()
    });
    &KINDS
}
