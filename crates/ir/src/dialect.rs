//! What releases read and print differently. Each range is known only for the releases that are
//! modelled: one in between needs its own look at the real `opt`.

use costlit_release::Behaviour;
use costlit_release::Release::{self, Llvm12, Llvm14, Llvm18, Llvm19, Llvm20, Llvm21, Llvm22};

use crate::intrinsic_table::Row;
use crate::{Flags, Inst, Opcode, data};

/// The release whose syntax is read and whose spelling is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dialect(Release);

impl From<Release> for Dialect {
    fn from(release: Release) -> Self {
        Dialect(release.measured_as())
    }
}

impl Dialect {
    #[inline]
    pub(crate) fn has(self, behaviour: Behaviour) -> bool {
        self.0.has(behaviour)
    }

    /// Whether this is the release with that number, or a later one.
    pub(crate) fn is_since(self, number: u32) -> bool {
        Release::from_number(number).is_some_and(|first| self.has(Behaviour::since(first)))
    }

    /// The release that brought in a keyword, if that is a later one.
    pub(crate) fn later_release_with(self, keyword: &[u8]) -> Option<u32> {
        (self != Self::default()).then_some(())?;
        data::release_of_keyword(keyword).filter(|&number| !self.is_since(number))
    }

    /// The release that first let an opcode have a flag, if that is a later one.
    pub(crate) fn later_release_with_flag(self, opcode: Opcode, flag: Flags) -> Option<Release> {
        let first = match opcode {
            Opcode::Trunc | Opcode::UiToFp => Llvm19,
            Opcode::GetElementPtr if flag == Flags::NUW => Llvm19,
            Opcode::FpExt | Opcode::FpTrunc => Llvm20,
            _ => return None,
        };
        (!self.has(Behaviour::since(first))).then_some(first)
    }

    /// Whether an instruction that a later release has read exists here, however it is spelled.
    pub fn has_instruction(self, inst: Inst) -> bool {
        match inst.intrinsic() {
            Some(name) => {
                let undirected = name.strip_suffix(".left").or(name.strip_suffix(".right"));
                let name = undirected.unwrap_or(name);
                let exists = |name: &str| Row::named(self, name).is_some();
                exists(name) || exists(&format!("experimental.{name}"))
            }
            None => (self.later_release_with(inst.opcode().name().as_bytes())).is_none(),
        }
    }

    /// Whether this name, without `llvm.` but with any suffixes, is an intrinsic's here.
    pub fn has_intrinsic(self, name: &str) -> bool {
        Row::find(self, name).is_some()
    }

    /// The release's table of intrinsics, and then those that it overlays.
    pub(crate) fn intrinsic_tables(self) -> &'static [&'static str] {
        static RECENT: [&str; 5] = [
            include_str!("../data/intrinsics-18.txt"),
            include_str!("../data/intrinsics-19.txt"),
            include_str!("../data/intrinsics-20.txt"),
            include_str!("../data/intrinsics-21.txt"),
            include_str!("../data/intrinsics-22.txt"),
        ];
        static EARLY: [&str; 2] = [
            include_str!("../data/intrinsics-12.txt"),
            include_str!("../data/intrinsics-14.txt"),
        ];
        match self.0 {
            Llvm12 => &EARLY,
            Llvm14 => &EARLY[1..],
            recent => &RECENT[(recent.number() - Llvm18.number()) as usize..],
        }
    }
}

// Types and their layout.

pub(crate) const TYPED_POINTERS: Behaviour = Behaviour::until(Llvm14);
pub(crate) const TARGET_TYPES: Behaviour = Behaviour::since(Llvm18);
pub(crate) const MMX_TYPE: Behaviour = Behaviour::until(Llvm19);
/// Later releases give `i1` the alignment of `i8`.
pub(crate) const BOOLEANS_HAVE_OWN_ALIGNMENT: Behaviour = Behaviour::until(Llvm14);
/// A vector is aligned as if its lanes were padded like those of an array.
pub(crate) const VECTORS_ALIGN_AS_ARRAYS: Behaviour = Behaviour::until(Llvm12);

// Constants.

