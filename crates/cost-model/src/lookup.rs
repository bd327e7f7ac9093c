//! Turns the rows and numbers of the data files into costs.

use costlit_cost_tables::{Cell, Found, Key, Number, Op, Rows, Scope, Ty};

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
        debug_assert_eq!(
            self.lowering.tables.facts().check_class(key.op, key.class),
            Ok(())
        );
        if self.remembers && self.user_rows.is_none() {
            return self.row_in(self.lowering.tables, key, extent);
        }
        self.row_among_others(key, extent)
    }

    #[inline(never)]
    fn row_among_others(&self, key: &Key, extent: Extent) -> Option<Row> {
        let from_user = self
            .user_rows
            .and_then(|rows| self.row_in(rows, key, extent));
        from_user.or_else(|| self.row_in(self.rows, key, extent))
    }

    /// A `number` of the target's facts, as a cost.
    pub(crate) fn number(&self, name: &'static str) -> Cost {
        let Some(number) = self.lowering.number(name) else {
            return Cost::NOT_MODELLED;
        };
        match self.remembers {
            true => Cost::of(self.kind.pick(&number.values)),
            false => self.number_afresh(name, number),
        }
    }

    #[cold]
    fn number_afresh(&self, name: &str, number: &Number) -> Cost {
        let cost = Cost::of(self.value_of(number));
        match self.explaining {
            true => cost.read_at(number.place, name.to_owned()),
            false => cost,
        }
    }

    /// A `number` of the target's facts that is a limit or a factor, if the subtarget has one.
    pub(crate) fn quantity(&self, name: &'static str) -> Option<i64> {
        Some(self.value_of(self.lowering.number(name)?))
    }

    #[inline]
    fn value_of(&self, number: &Number) -> i64 {
        match self.remembers {
            true => self.kind.pick(&number.values),
            false => self.kind.pick(&self.rows.values_of(number)),
        }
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
            let row = self.row_in(self.user_rows?, key, *extent)?;
            Some(self.rule(to, row.cost()?))
        })
    }

    /// `None` if there is no row for the key, or its cell passes.
    #[inline(always)]
    fn row_in(&self, rows: &(impl Rows + ?Sized), key: &Key, extent: Extent) -> Option<Row> {
        self.apply(rows.find(key, &self.lowering.features)?, key, extent)
    }

    #[inline(always)]
    fn apply(&self, found: Found, key: &Key, extent: Extent) -> Option<Row> {
        let cell = self.kind.pick(found.cells);
        let (cost, factor) = match cell {
            Cell::Pass => return None,
            Cell::Expand => return Some(Row::Expand),
            Cell::Each(cost) => (cost.into(), extent.parts),
            Cell::Whole(cost) => (cost.into(), 1),
            Cell::PerLane(cost) => (cost.into(), extent.lanes),
            Cell::Direct if extent.parts > 1 => (Cost::of(2), extent.parts),
            Cell::Direct => (Cost::ONE, 1),
            Cell::Invalid => (Cost::INVALID, 1),
        };
        let cost = match self.explaining {
            true => cost.read_at(found.place, self.row_label(&found, key, cell)),
            false => cost,
        };
        Some(Row::Priced(cost * factor))
    }

    #[cold]
    fn row_label(&self, found: &Found, key: &Key, cell: Cell) -> String {
        let names = self.lowering.tables.facts().names();
        let when = found.when.map(|when| match &*when.text(names) {
            "*" => ", by default".to_owned(),
            features => format!(", if {features}"),
        });
        format!("{key}: {cell}{}", when.unwrap_or_default())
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
