//! What is known of an operand's value.

use costlit_ir::{Const, Constant, Int, Opcode, Value};
use costlit_release::{Behaviour, Release};

use super::Node;

/// Neither `zeroinitializer` nor a constant that a shuffle spreads counts as a constant.
const ONLY_LISTED_LANES_ARE_CONSTANT: Behaviour = Behaviour::until(Release::Llvm20);
/// No float scalar counts as a constant, and negated powers of two are not told apart.
const FEW_CONSTANT_CLASSES: Behaviour = Behaviour::until(Release::Llvm14);

/// How an operand's lanes relate, and whether they are powers of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Operand {
    pub(crate) lanes: OperandLanes,
    pub(crate) power: Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OperandLanes {
    Variable,
    /// One variable in every lane.
    Uniform,
    /// A scalar constant, or one constant in every lane.
    UniformConstant,
    /// Constants that differ.
    Constant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Power {
    None,
    OfTwo,
    NegatedOfTwo,
}

impl Operand {
    pub(crate) const VARIABLE: Self = Self::of(OperandLanes::Variable);
    pub(crate) const UNIFORM_CONSTANT: Self = Self::of(OperandLanes::UniformConstant);

    pub(crate) const fn of(lanes: OperandLanes) -> Self {
        Self {
            lanes,
            power: Power::None,
        }
    }

    /// Forgets that the lanes are powers of two.
    pub(crate) fn plain(self) -> Self {
        Self::of(self.lanes)
    }

    pub(crate) fn is_constant(self) -> bool {
        matches!(
            self.lanes,
            OperandLanes::UniformConstant | OperandLanes::Constant
        )
    }

    pub(crate) fn is_uniform(self) -> bool {
        matches!(
            self.lanes,
            OperandLanes::UniformConstant | OperandLanes::Uniform
        )
    }

    pub(crate) fn is_uniform_constant(self) -> bool {
        self.lanes == OperandLanes::UniformConstant
    }

    /// The row classes that this operand is in, most specific first.
    pub(crate) fn classes(self) -> &'static [&'static str] {
        use OperandLanes::*;
        match (self.lanes, self.power) {
            (Variable, _) => &[""],
            (Uniform, _) => &["uniform", ""],
            (Constant, Power::None) => &["const", ""],
            (Constant, Power::OfTwo) => &["pow2", "const", ""],
            (Constant, Power::NegatedOfTwo) => &["neg-pow2", "const", ""],
            (UniformConstant, Power::None) => &["uniform-const", "const", ""],
            (UniformConstant, Power::OfTwo) => &["uniform-pow2", "uniform-const", "const", ""],
            (UniformConstant, Power::NegatedOfTwo) => {
                &["uniform-neg-pow2", "uniform-const", "const", ""]
            }
        }
    }
}

impl Node<'_> {
    /// This value's class as an operand.
    #[inline]
    pub(crate) fn class(self) -> Operand {
        match self.constant() {
            Some(constant) if !constant.is_undef_or_poison() => self.class_of_constant(constant),
            None if self.is(Opcode::ShuffleVector) => self.class_of_shuffle(),
            _ => Operand::VARIABLE,
        }
    }

    #[inline(never)]
    fn class_of_constant(self, constant: Const) -> Operand {
        let needs_listed_lanes = self.scope.release.has(ONLY_LISTED_LANES_ARE_CONSTANT);
        let has_few_classes = self.scope.release.has(FEW_CONSTANT_CLASSES);
        match constant.kind() {
            Constant::Zero if needs_listed_lanes => Operand::VARIABLE,
            _ if needs_listed_lanes && self.scope.is_scalable(self.type_id()) => Operand::VARIABLE,
            Constant::Float(_) if has_few_classes => Operand::VARIABLE,
            _ => match of_constant(constant) {
                class if has_few_classes && class.power == Power::NegatedOfTwo => class.plain(),
                class => class,
            },
        }
    }

    #[inline(never)]
    fn class_of_shuffle(self) -> Operand {
        let needs_listed_lanes = self.scope.release.has(ONLY_LISTED_LANES_ARE_CONSTANT);
        match self.splatted_scalar() {
            Some(scalar) if scalar.constant().is_some() && !needs_listed_lanes => Operand {
                lanes: OperandLanes::UniformConstant,
                power: power(scalar.constant().into_iter()),
            },
            Some(scalar) if matches!(scalar.value, Value::Arg(_) | Value::Global(_)) => {
                Operand::of(OperandLanes::Uniform)
            }
            _ if self.mask().is_some_and(|mask| mask.is_broadcast()) => {
                Operand::of(OperandLanes::Uniform)
            }
            _ => Operand::VARIABLE,
        }
    }

    /// The scalar that an insertion into lane zero and this shuffle spread over every lane.
    pub(crate) fn splatted_scalar(self) -> Option<Self> {
        let spreads_first_lane = self.mask()?.lanes.iter().all(|&lane| lane <= 0);
        let insert = self
            .operand(0)
            .being(Opcode::InsertElement)
            .filter(|_| spreads_first_lane)?;
        (insert.operand(2).integer()? == 0).then(|| insert.operand(1))
    }
}

fn of_constant(constant: Const) -> Operand {
    match (constant.kind(), constant.splat()) {
        (_, Some(lane)) if matches!(lane.kind(), Constant::Global(_)) => {
            Operand::of(OperandLanes::Uniform)
        }
        (Constant::Int(_) | Constant::Float(_), _) | (_, Some(_)) => Operand {
            lanes: OperandLanes::UniformConstant,
            power: power(constant.scalar_or_splat().into_iter()),
        },
        (Constant::Aggregate(_), _) if let Some(first) = constant.lane(0) => {
            // Only vectors of the usual integer widths are searched for powers of two.
            let power = match first.as_int().map(Int::width) {
                Some(8 | 16 | 32 | 64) => power(constant.lanes()),
                _ => Power::None,
            };
            Operand {
                lanes: OperandLanes::Constant,
                power,
            }
        }
        _ => Operand::VARIABLE,
    }
}

fn power<'m>(lanes: impl Iterator<Item = Const<'m>> + Clone) -> Power {
    let all = |test: fn(&Int) -> bool| lanes.clone().all(|lane| lane.as_int().is_some_and(test));
    if all(Int::is_power_of_two) {
        Power::OfTwo
    } else if all(Int::is_negated_power_of_two) {
        Power::NegatedOfTwo
    } else {
        Power::None
    }
}
