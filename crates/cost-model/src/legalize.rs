//! Fits a type to a subtarget's registers, by promoting, widening, splitting or scalarizing it.

use std::fmt;

use costlit_cost_tables::{Scalar, Shape, Ty};
use costlit_release::{Behaviour, Release};
use rustc_hash::FxHashSet;

use crate::generic::lanes::REFUSES_SCALABLE_LANES;
use crate::machine_types::{NAMES_NIBBLES, is_machine_type};

/// A `bfloat` that fits no register is computed as a `float`. Before, nothing could hold it.
const PROMOTES_BFLOAT: Behaviour = Behaviour::after(Release::Llvm14);
/// In a vector too, a pointer of an odd width is held as words. Later it is a wide integer there.
const ODD_POINTER_LANES_TAKE_ONE_REGISTER: Behaviour = Behaviour::until(Release::Llvm20);

/// One step towards a type that fits a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// It fits as it is.
    Keep,
    /// Use wider lanes, or a wider scalar.
    Promote,
    /// Use more lanes.
    Widen,
    /// Use two halves.
    Split,
    /// Use the only lane.
    Scalarize,
    /// Hold a float in an integer.
    Soften,
    /// Use two floats of half the width, which LLVM charges for as one.
    Pair,
}

/// A type as the subtarget holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Legal {
    /// The type as it was written.
    pub(crate) original: Ty,
    /// The type of each register.
    pub(crate) ty: Ty,
    /// How many registers it is charged for.
    pub(crate) parts: u32,
    /// The first step that was taken.
    pub(crate) first: Action,
    /// False for a scalable vector that no register holds. Its costs are `Invalid`.
    pub(crate) valid: bool,
}

impl Legal {
    /// Whether a vector ends up in scalar registers.
    pub(crate) fn is_scalarized(&self) -> bool {
        self.original.is_vector() && !self.ty.is_vector()
    }
}

impl fmt::Display for Legal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            original,
            ty,
            parts,
            ..
        } = self;
        let how = match self.first {
            _ if !self.valid => return write!(f, "no register holds {original}"),
            Action::Keep => return write!(f, "{original} fits a register"),
            Action::Promote => "promoted to",
            Action::Widen => "widened to",
            Action::Split => "split into",
            Action::Scalarize => "scalarized to",
            Action::Soften | Action::Pair => "held as",
        };
        write!(f, "{original} is {how} {parts} x {ty}")
    }
}

/// The types that fit a subtarget's registers.
#[derive(Debug)]
pub(crate) struct Registers {
    /// Narrowest first.
    types: Vec<Ty>,
    /// The same types.
    set: FxHashSet<Ty>,
    release: Release,
}

impl Registers {
    /// `types` come narrowest first.
    pub(crate) fn new(types: impl Iterator<Item = Ty>, release: Release) -> Self {
        let mut types: Vec<Ty> = types.collect();
        types.dedup();
        let set = types.iter().copied().collect();
        Self {
            types,
            set,
            release,
        }
    }

    pub(crate) fn hold(&self, ty: Ty) -> bool {
        self.set.contains(&ty)
    }

    pub(crate) fn widest_vector(&self) -> u64 {
        self.types
            .iter()
            .rfind(|ty| ty.is_vector())
            .map_or(0, |ty| ty.bits())
    }

    /// `preference` says what the target tries first on a vector that does not fit.
    pub(crate) fn legalize(&self, original: Ty, preference: impl Fn(Ty) -> Action) -> Legal {
        let ty = original.without_pointers();
        let mut legal = Legal {
            original,
            ty,
            parts: 1,
            first: Action::Keep,
            valid: true,
        };
        if let Some(words) = self.words_of_pointer(original) {
            (legal.ty, legal.first) = (words, Action::Soften);
        }
        if original.is_fixed()
            && self.release.has(ODD_POINTER_LANES_TAKE_ONE_REGISTER)
            && let Some(words) = self.words_of_pointer(original.element())
        {
            let parts = original.lanes().next_power_of_two();
            (legal.ty, legal.parts, legal.first) = (words, parts, Action::Split);
        }
        while !self.hold(legal.ty) {
            let step = if legal.ty.is_vector() {
                self.vector_step(legal.ty, &preference)
            } else {
                self.scalar_step(legal.ty)
            };
            let Some((action, ty)) = step else {
                legal.valid = !legal.ty.is_scalable();
                break;
            };
            if legal.first == Action::Keep {
                legal.first = action;
            }
            if action == Action::Split {
                legal.parts = legal.parts.saturating_mul(2);
            }
            legal.ty = ty;
        }
        legal
    }

