//! Rewrites old forms as LLVM does when it reads them, from text or from bitcode.
//!
//! A call is rewritten as it is added, since a block's instructions are stored in a row. Metadata
//! and the names of new instructions wait for the whole module.

pub(crate) mod assembly;
pub(crate) mod attributes;
mod calls;
mod debug_info;
mod expansion;
mod intrinsics;
mod layout;
mod metadata;
mod rewrites;
mod temporaries;
mod x86;

pub(crate) use intrinsics::Intrinsic;

use memchr::memmem;
use rayon::ThreadPool;
use rustc_hash::FxHashMap;

use crate::build::Builder;
use crate::dialect::DEBUG_RECORDS;
use crate::sorted_lines::stem;

#[derive(Default)]
pub(crate) struct Upgrades {
    intrinsics: intrinsics::Intrinsics,
    meanings: intrinsics::Meanings,
    undeclared: intrinsics::Undeclared,
    temporaries: temporaries::Temporaries,
    drops_debug_calls: bool,
}

impl Upgrades {
    pub(crate) fn make_room(&mut self, intrinsics: usize) {
        self.intrinsics.reserve(intrinsics);
        self.meanings.reserve(intrinsics, |known| known.hash);
    }
}

/// The rows of a list of old names, by the first word of the name. Most names have none.
struct ByStem<Row>(FxHashMap<&'static str, Vec<(&'static str, Row)>>);

impl<Row> ByStem<Row> {
    fn new(rows: impl Iterator<Item = (&'static str, Row)>) -> Self {
        let mut by_stem = FxHashMap::<_, Vec<_>>::default();
        for (old, row) in rows {
            debug_assert!(!stem(old).contains('*'), "`{old}` needs a whole first word");
            by_stem.entry(stem(old)).or_default().push((old, row));
        }
        Self(by_stem)
    }

    fn like(&self, name: &str) -> impl Iterator<Item = &(&'static str, Row)> {
        self.0.get(stem(name)).into_iter().flatten()
    }
}

impl Builder {
    /// Debug information with no version is dropped, and so are its calls. They go as they are
    /// added, which is before the module's flags are read.
    pub(crate) fn foresee_debug_version(&mut self, source: &[u8]) {
        self.upgrades.drops_debug_calls =
            !self.has(DEBUG_RECORDS) && memmem::find(source, b"Debug Info Version").is_none();
    }

    pub(crate) fn upgrade_module(&mut self, pool: Option<&ThreadPool>) {
        self.name_temporaries();
        self.upgrade_metadata(pool);
    }
}
