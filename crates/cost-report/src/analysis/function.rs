//! Prices one function, and totals its blocks and loops.

use std::num::NonZeroU32;
use std::sync::Arc;

use costlit_ir::{DataLayout, Inst, Opcode, Printer, Type};

use super::Analysis;
use super::loops::Loops;
use super::priced::Columns;
use crate::report::{
    Block, ByColumn, Cost, Function, Instruction, Lanes, Loop, OwnCode, Reasons, Source,
};
use crate::total::{self, Total};
use crate::{Error, Instructions, names};

/// What loops need to know of a block, beside what the report has.
struct Share {
    lanes: Option<Lanes>,
    set_up: ByColumn<i64>,
}

impl Analysis<'_> {
    pub(super) fn function(
        &mut self,
        function: costlit_ir::Function,
        layout: &DataLayout,
        columns: &Columns,
        subtargets: ByColumn<usize>,
        [symbol, name]: [String; 2],
        printer: &mut Printer,
    ) -> Result<Function, Error> {
        let found = Loops::new(function, layout);
        let count = found.forest.innermost.len();
        let (mut blocks, mut shares) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let mut is_set_up = found.is_set_up.iter().copied().enumerate();
        for (block, &innermost_loop) in function.blocks().zip(&found.forest.innermost) {
            let marked = block.instructions().zip(&mut is_set_up);
            let (mut priced, share) = self.block(marked, columns, printer)?;
            (priced.name, priced.innermost_loop) = (self.shared(&block.name()), innermost_loop);
            blocks.push(priced);
            shares.push(share);
        }
        let mut source = None;
        blocks
            .iter()
            .for_each(|block| widen(&mut source, block.source.as_ref()));
        let vscale: ByColumn<_> = columns.named.iter().map(|column| column.vscale()).collect();
        let (loops, outside) = total_loops(found, &blocks, &shares, &vscale);
        let symbol = Arc::<str>::from(symbol);
        let mut priced = Function {
            name: match *symbol == *name {
                true => Arc::clone(&symbol),
                false => name.into(),
            },
            symbol,
            line: function.line(),
            source,
            subtargets,
            totals: total::sum(vscale.len(), blocks.iter().map(|block| &block.totals)),
            vscale,
            outside,
            loops,
            blocks: blocks.into(),
            remarks: Vec::new(),
        };
        self.remarks.attach(function, &mut priced);
        Ok(priced)
    }

    /// Each instruction comes with its position in the function, and whether it sets up loops.
    fn block<'m>(
        &mut self,
        instructions: impl Iterator<Item = (Inst<'m>, (usize, bool))>,
        columns: &Columns,
        printer: &mut Printer,
    ) -> Result<(Block, Share), Error> {
        let (question, width) = (self.question, columns.named.len());
        let mut block = Block {
            totals: total::zeros(width),
            ..Block::default()
        };
        let mut share = Share {
            lanes: None,
            set_up: ByColumn::from_elem(0, width),
        };
        let mut kept = Vec::new();
        for (inst, (position, is_set_up)) in instructions {
            let costs = columns
                .named
                .iter()
                .map(|column| column.price(position).map(Cost));
            let costs: ByColumn<Cost> = costs.collect::<Result<_, _>>()?;
            let totals = costs.iter().map(|cost| Total::from(cost.0));
            total::add(&mut block.totals, totals.clone());
            if is_set_up {
                add_costs(&mut share.set_up, totals.map(|total| total.cost));
            }
            let (lanes, (source, inlined)) = (Lanes::of(inst), self.locations.of(inst));
            share.lanes = share.lanes.max(lanes);
            widen(&mut block.source, source.as_ref());

            let is_explained = question
                .explain
                .as_ref()
                .is_some_and(|chosen| chosen.include(inst));
            self.has_explained |= is_explained;
            let moves = self.moves(position, &costs, columns, is_explained)?;
            let is_wanted = match question.explain {
                Some(Instructions::All) if question.traces_moves => !moves.is_empty(),
                _ => is_explained || !moves.is_empty(),
            };
            if question.omits_instructions && !is_wanted {
                continue;
            }
            let mut steps = Vec::new();
            for column in columns.named.iter().filter(|_| is_explained) {
                steps.extend(column.explain(position, &mut self.steps)?);
            }
            let has_reasons = is_explained || !moves.is_empty();
            let mut text = Vec::new();
            printer.instruction(inst.id(), &mut text);
            kept.push(Instruction {
                line: inst.line(),
                text: one_line(&String::from_utf8_lossy(&text)).into(),
                source,
                inlined: inlined.map(Box::new),
                operation: self.shared(&operation(inst)),
                lanes,
                costs,
                reasons: has_reasons.then(|| Box::new(Reasons { steps, moves })),
            });
        }
        block.instructions = kept.into();
        Ok((block, share))
    }

    fn shared(&mut self, text: &str) -> Arc<str> {
        self.texts.get(text).cloned().unwrap_or_else(|| {
            let text = Arc::from(text);
            self.texts.insert(Arc::clone(&text));
            text
        })
    }
}

/// The loops with their totals, and the code outside them.
fn total_loops(
    found: Loops,
    blocks: &[Block],
    shares: &[Share],
    vscale: &[u32],
) -> (Vec<Loop>, OwnCode) {
    let mut outside = OwnCode {
        totals: total::zeros(vscale.len()),
        set_up: ByColumn::from_elem(0, vscale.len()),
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
    for (block, share) in blocks.iter().zip(shares) {
        let mut own = &mut outside;
        if let Some(index) = block.innermost_loop {
            loops[index].absorb(&block.totals, block.source.as_ref(), share.lanes);
            own = &mut loops[index].own;
        }
        total::add(&mut own.totals, block.totals.iter().copied());
        add_costs(&mut own.set_up, share.set_up.iter().copied());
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

fn add_costs(sums: &mut [i64], costs: impl Iterator<Item = i64>) {
    for (sum, cost) in sums.iter_mut().zip(costs) {
        *sum = sum.saturating_add(cost);
    }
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
        let last = |source: &Source| source.last_line.map_or(source.line, NonZeroU32::get);
        let last_line = last(range).max(last(more));
        range.line = range.line.min(more.line);
        range.last_line = NonZeroU32::new(last_line).filter(|_| last_line > range.line);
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
