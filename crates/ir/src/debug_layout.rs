//! The references of each kind of debug node, from `data/debug-nodes.txt`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::data;
use crate::model::metadata_table::{Field, NodeKind};

pub(crate) struct DebugLayout {
    name: &'static str,
    pub(crate) kind: NodeKind,
    /// In the order that LLVM numbers them, which is not the order that it writes them in.
    pub(crate) references: Vec<Reference>,
    /// Whether the last one repeats to the end of a record.
    pub(crate) is_open: bool,
}

/// A field that names a node or a string.
pub(crate) struct Reference {
    name: &'static str,
    pub(crate) field: Field,
    /// Among the fields of a record, after the first.
    pub(crate) index: usize,
    /// It is one only if the record has all these bits in its first field.
    pub(crate) needed_flags: u64,
}

const ROWS: &str = include_str!("../data/debug-nodes.txt");

static BY_CODE: LazyLock<Vec<Option<DebugLayout>>> = LazyLock::new(|| {
    let mut by_code = Vec::new();
    for (code, row) in data::rows(ROWS) {
        by_code.resize_with(code.parse().unwrap_or_default(), || None);
        by_code.push(DebugLayout::parse(row));
    }
    by_code
});

impl DebugLayout {
    pub(crate) fn of_code(code: u64) -> Option<&'static Self> {
        BY_CODE.get(usize::try_from(code).ok()?)?.as_ref()
    }

    pub(crate) fn named(name: &[u8]) -> Option<&'static Self> {
        static BY_NAME: LazyLock<FxHashMap<&[u8], &DebugLayout>> = LazyLock::new(|| {
            let layouts = BY_CODE.iter().flatten();
            layouts.map(|it| (it.name.as_bytes(), it)).collect()
        });
        BY_NAME.get(name).copied()
    }

    /// Where the field of this name is among the references.
    #[inline]
    pub(crate) fn rank(&self, name: &[u8]) -> Option<usize> {
        (self.references.iter()).position(|it| it.name.as_bytes() == name)
    }

    fn parse(row: &'static str) -> Option<Self> {
        let reference = |word: &'static str| {
            let (name, place) = word.split_once(['='])?;
            let (index, flags) = place.split_once(['?']).unwrap_or((place, "0"));
            Some(Reference {
                name,
                field: Field::named(name),
                index: index.parse().ok()?,
                needed_flags: flags.parse().ok()?,
            })
        };
        let mut words = row.trim_end_matches("...").split_ascii_whitespace();
        let name = words.next()?;
        Some(Self {
            name,
            kind: NodeKind::of_debug_node(name),
            references: words.map(reference).collect::<Option<_>>()?,
            is_open: row.ends_with("..."),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_is_found_by_its_code_and_by_its_name() {
        for (code, row) in data::rows(ROWS) {
            let name = DebugLayout::of_code(code.parse().unwrap()).expect(row).name;
            assert_eq!(row.split(' ').next(), Some(name));
            assert_eq!(DebugLayout::named(name.as_bytes()).unwrap().name, name);
        }
    }
}
