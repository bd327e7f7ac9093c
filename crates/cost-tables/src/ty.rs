//! Value types as the tables spell them: `i32`, `v4f32`, `nxv2i64`.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

/// The type of one lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Scalar {
    Int(u32),
    /// A pointer of so many bits.
    Ptr(u32),
    F16,
    BF16,
    F32,
    F64,
    F80,
    F128,
    PpcF128,
}

const FLOAT_NAMES: [(Scalar, &str); 7] = [
    (Scalar::F16, "f16"),
    (Scalar::BF16, "bf16"),
    (Scalar::F32, "f32"),
    (Scalar::F64, "f64"),
    (Scalar::F80, "f80"),
    (Scalar::F128, "f128"),
    (Scalar::PpcF128, "ppcf128"),
];

/// How many lanes a type has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Shape {
    Scalar,
    Fixed(u32),
    /// So many lanes for each unit of `vscale`.
    Scalable(u32),
}

/// A scalar or vector type. Every question has one or two, so it is packed into a word that is quick
/// to pass and compare. It is ordered as its [`Scalar`] and then its [`Shape`] are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ty(u64);

/// Where the fields of a [`Ty`] start. The lane count comes first.
const SHAPE_AT: u32 = 32;
const LANE_BITS_AT: u32 = 34;
const SCALAR_AT: u32 = 60;

const FIXED: u64 = 1 << SHAPE_AT;
const SCALABLE: u64 = 2 << SHAPE_AT;
const SHAPE_AND_LANES: u64 = (1 << LANE_BITS_AT) - 1;

/// A wider lane is taken to be this wide. LLVM's integers have at most a quarter of these bits.
const WIDEST_LANE: u32 = 1 << 25;

impl Ty {
    pub const I1: Self = Self::int(1);
    pub const I8: Self = Self::int(8);
    pub const I16: Self = Self::int(16);
    pub const I32: Self = Self::int(32);
    pub const I64: Self = Self::int(64);
    pub const F16: Self = Self::of(Scalar::F16);
    pub const BF16: Self = Self::of(Scalar::BF16);
    pub const F32: Self = Self::of(Scalar::F32);
    pub const F64: Self = Self::of(Scalar::F64);

    #[inline]
    pub const fn of(scalar: Scalar) -> Self {
        let (rank, bits) = match scalar {
            Scalar::Int(bits) => (0, bits),
            Scalar::Ptr(bits) => (1, bits),
            Scalar::F16 => (2, 16),
            Scalar::BF16 => (3, 16),
            Scalar::F32 => (4, 32),
            Scalar::F64 => (5, 64),
            Scalar::F80 => (6, 80),
            Scalar::F128 => (7, 128),
            Scalar::PpcF128 => (8, 128),
        };
        let bits = if bits < WIDEST_LANE {
            bits
        } else {
            WIDEST_LANE
        };
        Self(rank << SCALAR_AT | (bits as u64) << LANE_BITS_AT | 1)
    }

    #[inline]
    pub const fn scalar(self) -> Scalar {
        match self.0 >> SCALAR_AT {
            0 => Scalar::Int(self.lane_bits()),
            1 => Scalar::Ptr(self.lane_bits()),
            2 => Scalar::F16,
            3 => Scalar::BF16,
            4 => Scalar::F32,
            5 => Scalar::F64,
            6 => Scalar::F80,
            7 => Scalar::F128,
            _ => Scalar::PpcF128,
        }
    }

    #[inline]
    pub const fn shape(self) -> Shape {
        if self.is_fixed() {
            Shape::Fixed(self.lanes())
        } else if self.is_scalable() {
            Shape::Scalable(self.lanes())
        } else {
            Shape::Scalar
        }
    }

    pub const fn int(bits: u32) -> Self {
        Self::of(Scalar::Int(bits))
    }

    /// This type's element in another shape.
    #[inline]
    pub const fn with_shape(self, shape: Shape) -> Self {
        let fields = match shape {
            Shape::Scalar => 1,
            Shape::Fixed(lanes) => FIXED | lanes as u64,
            Shape::Scalable(lanes) => SCALABLE | lanes as u64,
        };
        Self(self.0 & !SHAPE_AND_LANES | fields)
    }

    /// A fixed vector of this type's element.
    pub const fn fixed(self, lanes: u32) -> Self {
        self.with_shape(Shape::Fixed(lanes))
    }

    /// A scalable vector of this type's element.
    pub const fn scalable(self, lanes: u32) -> Self {
        self.with_shape(Shape::Scalable(lanes))
    }

    /// Changes the lane count, and keeps a scalable vector scalable.
    pub const fn with_lanes(self, lanes: u32) -> Self {
        if self.is_scalable() {
            self.scalable(lanes)
        } else {
            self.fixed(lanes)
        }
    }

    /// The same shape with the element of `element`.
    pub const fn with_element(self, element: Self) -> Self {
        Self(element.0 & !SHAPE_AND_LANES | self.0 & SHAPE_AND_LANES)
    }

