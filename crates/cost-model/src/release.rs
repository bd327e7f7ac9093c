//! LLVM releases, each resolved once into a profile. No other code compares version numbers.

use std::fmt;

use costlit_ir::Dialect;
use costlit_subtarget::Target;

/// A modelled release of LLVM.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Release {
    Llvm4,
    Llvm12,
    Llvm14,
    #[default]
    Llvm22,
}

impl Release {
    pub const ALL: &[Self] = &[Self::Llvm4, Self::Llvm12, Self::Llvm14, Self::Llvm22];

    pub fn from_number(number: u32) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|release| release.number() == number)
    }

    pub fn number(self) -> u32 {
        self.profile().number
    }

    /// The IR that this release reads and prints.
    pub fn dialect(self) -> Dialect {
        self.profile().dialect
    }

    /// The release whose CPU lists and tables this one uses.
    pub fn tables(self) -> u32 {
        self.profile().tables
    }

    /// The instructions that are modelled on a target: all of them if the list is empty,
    /// and none if there is no list.
    pub fn coverage(self, target: Option<Target>) -> Option<&'static [&'static str]> {
        let mut coverage = self.profile().coverage.iter();
        coverage
            .find(|(covered, _)| *covered == target)
            .map(|&(_, opcodes)| opcodes)
    }

    pub(crate) fn profile(self) -> &'static Profile {
        match self {
            Self::Llvm4 => &LLVM_4,
            Self::Llvm12 => &LLVM_12,
            Self::Llvm14 => &LLVM_14,
            Self::Llvm22 => &LLVM_22,
        }
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LLVM {}", self.number())
    }
}

/// What sets a release apart.
#[derive(Debug)]
pub(crate) struct Profile {
    number: u32,
    dialect: Dialect,
    tables: u32,
    coverage: &'static [(Option<Target>, &'static [&'static str])],
    /// A module with no data layout gets the one that this release's catalog gives its triple.
    /// With none, it gets the default layout.
    pub(crate) triple_layouts: Option<u32>,
    /// Latency comes from the result's type alone, whatever the target.
    pub(crate) coarse_latency: bool,
    /// Outside throughput, a compare or select costs the same on any type unless its target says otherwise.
    pub(crate) flat_compare_sizes: bool,
    /// Any denormal mode but `ieee` counts as flushing, and `unsafe-fp-math` allows contraction.
    pub(crate) lax_float_modes: bool,
    /// A `bfloat` that fits no register is computed as a `float`. Otherwise nothing can hold it.
    pub(crate) promotes_bfloat: bool,
    /// A select between boolean vectors can be an `and` or an `or` even under a scalar condition.
    pub(crate) loose_logical_selects: bool,
    /// Only throughput can be asked for.
    pub(crate) throughput_only: bool,
    pub(crate) gep_access: GepAccess,
    /// Shuffles are told apart by a few whole-vector shapes, and no rule looks at the mask again.
    pub(crate) coarse_shuffles: bool,
    /// Under `-costmodel-reduxcost`, the extraction that ends a reduction tree carries its cost.
    pub(crate) prices_reduction_trees: bool,
    /// The steps of a reduction within one register are charged their throughput in every kind.
    pub(crate) folds_at_throughput: bool,
    /// X86 has the rules of `targets::x86_llvm12`.
    pub(crate) early_x86: bool,
}

/// The type that a GEP's address is taken to access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GepAccess {
    Pointer,
    /// The type that the last index selects.
    Indexed,
    /// What its only user accesses, else the indexed type.
    SoleUser,
}

const LLVM_22: Profile = Profile {
    number: 22,
    dialect: Dialect::Llvm22,
    tables: 22,
    coverage: &[
        (None, &[]),
        (Some(Target::X86), &[]),
        (Some(Target::AArch64), &[]),
        (Some(Target::Arm), &[]),
        (Some(Target::AmdGpu), &[]),
    ],
    triple_layouts: Some(22),
    coarse_latency: false,
    loose_logical_selects: false,
    promotes_bfloat: true,
    lax_float_modes: false,
    flat_compare_sizes: false,
    throughput_only: false,
    gep_access: GepAccess::SoleUser,
    coarse_shuffles: false,
    prices_reduction_trees: false,
    folds_at_throughput: false,
    early_x86: false,
};

const LLVM_14: Profile = Profile {
    number: 14,
    dialect: Dialect::Llvm14,
    tables: 14,
    coverage: &[
        (Some(Target::Arm), &["getelementptr", "select", "ret"]),
        (Some(Target::AmdGpu), &["fmul", "fadd", "fsub", "ret"]),
    ],
    triple_layouts: None,
    coarse_latency: true,
    loose_logical_selects: true,
    promotes_bfloat: false,
    lax_float_modes: true,
    flat_compare_sizes: true,
    gep_access: GepAccess::Indexed,
    coarse_shuffles: true,
    ..LLVM_22
};

const LLVM_12: Profile = Profile {
    number: 12,
    dialect: Dialect::Llvm12,
    tables: 12,
    coverage: &[
        (
            Some(Target::X86),
            &["add", "fadd", "shufflevector", "extractelement", "ret"],
        ),
        (Some(Target::Arm), &["getelementptr", "ret"]),
    ],
    prices_reduction_trees: true,
    folds_at_throughput: true,
    early_x86: true,
    ..LLVM_14
};

const LLVM_4: Profile = Profile {
    number: 4,
    coverage: &[(Some(Target::Arm), &["getelementptr", "ret"])],
    triple_layouts: Some(22),
    throughput_only: true,
    gep_access: GepAccess::Pointer,
    prices_reduction_trees: false,
    ..LLVM_12
};
