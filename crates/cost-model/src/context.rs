//! What a rule works with: the subtarget, the cost kind, and the way to ask further questions.

use std::cell::Cell;
use std::fmt;

use costlit_cost_tables::{CostKind, Op, Rows, Table, Ty};
use costlit_release::Behaviour;

use crate::classify::{Node, Scope};
use crate::cost::Cost;
use crate::kind::Kind;
use crate::legalize::Legal;
use crate::lowering::{Remembered, TargetLowering};
use crate::query::{
    Arithmetic, Cast, Compare, Intrinsic, Lane, Lanes, Memory, Reduction, Replication, Shuffle,
    Topic,
};
use crate::rules::Rules;
use crate::settings::{IntrinsicStrategy, Settings};

pub(crate) struct Context<'a> {
    pub(crate) kind: Kind<'a>,
    pub(crate) settings: &'a Settings,
    pub(crate) scope: &'a Scope<'a>,
    pub(crate) lowering: &'a TargetLowering,
    pub(crate) rows: &'a dyn Rows,
    pub(crate) user_rows: Option<&'a Table>,
    pub(crate) explaining: bool,
    /// Whether remembered costs apply: not to an explanation, nor to other rows.
    pub(crate) remembers: bool,
    /// How many questions are open.
    pub(crate) depth: &'a Cell<u32>,
    /// The gap that a question has fallen into. The probe has none, and asks regardless.
    pub(crate) gap: Option<&'a Cell<Option<&'static str>>>,
}

/// Rows that say `expand` can make two expansions build on each other for ever.
const MAX_DEPTH: u32 = 100;

/// The subtarget and the kind.
impl Context<'_> {
    pub(crate) fn rules(&self) -> &dyn Rules {
        &*self.lowering.rules
    }

    /// Whether the release behaves so.
    #[inline]
    pub(crate) fn has(&self, behaviour: Behaviour) -> bool {
        self.settings.release.has(behaviour)
    }

    pub(crate) fn is_throughput(&self) -> bool {
        self.kind.is(CostKind::Throughput)
    }

    /// Whether an intrinsic may be priced by the values of its arguments, and not only their types.
    pub(crate) fn sees_arguments(&self) -> bool {
        self.settings.intrinsic_strategy != IntrinsicStrategy::TypeBased
    }

    /// The same question in another kind.
    pub(crate) fn in_kind(&self, kind: CostKind) -> Self {
        let kind = Kind::fixed(kind);
        Self { kind, ..*self }
    }

    #[inline]
    pub(crate) fn legalize(&self, ty: Ty) -> Legal {
        match self.remembers {
            true => self.lowering.legalize(ty),
            false => self.legalize_noting(ty),
        }
    }

    #[cold]
    fn legalize_noting(&self, ty: Ty) -> Legal {
        let legal = self.lowering.legalize(ty);
        self.rows.note_register(legal.ty);
        legal
    }

    /// Whether `ty` fits a register as it is.
    pub(crate) fn holds(&self, ty: Ty) -> bool {
        self.lowering.registers.hold(ty.without_pointers())
    }

    /// The pointer type of an address space.
    pub(crate) fn pointer(&self, address_space: u32) -> Ty {
        self.scope.pointer(address_space)
    }
}

/// Naming costs, for explanations.
impl Context<'_> {
    /// Names the rule that gave a cost.
    #[inline]
    pub(crate) fn rule(&self, name: impl fmt::Display, cost: Cost) -> Cost {
        if self.explaining {
            cost.labelled(&name)
        } else {
            cost
        }
    }

    pub(crate) fn free(&self, reason: &str) -> Cost {
        self.rule(reason, Cost::FREE)
    }

    /// Names the neighbour that gave a cost: `how` is such as "folded into".
    pub(crate) fn through(&self, how: &str, neighbour: Node, cost: Cost) -> Cost {
        self.rule(format_args!("{how} {neighbour}"), cost)
    }

    /// A cost for each register of a type.
    #[inline]
    pub(crate) fn per_register(&self, legal: &Legal, cost: Cost) -> Cost {
        self.rule(
            legal,
            if legal.valid {
                cost * legal.parts
            } else {
                Cost::INVALID
            },
        )
    }
}

