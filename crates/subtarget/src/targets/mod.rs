//! The list of targets, and what describes each.

use std::fmt;

use crate::triple_facts::Defaults;
use crate::{Catalog, FeatureSet, ObjectFormat, Os};

/// The one list of targets. It calls a macro with each variant of [`Target`], and the name of that
/// target's module in every crate and of its folders of data.
#[macro_export]
macro_rules! with_targets {
    ($then:ident) => {
        $then! {
            X86 x86
            AArch64 aarch64
            Arm arm
            AmdGpu amdgpu
            PowerPc powerpc
            SystemZ systemz
            WebAssembly webassembly
            Nvptx nvptx
            RiscV riscv
        }
    };
}

macro_rules! declare {
    ($($target:ident $module:ident)*) => {
        $(mod $module;)*

        /// A family of architectures that share a cost model.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Target { $($target),* }

        impl Target {
            pub const ALL: &[Self] = &[$(Self::$target),*];

            /// The target's name in folders, flags and cost files.
            pub fn folder(self) -> &'static str {
                match self { $(Self::$target => stringify!($module)),* }
            }

            pub fn descriptor(self) -> &'static Descriptor {
                match self { $(Self::$target => &$module::DESCRIPTOR),* }
            }
        }
    };
}

with_targets!(declare);

impl Target {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied()
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.descriptor().name)
    }
}

/// A target's triples, and how it departs from the common way of resolving a subtarget.
pub struct Descriptor {
    /// As LLVM names its back end.
    pub name: &'static str,
    /// The triple that examples show.
    pub usual_triple: &'static str,
    /// The first should accept every CPU, if any does.
    pub architectures: &'static [Arch],
    /// The versions that may follow an architecture's name: each one's usual spelling, then others.
    pub versions: &'static [&'static str],
    /// Systems that no other target runs on.
    pub own_systems: &'static [Os],
    /// Reads an architecture and its version, from a word that is none of their plain names.
    pub(crate) read_versioned: fn(&str) -> Option<(&'static Arch, &'static str)>,
    /// The object format of a triple that names none, unless it is the system's usual one.
    pub(crate) object_format: fn(&Arch, Os) -> Option<ObjectFormat>,
    /// Whether a function's attributes choose its subtarget. If not, the flags alone do.
    pub has_function_subtargets: bool,
    /// Whether the tuning CPU can differ from the CPU.
    pub(crate) has_tune_cpu: bool,
    /// Where the `use-soft-float` attribute puts its switch among the others, if anywhere.
    pub(crate) soft_float: Option<Place>,
    pub(crate) soft_float_switch: &'static str,
    /// How many more warnings an unknown CPU gets after each of LLVM's two readings of the names.
    pub(crate) extra_cpu_warnings: [usize; 2],
    /// Switches that the given ones bring with them, and that take effect before them.
    pub(crate) implicit_switches: fn(&[String]) -> Vec<String>,
    /// A switch that the CPU and the given ones bring with them, and that takes effect after them.
    pub(crate) last_switch: fn(&Catalog, cpu: &str, &[String]) -> Option<&'static str>,
    pub(crate) finish: Finish,
    /// What `-target-abi` makes of the triple's data layout, if it changes it.
    pub(crate) abi_layout: fn(layout: &str, abi: &str) -> Option<String>,
}

/// The first word of a triple, without its version.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Arch {
    pub name: &'static str,
    /// Other spellings, with spaces between them.
    pub aliases: &'static str,
    /// What `-march` calls it, likewise.
    pub march: &'static str,
    /// Its name in `triples.txt`, where both byte orders share one.
    pub family: &'static str,
    /// Pointers may still be narrower, as under `gnux32`.
    pub is_64_bit: bool,
    pub is_big_endian: bool,
}

impl Arch {
    pub(crate) const UNKNOWN: Self = Self::new("unknown", 32);

    const fn new(name: &'static str, bits: u32) -> Self {
        Self {
            name,
            aliases: "",
            march: "",
            family: name,
            is_64_bit: bits == 64,
            is_big_endian: false,
        }
    }

    const fn also(self, aliases: &'static str) -> Self {
        Self { aliases, ..self }
    }

    const fn march(self, march: &'static str) -> Self {
        Self { march, ..self }
    }

    const fn big_endian(self, family: &'static str) -> Self {
        Self {
            family,
            is_big_endian: true,
            ..self
        }
    }

    /// The architecture that a value of `-march` stands for.
    pub fn of_march(name: &str) -> Option<&'static Self> {
        Self::all().find(|arch| arch.march.split_whitespace().any(|known| known == name))
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        Target::all().flat_map(|target| target.descriptor().architectures)
    }

    /// The target, architecture and version that the first word of a triple names.
    pub(crate) fn read(word: &str) -> Option<(Target, &'static Self, &'static str)> {
        let is_named = |arch: &&Self| {
            arch.name == word || arch.aliases.split_whitespace().any(|alias| alias == word)
        };
        Target::all().find_map(|target| {
            let descriptor = target.descriptor();
            let plain = descriptor
                .architectures
                .iter()
                .find(is_named)
                .map(|arch| (arch, ""));
            let (arch, version) = plain.or_else(|| (descriptor.read_versioned)(word))?;
            Some((target, arch, version))
        })
    }
}

impl fmt::Display for Arch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name)
    }
}

/// Adjusts the features once every switch has been applied, or gives LLVM's reason to stop.
type Finish = fn(&Catalog, &Defaults, &[String], &mut FeatureSet) -> Result<(), &'static str>;

#[derive(Clone, Copy)]
pub(crate) enum Place {
    First,
    Last,
}

/// What a descriptor says unless its target says otherwise.
const COMMON: Descriptor = Descriptor {
    name: "",
    usual_triple: "",
    architectures: &[],
    versions: &[],
    own_systems: &[],
    read_versioned: |_| None,
    object_format: |_, _| None,
    has_function_subtargets: true,
    has_tune_cpu: true,
    soft_float: None,
    soft_float_switch: "+soft-float",
    extra_cpu_warnings: [0, 0],
    implicit_switches: |_| Vec::new(),
    last_switch: |_, _, _| None,
    finish: |_, _, _, _| Ok(()),
    abi_layout: |_, _| None,
};
