//! Prices the instructions of one function.

use std::borrow::Cow;
use std::cell::Cell;

use costlit_cost_tables::{CostKind, Rows, Table};
use costlit_ir::{Function, Inst, InstId, Value};
use costlit_release::{Behaviour, Release};
use costlit_subtarget::{FeatureSet, Subtarget};

use crate::classify::Scope;
use crate::context::Context;
use crate::cost::Cost;
use crate::kind::Kind;
use crate::model::Resolved;
use crate::target_machine::target_label;
use crate::{AllCosts, Error, Explanation, Model, Price, instruction, trail};

/// No other cost kind can be asked for.
const THROUGHPUT_ONLY: Behaviour = Behaviour::until(Release::Llvm4);

/// The cost model for one function, on that function's subtarget.
pub struct FunctionModel<'a> {
    model: &'a Model<'a>,
    scope: Scope<'a>,
    resolved: Cow<'a, Resolved>,
    user_rows: Option<&'a Table>,
}

/// How a cost is calculated.
#[derive(Clone, Copy)]
enum QueryMode<'a> {
    Cached,
    Explaining,
    WithRows(&'a dyn Rows),
}

impl<'a> FunctionModel<'a> {
    pub(crate) fn new(
        model: &'a Model<'a>,
        function: Function<'a>,
        resolved: Cow<'a, Resolved>,
    ) -> Self {
        let scope = Scope {
            release: model.settings.release,
            module: model.module,
            layout: model.layout(),
            function,
            pointer_bits: resolved.lowering.rules.pointer_bits(),
        };
        let (release, target) = (model.settings.release, model.triple().target());
        let user_rows = model
            .settings
            .user_rows
            .as_ref()
            .and_then(|rows| rows.table(release, target));
        Self {
            model,
            scope,
            resolved,
            user_rows,
        }
    }

    /// The cost of one of this function's instructions.
    #[inline(always)]
    pub fn cost(&self, inst: InstId, kind: CostKind) -> Result<Price, Error> {
        self.check_coverage(inst, kind)?;
        let cost = self.calculate(inst, Kind::fixed(kind), QueryMode::Cached);
        cost.price().ok_or_else(|| self.not_modelled(inst))
    }

    /// Its cost in each kind, in the order of [`CostKind::ALL`]. This is quicker than four calls.
    pub fn costs(&self, inst: InstId) -> Result<[Price; 4], Error> {
        Ok(self.all_costs(inst)?.prices)
    }

    /// The same, with whether LLVM takes the four to be one.
    pub fn all_costs(&self, inst: InstId) -> Result<AllCosts, Error> {
        // A release has only throughput or all kinds, so the first of the others stands for all.
        self.check_coverage(inst, CostKind::CodeSize)?;
        let in_kind = |asked| {
            let (cost, alike) =
                Kind::watch(asked, |kind| self.calculate(inst, kind, QueryMode::Cached));
            let price = cost.price().ok_or_else(|| self.not_modelled(inst))?;
            Ok::<_, Error>(((price, cost.residue()), alike))
        };
        let (first, mut known) = in_kind(CostKind::Throughput)?;
        let mut all = AllCosts {
            prices: [first.0; 4],
            are_equal: true,
        };
        while let Some(asked) = known.first_missing() {
            let (cost, alike) = in_kind(asked)?;
            all.are_equal &= cost == first;
            for kind in CostKind::ALL.into_iter().filter(|&it| alike.contains(it)) {
                all.prices[kind as usize] = cost.0;
            }
            known = known.with(alike);
        }
        Ok(all)
    }

    /// The same cost, with the calculation that gave it.
    pub fn explain(&self, inst: InstId, kind: CostKind) -> Result<Explanation, Error> {
        self.check_coverage(inst, kind)?;
        trail::explain(|| self.calculate(inst, Kind::fixed(kind), QueryMode::Explaining))
            .ok_or_else(|| self.not_modelled(inst))
    }

    /// The CPU and features that costs are for. `None` for IR with no target.
    pub fn subtarget(&self) -> Option<&Subtarget> {
        self.resolved.subtarget.as_deref()
    }