    /// A pointer of an odd width, as to an AMDGPU buffer, is held as a vector of 32-bit words.
    fn words_of_pointer(&self, ty: Ty) -> Option<Ty> {
        let bits = ty.lane_bits();
        let is_odd = ty.is_pointer() && !ty.is_vector() && !bits.is_power_of_two();
        Some(Ty::I32.fixed(bits / 32))
            .filter(|&words| is_odd && bits.is_multiple_of(32) && self.hold(words))
    }

    /// The narrowest of the registers that have more bits than `ty` and are wanted.
    fn narrowest_above(&self, ty: Ty, wanted: impl Fn(Ty) -> bool) -> Option<Ty> {
        let larger = &self.types[self.types.partition_point(|it| it.bits() <= ty.bits())..];
        larger.iter().copied().find(|&it| wanted(it))
    }

    fn with_wider_lanes(&self, ty: Ty) -> Option<(Action, Ty)> {
        ty.is_int().then_some(())?;
        let wider = self.narrowest_above(ty, |it| it.shape() == ty.shape() && it.is_int())?;
        Some((Action::Promote, wider))
    }

    fn with_more_lanes(&self, ty: Ty) -> Option<(Action, Ty)> {
        let is_alike = |it: Ty| it.scalar() == ty.scalar() && it == ty.with_lanes(it.lanes());
        Some((Action::Widen, self.narrowest_above(ty, is_alike)?))
    }

    fn scalar_step(&self, ty: Ty) -> Option<(Action, Ty)> {
        match ty.scalar() {
            Scalar::Int(bits) if bits > 1 && (bits < 8 || !bits.is_power_of_two()) => {
                Some((Action::Promote, Ty::int(bits.next_power_of_two().max(8))))
            }
            Scalar::Int(bits) => self
                .with_wider_lanes(ty)
                .or((bits > 8).then(|| (Action::Split, Ty::int(bits / 2)))),
            Scalar::BF16 if !self.release.has(PROMOTES_BFLOAT) => None,
            Scalar::F16 | Scalar::BF16 => Some((Action::Promote, Ty::F32)),
            Scalar::PpcF128 if self.hold(Ty::F64) => Some((Action::Pair, Ty::F64)),
            _ => Some((Action::Soften, ty.as_int())),
        }
    }

    fn vector_step(&self, ty: Ty, preference: impl Fn(Ty) -> Action) -> Option<(Action, Ty)> {
        let lanes = ty.lanes();
        if !lanes.is_power_of_two() {
            return Some((Action::Widen, ty.with_lanes(lanes.next_power_of_two())));
        }
        let is_named = !matches!(ty.lane_bits(), 2 | 4) || self.release.has(NAMES_NIBBLES);
        let preferred = if is_named && is_machine_type(ty) {
            preference(ty)
        } else {
            usual_preference(ty)
        };
        let in_one_register = match preferred {
            Action::Promote => self
                .with_wider_lanes(ty)
                .or_else(|| self.with_more_lanes(ty)),
            Action::Widen => self.with_more_lanes(ty),
            _ => None,
        };
        in_one_register.or(match ty.shape() {
            Shape::Scalable(1) if self.release.has(REFUSES_SCALABLE_LANES) => None,
            Shape::Fixed(1) | Shape::Scalable(1) => Some((Action::Scalarize, ty.element())),
            _ => Some((Action::Split, ty.with_lanes(lanes / 2))),
        })
    }
}

/// What a target with no preference of its own tries first on a vector.
pub(crate) fn usual_preference(ty: Ty) -> Action {
    if ty.shape() == Shape::Fixed(1) {
        Action::Scalarize
    } else {
        Action::Promote
    }
}
