//! The questions that rules answer.
//!
//! A question is about types. It carries its instruction when it comes straight from the IR, and
//! none when another rule asks it as a step of an expansion.

use costlit_cost_tables::{Op, Ty};
use costlit_ir::{Flags, Predicate};

use crate::classify::{Node, Operand, ShuffleShape};

/// What any question is about.
#[derive(Clone, Copy)]
pub(crate) struct Topic {
    pub(crate) op: Op,
    pub(crate) ty: Ty,
    /// The source of a conversion.
    pub(crate) from: Option<Ty>,
}

impl Topic {
    pub(crate) fn involves(self, test: impl Fn(Ty) -> bool) -> bool {
        test(self.ty) || self.from.is_some_and(test)
    }
}

/// A unary or binary operator.
#[derive(Clone, Copy)]
pub(crate) struct Arithmetic<'a> {
    pub(crate) op: Op,
    pub(crate) ty: Ty,
    pub(crate) left: Operand,
    pub(crate) right: Operand,
    pub(crate) inst: Option<Node<'a>>,
}

impl Arithmetic<'_> {
    /// On operands of which nothing is known.
    pub(crate) fn new(op: Op, ty: Ty) -> Self {
        Self {
            op,
            ty,
            left: Operand::VARIABLE,
            right: Operand::VARIABLE,
            inst: None,
        }
    }

    pub(crate) fn with_right(self, right: Operand) -> Self {
        Self { right, ..self }
    }

    /// For a target whose generic rules see the operands' classes, but not the operands.
    pub(crate) fn without_operands(self) -> Self {
        Self { inst: None, ..self }
    }

    pub(crate) fn is_division(&self) -> bool {
        matches!(
            self.op,
            Op::UDiv | Op::SDiv | Op::URem | Op::SRem | Op::FDiv | Op::FRem
        )
    }
}

/// A conversion between types.
#[derive(Clone, Copy)]
pub(crate) struct Cast<'a> {
    pub(crate) op: Op,
    pub(crate) to: Ty,
    pub(crate) from: Ty,
    pub(crate) beside: MemoryNeighbour,
    pub(crate) inst: Option<Node<'a>>,
}

impl Cast<'_> {
    pub(crate) fn new(op: Op, to: Ty, from: Ty) -> Self {
        Self {
            op,
            to,
            from,
            beside: MemoryNeighbour::None,
            inst: None,
        }
    }
}

/// The load that feeds an extension, or the store that is a truncation's only user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MemoryNeighbour {
    None,
    Plain,
    Masked,
    /// A gather or a scatter.
    Indexed,
}

impl MemoryNeighbour {
    /// The row classes to try, most specific first.
    pub(crate) fn classes(self) -> &'static [&'static str] {
        match self {
            Self::None => &[""],
            Self::Plain => &["memory", ""],
            Self::Masked => &["masked-memory", ""],
            Self::Indexed => &["indexed-memory", ""],
        }
    }
}

/// An `icmp`, an `fcmp` or a `select`.
#[derive(Clone, Copy)]
pub(crate) struct Compare<'a> {
    pub(crate) op: Op,
    /// The type that is compared or chosen.
    pub(crate) ty: Ty,
    /// A compare's result, or a select's condition.
    pub(crate) condition: Ty,
    /// A select has one only when an expansion says how its condition was made.
    pub(crate) predicate: Option<Predicate>,
    pub(crate) left: Operand,
    pub(crate) right: Operand,
    pub(crate) inst: Option<Node<'a>>,
}

impl Compare<'_> {
    pub(crate) fn new(op: Op, ty: Ty, predicate: Option<Predicate>) -> Self {
        let (left, right) = (Operand::VARIABLE, Operand::VARIABLE);
        Self {
            op,
            ty,
            condition: ty.with_int(1),
            predicate,
            left,
            right,
            inst: None,
        }
    }
}

/// Moving one lane into or out of a vector.
#[derive(Clone, Copy)]
pub(crate) struct Lane<'a> {
    pub(crate) op: Op,
    pub(crate) ty: Ty,
    /// `None` for an index that is not a constant.
    pub(crate) index: Option<u32>,
    pub(crate) inst: Option<Node<'a>>,
}

impl Lane<'_> {
    pub(crate) fn new(op: Op, ty: Ty, index: u32) -> Self {
        Self {
            op,
            ty,
            index: Some(index),
            inst: None,
        }
    }
}

/// Building a vector from scalars (`InsertElement`), or taking it apart (`ExtractElement`).
#[derive(Clone, Copy)]
pub(crate) struct Lanes<'a> {
    pub(crate) op: Op,
    pub(crate) ty: Ty,
    /// Which lanes move. `None` means all.
    pub(crate) only: Option<&'a [bool]>,
}