    /// The width of the widest vector that fits a register. Zero if none does.
    pub fn vector_bits(&self) -> u64 {
        self.resolved.lowering.registers.widest_vector()
    }

    /// The `vscale` that the CPU is tuned for, within the function's `vscale_range`.
    pub fn vscale(&self) -> u32 {
        let tuned = self.resolved.lowering.number("tuning-vscale");
        let tuned = tuned.and_then(|number| number.values[0].try_into().ok());
        let (least, greatest) = self.scope.function.vscale_range().unwrap_or((1, None));
        let allowed = tuned.unwrap_or(1).min(greatest.unwrap_or(u32::MAX));
        allowed.max(least).max(1)
    }

    /// For the probe: LLVM's features, and those that the model derives from them.
    #[doc(hidden)]
    pub fn features(&self) -> FeatureSet {
        self.resolved.lowering.features
    }

    /// For the probe: a cost by rows that are not built in yet.
    #[doc(hidden)]
    pub fn cost_by(&self, inst: InstId, kind: CostKind, rows: &dyn Rows) -> Option<Price> {
        self.calculate(inst, Kind::fixed(kind), QueryMode::WithRows(rows))
            .price()
    }

    #[inline(always)]
    fn calculate(&self, inst: InstId, kind: Kind, mode: QueryMode) -> Cost {
        self.calculate_noting(inst, kind, mode, &Cell::new(None))
    }

    #[inline(always)]
    fn calculate_noting(
        &self,
        inst: InstId,
        kind: Kind,
        mode: QueryMode,
        gap: &Cell<Option<&'static str>>,
    ) -> Cost {
        let settings = &self.model.settings;
        let cx = Context {
            kind,
            settings,
            scope: &self.scope,
            lowering: &self.resolved.lowering,
            rows: match mode {
                QueryMode::WithRows(rows) => rows,
                _ => self.resolved.lowering.tables,
            },
            user_rows: self.user_rows,
            explaining: matches!(mode, QueryMode::Explaining),
            remembers: matches!(mode, QueryMode::Cached),
            depth: &Cell::new(0),
            gap: Some(gap).filter(|_| !matches!(mode, QueryMode::WithRows(_))),
        };
        instruction::price(&cx, self.scope.node(Value::Inst(inst)))
    }

    #[inline(always)]
    fn check_coverage(&self, id: InstId, kind: CostKind) -> Result<(), Error> {
        match self.resolved.lowering.tables.facts().coverage() {
            [] => Ok(()),
            covered => self.check_listed(self.scope.module.inst(id), covered, kind),
        }
    }

    /// For an older release, of which only a few instructions are modelled.
    #[cold]
    fn check_listed(&self, inst: Inst, covered: &[&str], kind: CostKind) -> Result<(), Error> {
        if !covered.contains(&inst.opcode().name()) {
            return Err(self.refusal(inst, format!("`{}`", inst.opcode().name())));
        }
        if self.model.settings.release.has(THROUGHPUT_ONLY) && kind != CostKind::Throughput {
            return Err(self.refusal(inst, format!("the cost kind `{kind}`")));
        }
        Ok(())
    }

    #[cold]
    fn not_modelled(&self, id: InstId) -> Error {
        let inst = self.scope.module.inst(id);
        let name = inst.intrinsic().unwrap_or(inst.opcode().name());
        let gap = Cell::new(None);
        for kind in CostKind::ALL {
            let _ = self.calculate_noting(id, Kind::fixed(kind), QueryMode::Cached, &gap);
        }
        let cause = gap
            .get()
            .map_or_else(String::new, |gap| format!(" ({gap})"));
        let ty = self.scope.module.type_name(inst.ty());
        self.refusal(inst, format!("this `{name}` of type {ty}{cause}"))
    }

    #[cold]
    fn refusal(&self, inst: Inst, what: String) -> Error {
        let (target, release) = (
            target_label(self.model.triple().target()),
            self.model.settings.release,
        );
        Error::Instruction {
            what,
            target,
            release,
            line: inst.line(),
        }
    }
}
