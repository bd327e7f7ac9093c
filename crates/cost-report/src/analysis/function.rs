//! Prices one function, and totals its blocks and loops.

use std::sync::Arc;

use costlit_cost_model::{FunctionModel, Price};
use costlit_ir::{DataLayout, Inst, InstId, Opcode, Printer, Type};

use super::loops::Loops;
use super::{Analysis, Pricing};
use crate::report::{Block, Cost, Function, Instruction, Lanes, Loop, OwnCode, Source};
use crate::total::{self, Total};
use crate::{Error, names};

/// One function as one column sees it.
pub(super) struct Priced<'a> {
    pub(super) subtarget: usize,
    pub(super) vscale: u32,
    pub(super) prices: Prices<'a>,
}

pub(super) enum Prices<'a> {
    Modelled {
        pricing: &'a Pricing<'a>,
        model: FunctionModel<'a>,
        instructions: Vec<InstId>,
    },
    /// By a real `opt`.
    Printed(Vec<Price>),
}

impl Analysis<'_> {
    pub(super) fn function(
        &mut self,
        function: costlit_ir::Function,
        layout: &DataLayout,
        columns: &[Priced],
        [symbol, name]: [String; 2],
        printer: &mut Printer,
    ) -> Result<Function, Error> {
        let found = Loops::new(function, layout);
        let mut blocks = Vec::new();
        let mut positions = 0..;
        for (block, &innermost_loop) in function.blocks().zip(&found.forest.innermost) {
            let instructions = (block.instructions().zip(&mut positions))
                .map(|(inst, position)| self.instruction(inst, position, columns, printer))
                .collect::<Result<Vec<_>, _>>()?;
            let mut totals = vec![Total::default(); columns.len()];
            let mut source = None;
            for instruction in &instructions {
                total::add(&mut totals, instruction.totals());
                widen(&mut source, instruction.source.as_ref());
            }
            let name = block.name().into_owned();
            blocks.push(Block {
                name,
                innermost_loop,
                source,
                totals,
                instructions,
            });
        }
        let mut source = None;
        blocks
            .iter()
            .for_each(|block| widen(&mut source, block.source.as_ref()));
        let vscale: Vec<_> = columns.iter().map(|column| column.vscale).collect();
        let (loops, outside) = total_loops(found, &blocks, &vscale);
        let mut priced = Function {
            symbol,
            name,
            line: function.line(),
            source,
            subtargets: columns.iter().map(|column| column.subtarget).collect(),
            totals: total::sum(columns.len(), blocks.iter().map(|block| &block.totals)),
            vscale,
            outside,
            loops,
            blocks,
            remarks: Vec::new(),
        };
        self.remarks.attach(function, &mut priced);
        Ok(priced)
    }

    fn instruction(
        &mut self,
        inst: Inst,
        position: usize,
        columns: &[Priced],
        printer: &mut Printer,
    ) -> Result<Instruction, Error> {
        let is_explained = self
            .question
            .explain
            .as_ref()
            .is_some_and(|chosen| chosen.include(inst));
        let (mut costs, mut steps) = (Vec::with_capacity(columns.len()), Vec::new());
        for column in columns {
            let (pricing, model, id) = match &column.prices {
                Prices::Modelled {
                    pricing,
                    model,
                    instructions,
                } => (pricing, model, instructions[position]),
                Prices::Printed(prices) => {
                    costs.push(Cost(prices[position]));
                    continue;
                }
            };
            let (input, kind) = (pricing.input, pricing.column.kind);
            let refused = |error| Error::of_model(input.name, &error);
            costs.push(Cost(model.cost(id, kind).map_err(refused)?));
            if is_explained {
                let explanation = model.explain(id, kind).map_err(refused)?;
                let user_file = input.rows.as_ref().map(|(name, _)| name.as_str());
                steps.push(self.steps.add(explanation, user_file));
            }
        }
        let (source, inlined) = self.locations.of(inst);
        let mut text = Vec::new();
        printer.instruction(inst.id(), &mut text);
        Ok(Instruction {
            line: inst.line(),
            text: one_line(&String::from_utf8_lossy(&text)),
            source,
            inlined,
            operation: self.shared(&operation(inst)),
            lanes: Lanes::of(inst),
            costs,
            steps,
        })
    }

    fn shared(&mut self, text: &str) -> Arc<str> {
        self.operations.get(text).cloned().unwrap_or_else(|| {
            let text = Arc::from(text);
            self.operations.insert(Arc::clone(&text));
            text
        })
    }
}

