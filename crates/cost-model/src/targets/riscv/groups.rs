//! Vector instructions, priced by the group of registers that they work on.

use costlit_cost_tables::{CostKind, Key, Op, Scope, Ty};
use costlit_release::Behaviour;

use super::subtarget::{BLOCK_BITS, RiscV};
use crate::context::Context;
use crate::cost::Cost;
use crate::legalize::Legal;
use crate::lookup::{Extent, Row};
use crate::machine_types::is_machine_type;

/// A type as the vector unit holds it: in `legal.parts` groups of up to eight registers.
#[derive(Clone, Copy)]
pub(super) struct Group<'a> {
    pub(super) target: &'a RiscV,
    pub(super) cx: &'a Context<'a>,
    pub(super) legal: Legal,
    /// Whether a longer group costs more.
    is_weighed: bool,
}

impl RiscV {
    pub(super) fn group<'a>(&'a self, cx: &'a Context, ty: Ty) -> Group<'a> {
        Group {
            target: self,
            cx,
            legal: cx.legalize(ty),
            is_weighed: true,
        }
    }
}

impl Group<'_> {
    /// The type of one group.
    pub(super) fn ty(&self) -> Ty {
        self.legal.ty
    }

    /// Whether the type stays a vector. A scalable one does even where no register holds it,
    /// unless no machine has such lanes.
    pub(super) fn is_vector(&self) -> bool {
        self.ty().is_vector() && (self.legal.valid || is_machine_type(self.ty()))
    }

    /// A group of another type, whether or not the subtarget has registers for it.
    pub(super) fn retyped(&self, ty: Ty) -> Self {
        let legal = Legal { ty, ..self.legal };
        Self { legal, ..*self }
    }

    /// The same group, for a rule that takes its length into account only in some releases.
    pub(super) fn weighed_in(self, releases: Behaviour) -> Self {
        let is_weighed = self.cx.has(releases);
        Self { is_weighed, ..self }
    }

    /// How many registers the group has.
    pub(super) fn registers(&self) -> u32 {
        self.size_in(1)
    }

    /// How many passes of the vector unit the group takes: its `LMUL`, on most CPUs.
    fn passes(&self) -> u32 {
        match self.is_weighed {
            true => self.size_in(self.target.passes),
            false => 1,
        }
    }

    fn size_in(&self, units_per_register: u32) -> u32 {
        let ty = self.ty();
        let (bits, register_bits) = match ty.is_scalable() {
            true => (ty.lanes() * ty.lane_bits().max(8), BLOCK_BITS),
            false => (ty.lanes() * ty.lane_bits(), self.target.vlen.max(1)),
        };
        // A register's width is a power of two, and a shift is much quicker than a division.
        (bits * units_per_register + register_bits - 1) >> register_bits.ilog2()
    }

    /// `cost` once for each pass, in every kind.
    pub(super) fn each_pass(&self, cost: Cost) -> Cost {
        self.weighted(cost, self.passes())
    }

    fn weighted(&self, cost: Cost, factor: u32) -> Cost {
        if self.is_weighed && !self.is_vector() {
            return self.cx.rule(self.legal, Cost::INVALID);
        }
        (self.cx).rule(format_args!("on a group of {}", self.ty()), cost * factor)
    }

    /// One instruction that takes `time` in throughput and in latency.
    fn instruction(&self, time: u32) -> Cost {
        let factors = CostKind::ALL.map(|kind| match kind {
            CostKind::Throughput | CostKind::Latency => time,
            CostKind::CodeSize => 1,
            CostKind::SizeLatency => self.passes(),
        });
        let factor = self.cx.kind.pick(&factors);
        self.weighted(self.cx.number("vector-instruction"), factor)
    }

    /// An instruction that goes over each lane once.
    pub(super) fn lanewise(&self) -> Cost {
        self.instruction(self.passes())
    }

    /// An instruction on a mask, or on the first lane alone.
    pub(super) fn single(&self) -> Cost {
        self.instruction(1)
    }

    /// `vrgather.vv`, in which each register of the result may read each of the source.
    pub(super) fn gather(&self) -> Cost {
        let passes = self.passes();
        let reads = match self.target.logarithmic_gathers {
            true => passes.max(2).ilog2(),
            false => passes,
        };
        self.instruction(passes * reads)
    }

    /// A reduction that combines lanes as a tree.
    pub(super) fn reduction(&self) -> Cost {
        self.instruction(levels(self.target.assumed_lanes(self.ty())))
    }

    pub(super) fn ordered_reduction(&self) -> Cost {
        self.instruction(self.target.assumed_lanes(self.ty()))
    }

    /// `cost` for each of the type's groups.
    pub(super) fn each(&self, cost: Cost) -> Cost {
        self.cx.per_register(&self.legal, cost)
    }

    /// So many lanewise instructions on each of the type's groups.
    pub(super) fn throughout(&self, count: u32) -> Cost {
        self.each(self.lanewise() * count)
    }

    /// `cost` for each group but the first.
    pub(super) fn each_further(&self, cost: Cost) -> Cost {
        match self.legal.parts {
            _ if !self.legal.valid => self.each(cost),
            1 => Cost::FREE,
            parts => self.cx.rule(self.legal, cost * (parts - 1)),
        }
    }

    /// Whether these are narrow lanes that no group could hold as `float`s.
    pub(super) fn is_too_long_to_widen(&self) -> bool {
        let ty = self.ty();
        matches!(ty.lane_bits(), 8 | 16) && !self.cx.holds(ty.with_element(Ty::F32))
    }

    /// The row of an operation whose cost does not grow with the group. It goes by the lane's type.
    pub(super) fn row(&self, op: Op) -> Option<Row> {
        let class = match (self.ty().is_scalable(), self.is_too_long_to_widen()) {
            (false, false) => "fixed",
            (false, true) => "longest-fixed",
            (true, false) => "scalable",
            (true, true) => "longest-scalable",
        };
        self.row_of_class(op, class)
    }

    pub(super) fn row_of_class(&self, op: Op, class: &str) -> Option<Row> {
        if !self.legal.valid {
            return None;
        }
        let key = Key {
            scope: Scope::Legal,
            op,
            class,
            ty: self.ty().element(),
            from: None,
        };
        let extent = Extent {
            parts: self.legal.parts,
            lanes: self.legal.original.lanes(),
        };
        Some(match self.cx.row(&key, extent)? {
            Row::Priced(cost) => Row::Priced(self.cx.rule(self.legal, cost)),
            Row::Expand => Row::Expand,
        })
    }
}

/// The height of a tree over so many lanes. Registers shorter than a block are taken to have none,
/// for which LLVM's logarithm wraps around.
pub(super) fn levels(lanes: u32) -> u32 {
    u32::BITS - lanes.wrapping_sub(1).leading_zeros()
}
