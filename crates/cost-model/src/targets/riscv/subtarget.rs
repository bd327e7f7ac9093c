//! What the rules know of a subtarget: its extensions, and how long its vector registers are.

use costlit_cost_tables::{Scalar, Shape, Ty};
use costlit_ir::Function;
use costlit_release::{Behaviour, Release};
use costlit_subtarget::Subtarget;

use crate::lowering::Features;
use crate::machine_types::NAMES_ONE_BFLOAT;
use crate::targets::Platform;
use crate::{Flag, Takes};

/// Registers that may be shorter than a block hold no fixed vectors.
const NEEDS_A_WHOLE_BLOCK: Behaviour = Behaviour::since(Release::Llvm20);
/// Flags say how long the registers are, and so which fixed vectors they hold.
const HAS_LENGTH_FLAGS: Behaviour = Behaviour::after(Release::Llvm12);
/// So do the extensions and `vscale_range`.
const INFERS_LENGTH: Behaviour = Behaviour::after(Release::Llvm14);

/// The triple says how wide the registers are, even for a CPU of the other width.
const ALLOWS_OTHER_WIDTH: Behaviour = Behaviour::until(Release::Llvm12);

const LEAST_BITS: &str = "riscv-v-vector-bits-min";
const MOST_BITS: &str = "riscv-v-vector-bits-max";
const LONGEST_FIXED_GROUP: &str = "riscv-v-fixed-length-vector-lmul-max";

pub(super) const FLAGS: &[Flag] = &[
    Flag::new(LEAST_BITS, Takes::SignedNumber).within(HAS_LENGTH_FLAGS),
    Flag::new(MOST_BITS, Takes::Number).within(HAS_LENGTH_FLAGS),
    Flag::new(LONGEST_FIXED_GROUP, Takes::Number).within(HAS_LENGTH_FLAGS),
    // These only steer the vectorizers.
    Flag::new("riscv-v-register-bit-width-lmul", Takes::Number).within(HAS_LENGTH_FLAGS),
];

/// The width of a vector register for each unit of `vscale`.
pub(super) const BLOCK_BITS: u32 = 64;
/// The most registers that one instruction works on.
const LONGEST_GROUP: u32 = 8;

/// The extensions that promise a least `VLEN`, from 32 bits up.
const LENGTHS: [&str; 12] = [
    "zvl32b",
    "zvl64b",
    "zvl128b",
    "zvl256b",
    "zvl512b",
    "zvl1024b",
    "zvl2048b",
    "zvl4096b",
    "zvl8192b",
    "zvl16384b",
    "zvl32768b",
    "zvl65536b",
];

/// Features of older releases, and those of the newest that each stands for.
const FORERUNNERS: [(&str, &str); 12] = [
    ("short-forward-branch-opt", "short-forward-branch-ialu"),
    ("fast-unaligned-access", "unaligned-vector-mem"),
    ("experimental-xqcia", "xqcia"),
    ("experimental-xqcibm", "xqcibm"),
    ("experimental-zfbfmin", "zfbfmin"),
    ("experimental-zvfbfmin", "zvfbfmin"),
    ("experimental-zbb", "zbb"),
    ("experimental-zfh", "zfh zfhmin"),
    ("experimental-v", "zve32x zve64x"),
    ("zfh", "zfhmin"),
    ("zvfh", "zvfhmin"),
    ("v", "zve32x zve32f zve64x zve64d"),
];

fn lengths() -> impl DoubleEndedIterator<Item = (&'static str, u32)> {
    (LENGTHS.into_iter().enumerate()).map(|(index, name)| (name, 32 << index))
}

fn promised_length(features: &Features) -> u32 {
    let longest = lengths().rfind(|(name, _)| features.has(name));
    longest.map_or(0, |(_, bits)| bits)
}

/// A flag or a `vscale_range` that promises longer registers acts as the `zvl` extension would.
pub(super) fn derive(
    platform: Platform,
    _: &Subtarget,
    function: Function,
    features: &mut Features,
) {
    for (older, newer) in FORERUNNERS {
        if features.has(older) {
            newer
                .split(' ')
                .for_each(|name| features.derive(name, true));
        }
    }
    if platform.settings.release.has(ALLOWS_OTHER_WIDTH) {
        features.derive("rv64-cpu", features.has("64bit"));
        features.derive("64bit", platform.triple.is_64_bit());
    }
    let has_vectors = features.has("zve32x");
    let promised = promised_length(features);
    let (least, most) = stated_lengths(platform, function);
    let is_too_short = |bits: u32| bits != 0 && bits < promised;
    let contradicts = least.is_some_and(is_too_short)
        || is_too_short(most) && platform.settings.release.has(INFERS_LENGTH);
    let least = least.unwrap_or(promised);

    let shortest_usable = if platform.settings.release.has(NEEDS_A_WHOLE_BLOCK) {
        BLOCK_BITS
    } else {
        1
    };

    features.derive("contradicts-zvl", has_vectors && contradicts);
    features.derive("fixed-vectors", has_vectors && least >= shortest_usable);
    features.derive("exact-length", has_vectors && least.max(promised) == most);
    for (name, _) in lengths().filter(|&(_, bits)| has_vectors && bits <= least) {
        features.derive(name, true);
    }
}