/// The loops with their totals, and the code outside them.
fn total_loops(found: Loops, blocks: &[Block], vscale: &[u32]) -> (Vec<Loop>, OwnCode) {
    let mut outside = OwnCode {
        totals: vec![Total::default(); vscale.len()],
        set_up: vec![0; vscale.len()],
    };
    let places = found.forest.headers.into_iter().zip(found.forest.parents);
    let empty = places
        .zip(found.shapes)
        .map(|((header, parent), shape)| Loop {
            header,
            parent,
            source: blocks[header].source.clone(),
            lanes: None,
            totals: outside.totals.clone(),
            shape,
            own: outside.clone(),
            per_element: Vec::new(),
            remarks: Vec::new(),
        });
    let mut loops: Vec<Loop> = empty.collect();
    let mut is_set_up = found.is_set_up.into_iter();
    for block in blocks {
        let mut own = &mut outside;
        if let Some(index) = block.innermost_loop {
            let lanes = block.instructions.iter().filter_map(|each| each.lanes);
            loops[index].absorb(&block.totals, block.source.as_ref(), lanes.max());
            own = &mut loops[index].own;
        }
        total::add(&mut own.totals, block.totals.iter().copied());
        let marked = block.instructions.iter().zip(&mut is_set_up);
        for (instruction, _) in marked.filter(|&(_, is_set_up)| is_set_up) {
            for (sum, total) in own.set_up.iter_mut().zip(instruction.totals()) {
                *sum = sum.saturating_add(total.cost);
            }
        }
    }
    for index in 0..loops.len() {
        let (done, later) = loops.split_at_mut(index + 1);
        let inner = &mut done[index];
        let step = inner.shape.step.unwrap_or(Lanes::ONE);
        let shares = inner.own.totals.iter().zip(vscale);
        inner.per_element =
            (shares.map(|(total, &vscale)| total.cost as f64 / step.at(vscale))).collect();
        if let Some(parent) = inner.parent {
            // A scalar loop around a vector loop has no lanes of its own.
            later[parent - index - 1].absorb(&inner.totals, inner.source.as_ref(), None);
        }
    }
    (loops, outside)
}

impl Loop {
    fn absorb(&mut self, totals: &[Total], source: Option<&Source>, lanes: Option<Lanes>) {
        total::add(&mut self.totals, totals.iter().copied());
        widen(&mut self.source, source);
        self.lanes = self.lanes.max(lanes);
    }
}

/// Extends a range over more lines of its file.
fn widen(range: &mut Option<Source>, more: Option<&Source>) {
    let Some(more) = more else { return };
    let range = range.get_or_insert_with(|| more.clone());
    if range.file == more.file {
        let last = |source: &Source| source.last_line.unwrap_or(source.line);
        let last_line = last(range).max(last(more));
        range.line = range.line.min(more.line);
        range.last_line = (last_line > range.line).then_some(last_line);
    }
}

/// Such as `mul i32`, for a scalar and for a vector of any width.
fn operation(inst: Inst) -> String {
    let module = inst.module();
    let callee = inst.as_call().and_then(|call| call.called_function());
    let name = match (inst.intrinsic(), callee) {
        (Some(intrinsic), _) => intrinsic,
        (None, Some(callee)) => return format!("call {}", names::readable(&callee.name())),
        (None, None) => inst.opcode().name(),
    };
    let element = |ty| match *module.ty(ty) {
        Type::Vector { element, .. } => module.type_name(element),
        _ => module.type_name(ty),
    };
    match inst.opcode() {
        Opcode::Store | Opcode::ICmp | Opcode::FCmp => {
            format!("{name} {}", element(inst.operand_type(0)))
        }
        opcode if opcode.is_cast() => {
            let from = element(inst.operand_type(0));
            format!("{name} {from} to {}", element(inst.ty()))
        }
        _ if *module.ty(inst.ty()) == Type::Void => name.to_owned(),
        _ => format!("{name} {}", element(inst.ty())),
    }
}

/// Joins the lines of a `switch` or an `invoke`, and drops the attached metadata.
fn one_line(printed: &str) -> String {
    let mut text = printed.trim();
    while let Some((before, last)) = text.rsplit_once(", !")
        && last
            .split_once(" !")
            .is_some_and(|(_, node)| node.parse::<u32>().is_ok())
    {
        text = before;
    }
    text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}
