//! Changes to a text that leave every other byte alone.

use std::ops::Range;

use smallvec::SmallVec;

/// Bytes to put in the place of a range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    range: Range<usize>,
    /// Most are a cost, and an update can make one for each line.
    replacement: SmallVec<[u8; 48]>,
}

impl Edit {
    pub fn replace(range: Range<usize>, replacement: impl AsRef<[u8]>) -> Self {
        Self {
            range,
            replacement: SmallVec::from_slice(replacement.as_ref()),
        }
    }

    pub fn insert(offset: usize, text: impl AsRef<[u8]>) -> Self {
        Self::replace(offset..offset, text)
    }

    pub fn remove(range: Range<usize>) -> Self {
        Self::replace(range, [])
    }

    /// Insertions at one place keep their order. An edit that overlaps an earlier one is dropped.
    pub fn apply_all(mut edits: Vec<Self>, text: &[u8]) -> Vec<u8> {
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let added: usize = edits.iter().map(|edit| edit.replacement.len()).sum();
        let mut result = Vec::with_capacity(text.len() + added);
        let mut copied = 0;
        for edit in edits {
            if edit.range.start >= copied {
                result.extend_from_slice(&text[copied..edit.range.start]);
                result.extend_from_slice(&edit.replacement);
                copied = edit.range.end;
            }
        }
        result.extend_from_slice(&text[copied..]);
        result
    }
}
