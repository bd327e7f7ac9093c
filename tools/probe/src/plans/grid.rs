//! The types that a plan asks about.

use costlit_cost_tables::{Scalar, Ty};
use costlit_release::{Behaviour, Release};

/// Before, opt crashes on some scalable types that no register holds, and has no rows for
/// scalable calls.
pub(super) const BEARS_SCALABLE_TYPES: Behaviour = Behaviour::since(Release::Llvm14);

/// Scalars come before vectors, and short vectors before long ones.
#[derive(Clone)]
pub(super) struct Grid {
    pub(super) types: Vec<Ty>,
}

const ELEMENTS: [Ty; 9] = [
    Ty::I8,
    Ty::I16,
    Ty::I32,
    Ty::I64,
    Ty::I1,
    Ty::F32,
    Ty::F64,
    Ty::F16,
    Ty::BF16,
];
const LANES: [u32; 7] = [2, 4, 8, 16, 32, 64, 128];

impl Grid {
    /// The usual scalars, and their fixed vectors of up to `bits` bits.
    pub(super) fn up_to(bits: u64) -> Self {
        let mut types = ELEMENTS.to_vec();
        types.extend([Ty::int(128), Ty::of(Scalar::F128)]);
        // Three lanes tell a cost for each lane from a cost for each register.
        for lanes in LANES.into_iter().chain([3]) {
            let fits = |ty: &Ty| ty.bits() <= bits && (lanes <= 64 || ty.lane_bits() == 8);
            types.extend(
                ELEMENTS
                    .map(|element| element.fixed(lanes))
                    .into_iter()
                    .filter(fits),
            );
        }
        Self { types }
    }

    /// Adds scalable vectors of up to `bits` bits.
    pub(super) fn with_scalable(mut self, bits: u64) -> Self {
        for lanes in [2, 4, 8, 16, 32, 64, 1] {
            let vectors = ELEMENTS.map(|element| element.scalable(lanes));
            self.types
                .extend(vectors.into_iter().filter(|ty| ty.bits() <= bits));
        }
        self
    }

    /// Adds vectors of one lane, which tell an instruction from an expansion that costs the same.
    pub(super) fn with_single_lanes(self) -> Self {
        self.with(ELEMENTS.map(|element| element.fixed(1)))
    }

    pub(super) fn with(mut self, types: impl IntoIterator<Item = Ty>) -> Self {
        self.types.extend(types);
        self.types.sort_by_key(|ty| ty.is_vector());
        self
    }

    pub(super) fn only(&self, wanted: impl Fn(Ty) -> bool) -> Self {
        Self {
            types: self.all().filter(|&ty| wanted(ty)).collect(),
        }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Ty> + Clone {
        self.types.iter().copied()
    }

    pub(super) fn integers(&self) -> impl Iterator<Item = Ty> + Clone {
        self.all().filter(|ty| ty.is_int())
    }

    /// The integer types whose lanes are not booleans.
    pub(super) fn wide_integers(&self) -> impl Iterator<Item = Ty> + Clone {
        self.integers().filter(|ty| !ty.is_bool())
    }

    pub(super) fn floats(&self) -> impl Iterator<Item = Ty> + Clone {
        self.all().filter(|ty| ty.is_float())
    }

    pub(super) fn vectors(&self) -> impl Iterator<Item = Ty> + Clone {
        self.all().filter(|ty| ty.is_vector())
    }
}