/// Nearly every operation can be a constant expression.
pub(crate) const ALL_CONSTANT_EXPRESSIONS: Behaviour = Behaviour::until(Llvm14);
pub(crate) const CONSTANT_PRODUCTS: Behaviour = Behaviour::until(Llvm20);
/// `shl`, `icmp` and `fcmp` can be constant expressions.
pub(crate) const CONSTANT_SHIFTS_AND_COMPARES: Behaviour = Behaviour::until(Llvm18);
/// A constant address that is plainly inside a global becomes `inbounds`.
pub(crate) const INFERS_INBOUNDS: Behaviour = Behaviour::until(Llvm18);
/// `inrange` has bounds in bytes, instead of marking an index.
pub(crate) const INRANGE_BOUNDS: Behaviour = Behaviour::since(Llvm19);
pub(crate) const READS_SPLAT_KEYWORD: Behaviour = Behaviour::since(Llvm18);
pub(crate) const PRINTS_SPLAT_KEYWORD: Behaviour = Behaviour::since(Llvm20);
/// A scalable splat is one constant, however it is written.
pub(crate) const FOLDS_SCALABLE_SPLATS: Behaviour = Behaviour::since(Llvm14);
/// Inserting a zero into a scalable vector of zeros gives that vector.
pub(crate) const FOLDS_INSERTED_ZEROS: Behaviour = Behaviour::since(Llvm18);
/// The `insertelement` in a scalable splat starts from `poison`, and not `undef`.
pub(crate) const SPLATS_START_FROM_POISON: Behaviour = Behaviour::since(Llvm14);
/// That `insertelement` has an `i64` index, and not an `i32`.
pub(crate) const SPLATS_HAVE_WIDE_INDEX: Behaviour = Behaviour::since(Llvm18);
/// An empty array is `poison`, and not `undef`.
pub(crate) const EMPTY_IS_POISON: Behaviour = Behaviour::since(Llvm20);
/// The missing lanes of a mask are `poison`, and not `undef`.
pub(crate) const MISSING_IS_POISON: Behaviour = Behaviour::since(Llvm18);

// Instructions and attributes.

pub(crate) const GAPS_IN_VALUE_NUMBERS: Behaviour = Behaviour::since(Llvm18);
/// A call, a `phi` or a `select` of a struct of floats may have fast-math flags.
pub(crate) const FAST_MATH_STRUCTS: Behaviour = Behaviour::since(Llvm20);
/// `atomicrmw` takes a vector of floats.
pub(crate) const ATOMIC_VECTOR_UPDATES: Behaviour = Behaviour::since(Llvm19);
/// An atomic load or store takes a vector.
pub(crate) const ATOMIC_VECTOR_ACCESSES: Behaviour = Behaviour::since(Llvm22);
/// `cmpxchg` and `atomicrmw` have an alignment.
pub(crate) const ALIGNED_ATOMICS: Behaviour = Behaviour::since(Llvm14);
/// The labels of an `asm goto` are also its last arguments.
pub(crate) const LABEL_ARGUMENTS: Behaviour = Behaviour::until(Llvm14);
/// `nocapture` becomes `captures(none)`.
pub(crate) const CAPTURES_ATTRIBUTE: Behaviour = Behaviour::since(Llvm21);
/// `uwtable` may say whether it is `sync` or `async`.
pub(crate) const UNWIND_TABLE_KINDS: Behaviour = Behaviour::since(Llvm18);
pub(crate) const MEMORY_ATTRIBUTE: Behaviour = Behaviour::since(Llvm18);

// Upgrades and checks.

/// An intrinsic may be called without a declaration.
pub(crate) const IMPLIED_DECLARATIONS: Behaviour = Behaviour::since(Llvm18);
/// Masked memory has its alignment in an attribute, and not an argument.
pub(crate) const MASKED_ALIGN_ATTRIBUTE: Behaviour = Behaviour::since(Llvm22);
pub(crate) const UNSIZED_LIFETIMES: Behaviour = Behaviour::since(Llvm22);
/// `vector.splice` is two intrinsics, one for each direction.
pub(crate) const DIRECTED_SPLICES: Behaviour = Behaviour::since(Llvm22);
/// An intrinsic returns no named struct.
pub(crate) const LITERAL_RESULTS: Behaviour = Behaviour::since(Llvm18);
/// Calls of `llvm.dbg.*` become records.
pub(crate) const DEBUG_RECORDS: Behaviour = Behaviour::since(Llvm19);
/// A subprogram lists what it imports, and its compile unit does not.
pub(crate) const LOCAL_IMPORTS: Behaviour = Behaviour::since(Llvm18);
/// A subvector must be inside its vector, at a multiple of its own length.
pub(crate) const CHECKS_SUBVECTORS: Behaviour = Behaviour::since(Llvm14);
pub(crate) const ROUNDS_VECTORS_TO_LONGS: Behaviour = Behaviour::since(Llvm20);
/// The verifier's rules that depend on the target.
pub(crate) const TARGET_RULES: Behaviour = Behaviour::since(Llvm18);

/// A call needs no declaration if its callee's name starts with `llvm.`, be it an intrinsic or not.
pub(crate) const DECLARES_UNKNOWN_INTRINSICS: Behaviour = Behaviour::only(Llvm18);
