//! Where the checked part of a function starts and ends in each target's assembly.

pub(super) struct Target {
    /// How the first part of its triples starts. The first target that fits is taken.
    arches: &'static [&'static str],
    /// A word that the rest of the triple must hold, if there are any.
    systems: &'static [&'static str],
    pub(super) start: Start,
    /// How lines start that end a function, beside those that end any target's.
    pub(super) ends: &'static [&'static str],
    /// How lines start that are left out at the end of a function.
    pub(super) trailers: &'static [&'static str],
    /// What follows a function's name where it is defined.
    pub(super) after_name: u8,
    pub(super) noise: Noise,
}

/// What the checks leave open.
#[derive(Clone, Copy)]
pub(super) enum Noise {
    None,
    X86,
    LoopComments,
}

#[derive(Clone, Copy)]
pub(super) enum Start {
    /// At the comment that heads the first basic block.
    FirstBlock,
    /// Under the label, and under the lines right after it that start in one of these ways.
    Label(&'static [&'static str]),
    /// Under this directive, or else at the first block.
    Under(&'static str),
    /// At this line.
    At(&'static str),
}

const PLAIN: Target = Target {
    arches: &[],
    systems: &[],
    start: Start::FirstBlock,
    ends: &[],
    trailers: &[],
    after_name: b':',
    noise: Noise::None,
};

const APPLE: &[&str] = &["apple", "darwin", "macho"];

#[rustfmt::skip]
const TARGETS: &[Target] = &[
    Target { arches: &["x86", "i386", "i486", "i586", "i686", "amd64"], ends: &[".cfi_endproc", ".section", ".globl", ".comm"], noise: Noise::X86, ..PLAIN },
    Target { arches: &["aarch64", "arm64"], start: Start::Label(&[".cfi_startproc"]), trailers: &[".cfi_endproc"], ..PLAIN },
    Target { arches: &["arm", "thumb"], systems: APPLE, ends: &[".cfi_endproc"], ..PLAIN },
    Target { arches: &["arm", "thumb"], start: Start::Under(".fnstart"), ..PLAIN },
    Target { arches: &["amdgcn", "r600"], start: Start::Label(&[]), ends: &[".section"], ..PLAIN },
    Target { arches: &["hexagon", "sparc", "m68k", "xtensa"], start: Start::Label(&[]), ..PLAIN },
    Target { arches: &["mips"], ends: &[".end"], trailers: &[".set"], ..PLAIN },
    Target { arches: &["nvptx"], start: Start::At("{"), after_name: b'(', ..PLAIN },
    // What follows the code is a traceback table.
    Target { arches: &["powerpc", "ppc"], systems: &["aix"], ends: &[".vbyte"], trailers: &["L..", "_Renamed.."], noise: Noise::LoopComments, ..PLAIN },
    Target { arches: &["powerpc", "ppc"], trailers: &[".long", ".quad"], noise: Noise::LoopComments, ..PLAIN },
    Target { arches: &["spirv"], start: Start::Label(&[]), ..PLAIN },
    Target { arches: &["wasm"], start: Start::Label(&[]), ends: &["end_function"], ..PLAIN },
    Target { arches: &["xcore"], ends: &[".cc_bottom"], ..PLAIN },
];

impl Target {
    /// Takes a triple, or the value of `-march`.
    pub(super) fn of(triple: &str) -> &'static Self {
        let fits = |target: &&Self| {
            target.arches.iter().any(|arch| triple.starts_with(arch))
                && (target.systems.is_empty()
                    || target.systems.iter().any(|word| triple.contains(word)))
        };
        TARGETS.iter().find(fits).unwrap_or(&PLAIN)
    }
}
