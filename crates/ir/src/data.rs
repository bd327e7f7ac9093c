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
}

pub(crate) fn attribute(name: &[u8]) -> Option<&'static AttributeKeyword> {
    static KEYWORDS: LazyLock<FxHashMap<&[u8], AttributeKeyword>> = LazyLock::new(|| {
        let keyword = |(rank, (name, shape)): (usize, (&'static str, &str))| {
            let shape = match shape {
                "type" => AttributeShape::Type,
                "int" => AttributeShape::Int,
                "list" => AttributeShape::List,
                _ => AttributeShape::Flag,
            };
            (name.as_bytes(), AttributeKeyword { name, shape, rank })
        };
        rows(include_str!("../data/attributes.txt"))
            .enumerate()
            .map(keyword)
            .collect()
    });
    KEYWORDS.get(name)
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
    static UNNAMED: LazyLock<Vec<String>> = LazyLock::new(|| {
        (0..CONVENTION_NUMBERS)
            .map(|number| format!("cc{number}"))
            .collect()
    });
    match rows(CONVENTIONS).find(|(_, text)| text.parse() == Ok(number)) {
        Some((name, _)) => Some(name),
        None => UNNAMED.get(number as usize).map(String::as_str),
    }
}

pub(crate) fn attachment_kinds() -> impl Iterator<Item = &'static str> {
    rows(include_str!("../data/attachments.txt")).map(|(name, _)| name)
}
