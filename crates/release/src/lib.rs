//! LLVM's releases in order, and the ranges of them that a behaviour holds in.
//!
//! No other code compares releases. What differs between them is a named [`Behaviour`], declared
//! beside the rule or the syntax that it belongs to:
//!
//! ```
//! use costlit_release::{Behaviour, Release};
//!
//! /// Pointers say what they point to.
//! const TYPED_POINTERS: Behaviour = Behaviour::until(Release::Llvm14);
//!
//! assert!(Release::Llvm12.has(TYPED_POINTERS));
//! assert!(!Release::default().has(TYPED_POINTERS));
//! ```
//!
//! This crate is internal to costlit. Its interface may change in any release.

use std::fmt;

/// A modelled release of LLVM.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Release {
    Llvm4 = 4,
    Llvm12 = 12,
    Llvm14 = 14,
    Llvm18 = 18,
    Llvm19 = 19,
    Llvm20 = 20,
    Llvm21 = 21,
    #[default]
    Llvm22 = 22,
}

impl Release {
    /// Oldest first.
    pub const ALL: &[Self] = &[
        Self::Llvm4,
        Self::Llvm12,
        Self::Llvm14,
        Self::Llvm18,
        Self::Llvm19,
        Self::Llvm20,
        Self::Llvm21,
        Self::Llvm22,
    ];

    pub fn from_number(number: u32) -> Option<Self> {
        (Self::ALL.iter().copied()).find(|release| release.number() == number)
    }

    pub const fn number(self) -> u32 {
        self as u32
    }

    #[inline]
    pub const fn has(self, behaviour: Behaviour) -> bool {
        behaviour.first <= self.number() && self.number() <= behaviour.last
    }

    /// The release whose CPUs and users' rows serve this one: itself, unless it has no `opt` to ask.
    pub const fn measured_as(self) -> Self {
        match self {
            Self::Llvm4 => Self::Llvm12,
            measured => measured,
        }
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LLVM {}", self.number())
    }
}

/// Something that a run of releases does, and the others do not. Each range includes its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Behaviour {
    first: u32,
    last: u32,
}

impl Behaviour {
    pub const ALWAYS: Self = Self {
        first: 0,
        last: u32::MAX,
    };

    pub const fn since(first: Release) -> Self {
        Self {
            first: first.number(),
            ..Self::ALWAYS
        }
    }

    pub const fn until(last: Release) -> Self {
        Self {
            last: last.number(),
            ..Self::ALWAYS
        }
    }

    /// Since the release that follows `previous`, whichever that is.
    pub const fn after(previous: Release) -> Self {
        Self {
            first: previous.number() + 1,
            ..Self::ALWAYS
        }
    }

    pub const fn between(first: Release, last: Release) -> Self {
        Self {
            first: first.number(),
            last: last.number(),
        }
    }

    pub const fn only(release: Release) -> Self {
        Self::between(release, release)
    }
}