/// The least and the greatest `VLEN`, with zero for no bound. Flags win over `vscale_range`.
fn stated_lengths(platform: Platform, function: Function) -> (Option<u32>, u32) {
    let flags = &platform.settings.flags;
    let infers = platform.settings.release.has(INFERS_LENGTH);
    let range = function.vscale_range().filter(|_| infers);
    let in_bits = |vscale: u32| vscale.saturating_mul(BLOCK_BITS);
    let most = (flags.number(MOST_BITS))
        .or_else(|| range?.1.map(in_bits))
        .unwrap_or(0);
    let least = match flags.get(LEAST_BITS) {
        // A negative number leaves it to the extensions.
        Some(_) => flags.number(LEAST_BITS),
        None if !infers => Some(0),
        None => range.map(|(least, _)| in_bits(least)),
    };
    let usable = |bits: u32| match bits {
        64..=65536 => 1 << bits.ilog2(),
        _ => 0,
    };
    let least = least.map(|least| if most == 0 { least } else { least.min(most) });
    (least.map(usable), usable(most))
}

pub(super) struct RiscV {
    pub(super) release: Release,
    pub(super) xlen: u32,
    /// The widest lane.
    pub(super) elen: u32,
    pub(super) has_vectors: bool,
    /// The least width of a vector register.
    pub(super) vlen: u32,
    pub(super) is_vlen_exact: bool,
    pub(super) contradicts_zvl: bool,
    /// Whether fixed vectors are held in vector registers.
    pub(super) fixed_vectors: bool,
    longest_fixed_group: u32,
    /// How many passes the vector unit needs for one register.
    pub(super) passes: u32,
    pub(super) logarithmic_gathers: bool,
    /// Whether `half` has registers, but no arithmetic.
    pub(super) only_stores_halves: bool,
    pub(super) vector_floats: bool,
    pub(super) vector_doubles: bool,
    pub(super) vector_half_arithmetic: bool,
    pub(super) vector_bfloat_arithmetic: bool,
    pub(super) vector_bit_counts: bool,
    pub(super) unaligned_vectors: bool,
    /// Whether one instruction moves any of the first lanes to or from a scalar register.
    pub(super) direct_lane_moves: bool,
    /// Whether a branch over a move runs as one conditional move.
    pub(super) fuses_conditional_moves: bool,
}

impl RiscV {
    pub(super) fn new(platform: Platform, features: &Features) -> Self {
        let has = |name| features.has(name);
        let longest_group = platform.settings.flags.number(LONGEST_FIXED_GROUP);
        Self {
            release: platform.settings.release,
            xlen: if has("64bit") { 64 } else { 32 },
            elen: if has("zve64x") { 64 } else { 32 },
            has_vectors: has("zve32x"),
            vlen: promised_length(features),
            is_vlen_exact: has("exact-length"),
            contradicts_zvl: has("contradicts-zvl"),
            fixed_vectors: has("fixed-vectors"),
            longest_fixed_group: longest_group
                .map_or(LONGEST_GROUP, |it| 1 << it.clamp(1, LONGEST_GROUP).ilog2()),
            passes: if has("dlen-factor-2") { 2 } else { 1 },
            logarithmic_gathers: has("log-vrgather"),
            only_stores_halves: (has("zfhmin") || has("zhinxmin")) && !has("zfh") && !has("zhinx"),
            vector_floats: has("zve32f"),
            vector_doubles: has("zve64d"),
            vector_half_arithmetic: has("zvfh"),
            vector_bfloat_arithmetic: has("experimental-zvfbfa"),
            vector_bit_counts: has("zvbb"),
            unaligned_vectors: has("unaligned-vector-mem"),
            direct_lane_moves: has("experimental-xrivosvisni"),
            fuses_conditional_moves: has("short-forward-branch-ialu")
                || has("conditional-cmv-fusion") && has("zca"),
        }
    }

    /// Whether this subtarget's registers are long enough, and short enough, for a type.
    pub(super) fn fits_a_group(&self, ty: Ty) -> bool {
        match ty.shape() {
            Shape::Scalar => true,
            Shape::Scalable(lanes) => {
                lanes * self.elen >= BLOCK_BITS
                    && ty.bits() <= u64::from(BLOCK_BITS * LONGEST_GROUP)
            }
            Shape::Fixed(1)
                if ty.scalar() == Scalar::BF16 && !self.release.has(NAMES_ONE_BFLOAT) =>
            {
                false
            }
            // A mask has a bit for each lane of a group of bytes.
            Shape::Fixed(lanes) => {
                let bits = lanes * ty.lane_bits().max(8);
                self.fixed_vectors && bits <= self.vlen * self.longest_fixed_group
            }
        }
    }

    /// Whether the vector unit is asked to work on a type at all, be its lanes floats or not.
    pub(super) fn vectorizes(&self, ty: Ty) -> bool {
        let has_registers = match ty.shape() {
            Shape::Scalar => false,
            Shape::Fixed(_) => self.fixed_vectors,
            Shape::Scalable(_) => true,
        };
        has_registers && (ty.is_pointer() || ty.lane_bits() <= self.elen)
    }

    /// Whether lanes of this type must be widened to `float` to be computed with.
    pub(super) fn computes_as_float(&self, ty: Ty) -> bool {
        ty.scalar() == Scalar::BF16 || ty.scalar() == Scalar::F16 && !self.vector_half_arithmetic
    }

    /// How many lanes a vector is taken to have when each lane is paid for.
    pub(super) fn assumed_lanes(&self, ty: Ty) -> u32 {
        match ty.is_scalable() {
            true => ty.lanes().saturating_mul(self.vlen / BLOCK_BITS),
            false => ty.lanes(),
        }
    }
}
