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

use crate::build::Builder;
use crate::dialect::DEBUG_RECORDS;

#[derive(Default)]
pub(crate) struct Upgrades {
    intrinsics: intrinsics::Intrinsics,
    meanings: intrinsics::Meanings,
    undeclared: intrinsics::Undeclared,
    temporaries: temporaries::Temporaries,
    drops_debug_calls: bool,
}

/// A quick test that rules out most rows of a list of old names.
fn start_alike(old: &str, name: &str) -> bool {
    old.as_bytes().first() == name.as_bytes().first()
}

impl Builder {
    /// Debug information with no version is dropped, and so are its calls. They go as they are
    /// added, which is before the module's flags are read.
    pub(crate) fn foresee_debug_version(&mut self, source: &[u8]) {
        self.upgrades.drops_debug_calls =
            !self.has(DEBUG_RECORDS) && memmem::find(source, b"Debug Info Version").is_none();
    }

    pub(crate) fn upgrade_module(&mut self) {
        self.name_temporaries();
        self.upgrade_metadata();
    }
}
