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

use crate::build::Builder;

#[derive(Default)]
pub(crate) struct Upgrades {
    intrinsics: intrinsics::Intrinsics,
    meanings: intrinsics::Meanings,
    undeclared: intrinsics::Undeclared,
    temporaries: temporaries::Temporaries,
}

impl Builder {
    pub(crate) fn upgrade_module(&mut self) {
        self.name_temporaries();
        self.upgrade_metadata();
    }
}
