//! Turns the rows and numbers of the data files into costs.

use costlit_cost_tables::{Cell, Found, Key, Op, Rows, Scope, Ty};

use crate::context::Context;
use crate::cost::Cost;
use crate::legalize::Legal;

/// What a row says.
pub(crate) enum Row {
    Priced(Cost),
    /// The subtarget has no such instruction: use the generic expansion.
    Expand,
}

impl Row {
    pub(crate) fn cost(self) -> Option<Cost> {
        match self {
            Self::Priced(cost) => Some(cost),
            Self::Expand => None,
        }
    }
}

/// How many registers and lanes a row's cell is multiplied by.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub(crate) parts: u32,
    pub(crate) lanes: u32,
}

impl Extent {
    pub(crate) const ONE: Self = Self { parts: 1, lanes: 1 };
}

impl Context<'_> {
    /// Tries each class in turn: its exact row for the type, then its row for the legal type.
    pub(crate) fn rows(&self, op: Op, classes: &[&str], legal: &Legal) -> Option<Row> {
        classes.iter().find_map(|class| {
            self.exact_row(op, class, legal.original, None)
                .or_else(|| self.legal_row(op, class, legal))
        })
    }

    /// The exception for one type as it is written.
    pub(crate) fn exact_row(&self, op: Op, class: &str, ty: Ty, from: Option<Ty>) -> Option<Row> {
        let key = Key {
            scope: Scope::Exact,
            op,
            class,
            ty,
            from,
        };
        self.row(
            &key,
            Extent {
                parts: 1,
                lanes: ty.lanes(),
            },
        )
    }

    /// The row for a type's registers, multiplied out.
    pub(crate) fn legal_row(&self, op: Op, class: &str, legal: &Legal) -> Option<Row> {
        self.converting_row(op, class, legal, None)
    }

    /// The row from one type's registers to another's, multiplied by the greater count.
    pub(crate) fn converting_row(
        &self,
        op: Op,
        class: &str,
        to: &Legal,
        from: Option<&Legal>,
    ) -> Option<Row> {
        if !to.valid || from.is_some_and(|from| !from.valid) {
            return None;
        }
        let (key, extent) = legal_key(op, class, to, from);
        Some(match self.row(&key, extent)? {
            Row::Priced(cost) => {
                Row::Priced(self.rule(to, from.into_iter().fold(cost, |c, f| self.rule(f, c))))
            }
            Row::Expand => Row::Expand,
        })
    }

    /// The row for one register of type `ty`, not multiplied by anything.
    pub(crate) fn register_row(&self, op: Op, class: &str, ty: Ty) -> Option<Cost> {
        self.row(
            &Key {
                scope: Scope::Legal,
                op,
                class,
                ty,
                from: None,
            },
            Extent::ONE,
        )?
        .cost()
    }

    pub(crate) fn row(&self, key: &Key, extent: Extent) -> Option<Row> {
        let features = &self.machine.features;
        let from_user = self
            .user_rows
            .and_then(|rows| rows.find(key, self.kind, features));
        let found = from_user.or_else(|| self.rows.find(key, self.kind, features))?;
        Some(self.multiply_out(key, found, extent))
    }

    /// A `number` of the target's facts, as a cost.
    pub(crate) fn number(&self, name: &str) -> Cost {
        match self
            .machine
            .tables
            .facts()
            .number(name, self.kind, &self.machine.features)
        {
            Some(number) if self.explaining => {
                Cost::of(number.value).read_at(number.place, name.to_owned())
            }
            Some(number) => Cost::of(number.value),
            None => Cost::NOT_MODELLED,
        }
    }

    /// A `number` of the target's facts that is a limit or a factor, if the subtarget has one.
    pub(crate) fn quantity(&self, name: &str) -> Option<i64> {
        Some(
            self.machine
                .tables
                .facts()
                .number(name, self.kind, &self.machine.features)?
                .value,
        )
    }

    /// A user's row answers its own question even where the built-in rules use no rows.
    pub(crate) fn user_cost(&self, op: Op, class: &str, ty: Ty, from: Option<Ty>) -> Option<Cost> {
        let exact = Key {
            scope: Scope::Exact,
            op,
            class,
            ty,
            from,
        };
        let (to, from) = (self.legalize(ty), from.map(|from| self.legalize(from)));
        let keys = [
            (
                exact,
                Extent {
                    parts: 1,
                    lanes: ty.lanes(),
                },
            ),
            legal_key(op, class, &to, from.as_ref()),
        ];
        keys.iter().find_map(|(key, extent)| {
            let found = self
                .user_rows?
                .find(key, self.kind, &self.machine.features)?;
            Some(self.rule(to, self.multiply_out(key, found, *extent).cost()?))
        })
    }

    fn multiply_out(&self, key: &Key, found: Found, extent: Extent) -> Row {
        let (cost, factor) = match found.cell {
            Cell::Pass | Cell::Expand => return Row::Expand,
            Cell::Each(cost) => (cost.into(), extent.parts),
            Cell::Whole(cost) => (cost.into(), 1),
            Cell::PerLane(cost) => (cost.into(), extent.lanes),
            Cell::Direct if extent.parts > 1 => (Cost::of(2), extent.parts),
            Cell::Direct => (Cost::ONE, 1),
            Cell::Invalid => (Cost::INVALID, 1),
        };
        if self.explaining {
            return Row::Priced(
                cost.read_at(found.place, format!("{key}: {}", found.cell)) * factor,
            );
        }
        Row::Priced(cost * factor)
    }
}

fn legal_key<'a>(op: Op, class: &'a str, to: &Legal, from: Option<&Legal>) -> (Key<'a>, Extent) {
    let key = Key {
        scope: Scope::Legal,
        op,
        class,
        ty: to.ty,
        from: from.map(|from| from.ty),
    };
    let parts = from.map_or(to.parts, |from| from.parts.max(to.parts));
    (
        key,
        Extent {
            parts,
            lanes: to.original.lanes(),
        },
    )
}
