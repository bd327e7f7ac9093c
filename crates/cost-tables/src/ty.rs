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

/// Nearly every rule asks these, so they are written to need no jump.
impl Scalar {
    #[inline]
    pub const fn bits(self) -> u32 {
        let of_float = match self {
            Self::Int(_) | Self::Ptr(_) => 0,
            Self::F16 | Self::BF16 => 16,
            Self::F32 => 32,
            Self::F64 => 64,
            Self::F80 => 80,
            Self::F128 | Self::PpcF128 => 128,
        };
        self.stated_bits() | of_float
    }

    /// Zero for a float.
    #[inline]
    const fn stated_bits(self) -> u32 {
        match self {
            Self::Int(bits) | Self::Ptr(bits) => bits,
            _ => 0,
        }
    }

    #[inline]
    const fn rank(self) -> u64 {
        match self {
            Self::Int(_) => 0,
            Self::Ptr(_) => 1,
            Self::F16 => 2,
            Self::BF16 => 3,
            Self::F32 => 4,
            Self::F64 => 5,
            Self::F80 => 6,
            Self::F128 => 7,
            Self::PpcF128 => 8,
        }
    }
}

/// How many lanes a type has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Shape {
    Scalar,
    Fixed(u32),
    /// So many lanes for each unit of `vscale`.
    Scalable(u32),
}

/// A scalar or vector type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ty {
    pub scalar: Scalar,
    pub shape: Shape,
}

impl Ty {
    /// Types with narrower lanes than this all differ in [`Self::code`].
    const DISTINCT_CODES_BELOW: u32 = (1 << 26) - 1;

    pub const I1: Self = Self::int(1);
    pub const I8: Self = Self::int(8);
    pub const I16: Self = Self::int(16);
    pub const I32: Self = Self::int(32);
    pub const I64: Self = Self::int(64);
    pub const F16: Self = Self::of(Scalar::F16);
    pub const BF16: Self = Self::of(Scalar::BF16);
    pub const F32: Self = Self::of(Scalar::F32);
    pub const F64: Self = Self::of(Scalar::F64);

    pub const fn of(scalar: Scalar) -> Self {
        Self {
            scalar,
            shape: Shape::Scalar,
        }
    }

    pub const fn int(bits: u32) -> Self {
        Self::of(Scalar::Int(bits))
    }

    /// A fixed vector of this type's element.
    pub const fn fixed(self, lanes: u32) -> Self {
        Self {
            scalar: self.scalar,
            shape: Shape::Fixed(lanes),
        }
    }

    /// A scalable vector of this type's element.
    pub const fn scalable(self, lanes: u32) -> Self {
        Self {
            scalar: self.scalar,
            shape: Shape::Scalable(lanes),
        }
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
        Self {
            scalar: element.scalar,
            shape: self.shape,
        }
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
        Self::of(self.scalar)
    }

    /// The lane count: 1 for a scalar, and the least count for a scalable vector.
    pub const fn lanes(self) -> u32 {
        match self.shape {
            Shape::Scalar => 1,
            Shape::Fixed(lanes) | Shape::Scalable(lanes) => lanes,
        }
    }

    pub const fn lane_bits(self) -> u32 {
        self.scalar.bits()
    }

    /// The whole width: the least one for a scalable vector.
    pub const fn bits(self) -> u64 {
        self.lane_bits() as u64 * self.lanes() as u64
    }

    pub const fn is_vector(self) -> bool {
        !matches!(self.shape, Shape::Scalar)
    }

    pub const fn is_fixed(self) -> bool {
        matches!(self.shape, Shape::Fixed(_))
    }

    pub const fn is_scalable(self) -> bool {
        matches!(self.shape, Shape::Scalable(_))
    }

    /// Whether the lanes are integers. Pointers are not.
    pub const fn is_int(self) -> bool {
        matches!(self.scalar, Scalar::Int(_))
    }

    pub const fn is_bool(self) -> bool {
        matches!(self.scalar, Scalar::Int(1))
    }

    pub const fn is_pointer(self) -> bool {
        matches!(self.scalar, Scalar::Ptr(_))
    }

    pub const fn is_float(self) -> bool {
        !self.is_int() && !self.is_pointer()
    }

    /// The type as one number, which is quick to hash and to compare.
    #[inline]
    pub fn code(self) -> u64 {
        let shape = match self.shape {
            Shape::Scalar => 0,
            Shape::Fixed(_) => 1,
            Shape::Scalable(_) => 2,
        };
        let bits = self.scalar.stated_bits().min(Self::DISTINCT_CODES_BELOW);
        u64::from(bits) << 38 | u64::from(self.lanes()) << 6 | self.scalar.rank() << 2 | shape
    }

    /// The code, unless another type has it too.
    #[inline]
    pub fn distinct_code(self) -> Option<u64> {
        (self.scalar.stated_bits() < Self::DISTINCT_CODES_BELOW).then(|| self.code())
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
    /// One word, as types are hashed for nearly every question.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.code());
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shape {
            Shape::Scalar => {}
            Shape::Fixed(lanes) => write!(f, "v{lanes}")?,
            Shape::Scalable(lanes) => write!(f, "nxv{lanes}")?,
        }
        match self.scalar {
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
    Some(Ty { scalar, shape })
}

fn leading_count(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok().filter(|&count| count > 0)?, rest))
}
