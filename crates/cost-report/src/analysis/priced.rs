//! What one column says of the instructions of one function.

use costlit_cost_model::{FunctionModel, Price};

use super::Pricing;
use super::readings::Counterparts;
use super::steps::Steps;
use crate::Error;

/// One function in all columns.
pub(super) struct Columns<'a> {
    pub(super) named: Vec<Priced<'a>>,
    /// Those that only tell when a cost moved, if their releases can price the function.
    pub(super) between: Vec<Option<Priced<'a>>>,
}

pub(super) enum Priced<'a> {
    Modelled {
        pricing: &'a Pricing<'a>,
        model: FunctionModel<'a>,
        counterparts: Counterparts,
    },
    /// By a real `opt`, with the value that `vscale` is taken to have.
    Printed(Vec<Price>, u32),
}

impl Priced<'_> {
    pub(super) fn vscale(&self) -> u32 {
        match self {
            Self::Modelled { model, .. } => model.vscale(),
            Self::Printed(_, vscale) => *vscale,
        }
    }

    /// `position` is among the instructions that the report shows.
    pub(super) fn price(&self, position: usize) -> Result<Price, Error> {
        match self {
            Self::Printed(prices, _) => Ok(prices[position]),
            Self::Modelled {
                pricing,
                model,
                counterparts,
            } => {
                let mut parts = counterparts.at(position).iter();
                let sum = parts.try_fold(Price::Valid(0), |sum, &id| {
                    model
                        .cost(id, pricing.column.kind)
                        .map(|price| plus(sum, price))
                });
                sum.map_err(|error| Error::of_model(pricing.input.name, &error))
            }
        }
    }

    /// The index of the step that explains the price. A real `opt` gives none.
    pub(super) fn explain(
        &self,
        position: usize,
        steps: &mut Steps,
    ) -> Result<Option<usize>, Error> {
        let Self::Modelled {
            pricing,
            model,
            counterparts,
        } = self
        else {
            return Ok(None);
        };
        let parts = counterparts
            .at(position)
            .iter()
            .map(|&id| model.explain(id, pricing.column.kind));
        let parts = parts.collect::<Result<Vec<_>, _>>();
        let parts = parts.map_err(|error| Error::of_model(pricing.input.name, &error))?;
        let user_file = pricing.input.rows.as_ref().map(|(name, _)| name.as_str());
        Ok(Some(steps.add(self.price(position)?, parts, user_file)))
    }
}

fn plus(left: Price, right: Price) -> Price {
    match (left, right) {
        (Price::Valid(left), Price::Valid(right)) => Price::Valid(left.saturating_add(right)),
        (Price::Invalid, _) | (_, Price::Invalid) => Price::Invalid,
        _ => Price::Unknown,
    }
}