    /// The same shape with integer lanes of so many bits.
    pub const fn with_int(self, bits: u32) -> Self {
        self.with_element(Self::int(bits))
    }

    /// The same shape and lane width, with integer lanes.
    pub const fn as_int(self) -> Self {
        self.with_int(self.lane_bits())
    }

    pub const fn element(self) -> Self {
        self.with_shape(Shape::Scalar)
    }

    /// The lane count: 1 for a scalar, and the least count for a scalable vector.
    pub const fn lanes(self) -> u32 {
        self.0 as u32
    }

    pub const fn lane_bits(self) -> u32 {
        ((self.0 % (1 << SCALAR_AT)) >> LANE_BITS_AT) as u32
    }

    /// The whole width: the least one for a scalable vector.
    pub const fn bits(self) -> u64 {
        self.lane_bits() as u64 * self.lanes() as u64
    }

    pub const fn is_vector(self) -> bool {
        self.0 & (FIXED | SCALABLE) != 0
    }

    pub const fn is_fixed(self) -> bool {
        self.0 & FIXED != 0
    }

    pub const fn is_scalable(self) -> bool {
        self.0 & SCALABLE != 0
    }

    /// Whether the lanes are integers. Pointers are not.
    pub const fn is_int(self) -> bool {
        self.0 >> SCALAR_AT == 0
    }

    pub const fn is_bool(self) -> bool {
        self.element().0 == Self::I1.0
    }

    pub const fn is_pointer(self) -> bool {
        self.0 >> SCALAR_AT == 1
    }

    pub const fn is_float(self) -> bool {
        !self.is_int() && !self.is_pointer()
    }

    /// Pointer lanes become integers of their width, as they are in a register.
    pub const fn without_pointers(self) -> Self {
        if self.is_pointer() {
            self.as_int()
        } else {
            self
        }
    }
}

impl Hash for Ty {
    /// A hash by multiplication makes little of the highest bits.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.rotate_right(SCALAR_AT));
    }
}

impl fmt::Debug for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shape() {
            Shape::Scalar => {}
            Shape::Fixed(lanes) => write!(f, "v{lanes}")?,
            Shape::Scalable(lanes) => write!(f, "nxv{lanes}")?,
        }
        match self.scalar() {
            Scalar::Int(bits) => write!(f, "i{bits}"),
            Scalar::Ptr(bits) => write!(f, "p{bits}"),
            float => {
                let named = FLOAT_NAMES.iter().find(|(scalar, _)| *scalar == float);
                f.write_str(named.map_or("", |(_, name)| name))
            }
        }
    }
}

impl FromStr for Ty {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse(text).ok_or_else(|| format!("`{text}` is not a type such as i32, v4f32 or nxv2i64"))
    }
}

fn parse(text: &str) -> Option<Ty> {
    let (shape, element) = if let Some(rest) = text.strip_prefix("nxv") {
        leading_count(rest).map(|(lanes, rest)| (Shape::Scalable(lanes), rest))?
    } else if let Some(rest) = text.strip_prefix('v') {
        leading_count(rest).map(|(lanes, rest)| (Shape::Fixed(lanes), rest))?
    } else {
        (Shape::Scalar, text)
    };
    let sized = |prefix| match leading_count(element.strip_prefix(prefix)?)? {
        (bits, "") => Some(bits),
        _ => None,
    };
    let scalar = (sized('i').map(Scalar::Int))
        .or_else(|| sized('p').map(Scalar::Ptr))
        .or_else(|| Some(FLOAT_NAMES.iter().find(|(_, name)| *name == element)?.0))?;
    Some(Ty::of(scalar).with_shape(shape))
}

#[inline(always)]
fn leading_count(text: &str) -> Option<(u32, &str)> {
    let (mut count, mut length) = (0_u32, 0);
    for digit in text.bytes().take_while(u8::is_ascii_digit) {
        count = count.checked_mul(10)?.checked_add((digit - b'0').into())?;
        length += 1;
    }
    (count > 0).then(|| (count, &text[length..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_type_gives_back_its_parts_and_is_ordered_by_them() {
        let widths = [1, 8, 80, 1 << 23, WIDEST_LANE];
        let sized = widths
            .iter()
            .flat_map(|&bits| [Scalar::Int(bits), Scalar::Ptr(bits)]);
        let scalars = sized.chain(FLOAT_NAMES.map(|(scalar, _)| scalar));
        let vectors = [1, 3, u32::MAX].map(|lanes| [Shape::Fixed(lanes), Shape::Scalable(lanes)]);
        let shapes = [&[Shape::Scalar], vectors.as_flattened()].concat();
        let parts =
            Vec::from_iter(scalars.flat_map(|it| shapes.iter().map(move |&shape| (it, shape))));
        let packed = |(scalar, shape)| Ty::of(scalar).with_shape(shape);
        for &one in &parts {
            let ty = packed(one);
            assert_eq!((ty.scalar(), ty.shape()), one);
            assert_eq!(ty.to_string().parse(), Ok(ty));
            for &other in &parts {
                assert_eq!(ty.cmp(&packed(other)), one.cmp(&other));
            }
        }
    }
}
