//! Evaluates numeric expressions.

use num_bigint::BigInt;

use crate::variables::{NumberId, Values};

/// A product with more bits than this is an overflow.
const MAX_PRODUCT_BITS: u64 = 1 << 16;

/// An expression in postfix order.
#[derive(Default)]
pub(crate) struct Expression<'a> {
    pub(crate) steps: Vec<Step<'a>>,
}

pub(crate) enum Step<'a> {
    Literal(BigInt),
    Variable {
        id: NumberId,
        name: &'a [u8],
        offset: usize,
    },
    Line {
        offset: usize,
    },
    Apply(Operator),
}

#[derive(Clone, Copy)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

pub(crate) enum EvaluationError<'a> {
    Undefined { name: &'a [u8], offset: usize },
    Overflow,
}

impl Operator {
    pub(crate) fn of_function(name: &[u8]) -> Option<Self> {
        Some(match name {
            b"add" => Self::Add,
            b"sub" => Self::Subtract,
            b"mul" => Self::Multiply,
            b"div" => Self::Divide,
            b"min" => Self::Min,
            b"max" => Self::Max,
            _ => return None,
        })
    }

    fn apply(self, left: BigInt, right: BigInt) -> Option<BigInt> {
        match self {
            Self::Add => Some(left + right),
            Self::Subtract => Some(left - right),
            Self::Multiply => {
                (left.bits() + right.bits() <= MAX_PRODUCT_BITS).then(|| left * right)
            }
            Self::Divide => left.checked_div(&right),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
        }
    }
}

impl<'a> Expression<'a> {
    /// The value, or every fault that stands in its way.
    pub(crate) fn evaluate(&self, values: &Values<'_>) -> Result<BigInt, Vec<EvaluationError<'a>>> {
        let mut errors = Vec::new();
        let mut stack: Vec<Option<BigInt>> = Vec::new();
        for step in &self.steps {
            let result = match *step {
                Step::Literal(ref value) => Ok(value.clone()),
                Step::Variable { id, name, offset } => values
                    .numbers
                    .get(&id)
                    .cloned()
                    .ok_or(EvaluationError::Undefined { name, offset }),
                Step::Line { offset } => {
                    values
                        .line
                        .map(BigInt::from)
                        .ok_or(EvaluationError::Undefined {
                            name: b"@LINE",
                            offset,
                        })
                }
                Step::Apply(operator) => {
                    let (Some(right), Some(left)) = (stack.pop().flatten(), stack.pop().flatten())
                    else {
                        stack.push(None);
                        continue;
                    };
                    operator.apply(left, right).ok_or(EvaluationError::Overflow)
                }
            };
            stack.push(result.map_err(|error| errors.push(error)).ok());
        }
        stack.pop().flatten().ok_or(errors)
    }
}