/// Questions. Each goes to the user's rows, and then to the target.
impl Context<'_> {
    pub(crate) fn arithmetic(&self, query: &Arithmetic) -> Cost {
        let Arithmetic { op, ty, .. } = *query;
        self.ask(op, query.right.classes()[0], ty, None, || {
            self.rules().arithmetic(self, query)
        })
    }

    /// An operator on operands of which nothing is known.
    pub(crate) fn operator(&self, op: Op, ty: Ty) -> Cost {
        self.arithmetic(&Arithmetic::new(op, ty))
    }

    pub(crate) fn cast(&self, query: &Cast) -> Cost {
        let Cast {
            op,
            to,
            from,
            beside,
            ..
        } = *query;
        self.ask(op, beside.classes()[0], to, Some(from), || {
            self.rules().cast(self, query)
        })
    }

    pub(crate) fn compare(&self, query: &Compare) -> Cost {
        self.ask(query.op, "", query.ty, None, || {
            self.rules().compare(self, query)
        })
    }

    pub(crate) fn lane(&self, query: &Lane) -> Cost {
        self.ask(query.op, "", query.ty, None, || {
            self.rules().lane(self, query)
        })
    }

    pub(crate) fn lanes(&self, query: &Lanes) -> Cost {
        if query.only.is_some_and(|only| only.contains(&false)) {
            return self.lanes_afresh(query);
        }
        let Lanes { op, ty, .. } = *query;
        self.remembered(Remembered::Lanes(op, ty), |cx| {
            cx.lanes_afresh(&Lanes { op, ty, only: None })
        })
    }

    /// What `price` gives, which only the first to ask this subtarget need calculate.
    pub(crate) fn remembered(
        &self,
        question: Remembered,
        price: impl Fn(&Context) -> Cost,
    ) -> Cost {
        if !self.remembers {
            return price(self);
        }
        self.kind.delegate(|asked| {
            let (memo, key) = (&self.lowering.costs, (question, asked));
            if let Some(&(value, alike)) = memo.get(key) {
                return (Cost::of(value), alike);
            }
            let (cost, alike) = Kind::watch(asked, |kind| price(&Context { kind, ..*self }));
            if let Some(value) = cost.value().filter(|_| self.depth.get() != u32::MAX) {
                memo.insert(key, (value, alike));
            }
            (cost, alike)
        })
    }

    fn lanes_afresh(&self, query: &Lanes) -> Cost {
        let verb = if query.op == Op::InsertElement {
            "building"
        } else {
            "taking apart"
        };
        self.rule(
            format_args!("{verb} {}", query.ty),
            self.rules().lanes(self, query),
        )
    }

    /// Building a vector from scalars. Free for a scalar.
    pub(crate) fn build(&self, ty: Ty) -> Cost {
        self.all_lanes(Op::InsertElement, ty)
    }

    /// Taking a vector apart into scalars. Free for a scalar.
    pub(crate) fn take_apart(&self, ty: Ty) -> Cost {
        self.all_lanes(Op::ExtractElement, ty)
    }

    fn all_lanes(&self, op: Op, ty: Ty) -> Cost {
        if ty.is_vector() {
            self.lanes(&Lanes { op, ty, only: None })
        } else {
            Cost::FREE
        }
    }

    pub(crate) fn shuffle(&self, query: &Shuffle) -> Cost {
        let class = query.shape.class();
        self.ask(Op::Shuffle, class, query.from, None, || {
            self.rules().shuffle(self, query)
        })
    }

    pub(crate) fn replication(&self, query: &Replication) -> Cost {
        let price = || self.rules().replication(self, query);
        self.ask(Op::Shuffle, "replication", query.from, None, price)
    }

    pub(crate) fn memory(&self, query: &Memory) -> Cost {
        self.ask(query.op, "", query.ty, None, || match query.op {
            Op::Load | Op::Store => self.rules().memory(self, query),
            _ => self.rules().masked_memory(self, query),
        })
    }

    pub(crate) fn intrinsic(&self, query: &Intrinsic) -> Cost {
        let from = (query.ty != query.result).then_some(query.ty);
        self.ask(query.op, "", query.result, from, || {
            self.rules().intrinsic(self, query)
        })
    }

    pub(crate) fn reduction(&self, query: &Reduction) -> Cost {
        let class = if query.ordered { "ordered" } else { "" };
        self.ask(query.op, class, query.ty, None, || {
            self.rules().reduction(self, query)
        })
    }

    pub(crate) fn control(&self, op: Op, inst: Option<Node>) -> Cost {
        self.rule(op, self.rules().control(self, op, inst))
    }

    /// No cost, for what the rules are known to get wrong. `None` for the probe.
    #[cold]
    pub(crate) fn refuse(&self, gap: &'static str) -> Option<Cost> {
        self.gap?.set(Some(gap));
        Some(Cost::NOT_MODELLED)
    }

    #[inline]
    fn ask(
        &self,
        op: Op,
        class: &str,
        ty: Ty,
        from: Option<Ty>,
        price: impl FnOnce() -> Cost,
    ) -> Cost {
        let depth = self.depth.get();
        if depth >= MAX_DEPTH {
            // It stays past the limit, so that every open question gives up at once.
            self.depth.set(u32::MAX);
            return Cost::NOT_MODELLED;
        }
        self.depth.set(depth + 1);
        let from_user = self
            .user_rows
            .and_then(|_| self.user_cost(op, class, ty, from));
        let cost = from_user
            .or_else(|| self.refuse(self.rules().gap(self, Topic { op, ty, from })?))
            .unwrap_or_else(price);
        if self.depth.get() != u32::MAX {
            self.depth.set(depth);
        }
        if self.explaining {
            cost.labelled(&question(op, class, ty, from))
        } else {
            cost
        }
    }
}

#[cold]
fn question(op: Op, class: &str, ty: Ty, from: Option<Ty>) -> String {
    let class = if class.is_empty() {
        String::new()
    } else {
        format!(" ({class})")
    };
    match from {
        Some(from) => format!("{op} {from} to {ty}{class}"),
        None => format!("{op} {ty}{class}"),
    }
}