impl Lanes<'_> {
    pub(crate) fn indices(&self) -> impl Iterator<Item = u32> {
        (0..self.ty.lanes()).filter(|&lane| self.only.is_none_or(|only| only[lane as usize]))
    }
}

/// A rearrangement of lanes.
#[derive(Clone, Copy)]
pub(crate) struct Shuffle<'a> {
    pub(crate) shape: ShuffleShape,
    pub(crate) to: Ty,
    pub(crate) from: Ty,
    /// Negative for a poison lane. Empty when only the shape is known.
    pub(crate) mask: &'a [i32],
    pub(crate) inst: Option<Node<'a>>,
}

impl Shuffle<'_> {
    /// A shuffle that keeps its length.
    pub(crate) fn new(shape: ShuffleShape, ty: Ty) -> Self {
        Self {
            shape,
            to: ty,
            from: ty,
            mask: &[],
            inst: None,
        }
    }

    pub(crate) fn extract(part: Ty, whole: Ty, index: u32) -> Self {
        Self {
            to: part,
            ..Self::new(ShuffleShape::Extract { index, part }, whole)
        }
    }

    pub(crate) fn insert(part: Ty, whole: Ty, index: u32) -> Self {
        Self::new(ShuffleShape::Insert { index, part }, whole)
    }
}

/// A shuffle that repeats each lane: `0,0,0,1,1,1`.
#[derive(Clone, Copy)]
pub(crate) struct Replication<'a> {
    pub(crate) from: Ty,
    pub(crate) factor: u32,
    /// Which lanes of the result are not poison.
    pub(crate) used: &'a [bool],
}

/// A load or a store: plain, masked, gathered, scattered, expanding or compressing.
#[derive(Clone, Copy)]
pub(crate) struct Memory<'a> {
    pub(crate) op: Op,
    pub(crate) ty: Ty,
    /// In bytes.
    pub(crate) align: u64,
    pub(crate) address_space: u32,
    /// What a plain store writes.
    pub(crate) stored: Operand,
    /// Whether the mask, if there is one, is not a constant.
    pub(crate) variable_mask: bool,
    pub(crate) inst: Option<Node<'a>>,
}

impl Memory<'_> {
    /// A plain access in address space zero, aligned to its size.
    pub(crate) fn aligned(op: Op, ty: Ty) -> Self {
        let align = ty.bits().div_ceil(8).next_power_of_two();
        Self {
            op,
            ty,
            align,
            address_space: 0,
            stored: Operand::VARIABLE,
            variable_mask: false,
            inst: None,
        }
    }

    pub(crate) fn is_load(&self) -> bool {
        matches!(
            self.op,
            Op::Load | Op::MaskedLoad | Op::Gather | Op::ExpandLoad
        )
    }

    /// A plain load or store of `ty`, from the same place.
    pub(crate) fn plain(&self, ty: Ty) -> Self {
        let op = if self.is_load() { Op::Load } else { Op::Store };
        Self {
            op,
            ty,
            stored: Operand::VARIABLE,
            variable_mask: false,
            inst: None,
            ..*self
        }
    }
}

/// An intrinsic that works lane by lane.
#[derive(Clone, Copy)]
pub(crate) struct Intrinsic<'a> {
    pub(crate) op: Op,
    /// The result, or its first field.
    pub(crate) result: Ty,
    /// The first argument.
    pub(crate) ty: Ty,
    /// The call's fast-math flags.
    pub(crate) flags: Flags,
    /// The call, unless only types may be looked at.
    pub(crate) inst: Option<Node<'a>>,
}

impl Intrinsic<'_> {
    pub(crate) fn new(op: Op, ty: Ty) -> Self {
        Self {
            op,
            result: ty,
            ty,
            flags: Flags::empty(),
            inst: None,
        }
    }
}

/// A `vector.reduce` intrinsic.
#[derive(Clone, Copy)]
pub(crate) struct Reduction<'a> {
    pub(crate) op: Op,
    pub(crate) ty: Ty,
    /// Whether a float sum or product must take its lanes in order.
    pub(crate) ordered: bool,
    pub(crate) inst: Option<Node<'a>>,
}

/// The address that a GEP computes: `base + offset + scale * index`.
#[derive(Clone, Copy)]
pub(crate) struct Address<'a> {
    /// The base, if it is a global. Otherwise the base is in a register.
    pub(crate) global: Option<Node<'a>>,
    pub(crate) offset: i64,
    /// Zero if there is no variable index.
    pub(crate) scale: i64,
    pub(crate) address_space: u32,
    /// The type that is accessed, unless it is an aggregate or has no size.
    pub(crate) access: Option<Ty>,
    /// Whether its size is a multiple of `vscale`, be it a vector or not.
    pub(crate) is_scalable: bool,
    /// Its size in bits, aggregate or not. Zero if it has none.
    pub(crate) access_bits: u64,
}
