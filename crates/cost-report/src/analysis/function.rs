//! Prices one function, and totals its blocks and loops.

use std::sync::Arc;

use costlit_cost_model::FunctionModel;
use costlit_ir::{Inst, InstId, Printer};

use super::loops::Forest;
use super::{Analysis, Pricing};
use crate::Error;
use crate::report::{Block, Cost, Function, Instruction, Lanes, Loop, Source};
use crate::total::{self, Total};

/// One function as one column sees it.
struct Priced<'a> {
    pricing: &'a Pricing<'a>,
    model: FunctionModel<'a>,
    instructions: Vec<InstId>,
}

impl Analysis<'_> {
    /// `index` is the function's position among the definitions.
    pub(super) fn function<'a>(
        &mut self,
        pricings: &'a [Pricing<'a>],
        index: usize,
        [symbol, name]: [String; 2],
        printer: &mut Printer,
    ) -> Result<Function, Error> {
        let (mut columns, mut subtargets) = (Vec::new(), Vec::new());
        for pricing in pricings {
            let function = pricing.definitions[index];
            let model = (pricing.model.function(function))
                .map_err(|error| Error::of_model(pricing.input.name, &error))?;
            subtargets.push(self.subtargets.add(pricing, function, &model));
            let instructions = function.instructions().map(Inst::id).collect();
            columns.push(Priced {
                pricing,
                model,
                instructions,
            });
        }
        let function = pricings[0].definitions[index];
        let forest = Forest::new(&successors(function));
        let mut blocks = Vec::new();
        let mut positions = 0..;
        for (block, &innermost_loop) in function.blocks().zip(&forest.innermost) {
            let instructions = (block.instructions().zip(&mut positions))
                .map(|(inst, position)| self.instruction(inst, position, &columns, printer))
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
        Ok(Function {
            symbol,
            name,
            line: function.line(),
            source,
            subtargets,
            totals: total::sum(columns.len(), blocks.iter().map(|block| &block.totals)),
            loops: total_loops(&forest, &blocks, columns.len()),
            blocks,
        })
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
            let (id, Pricing { input, .. }) = (column.instructions[position], column.pricing);
            let kind = column.pricing.column.kind;
            let refused = |error| Error::of_model(input.name, &error);
            costs.push(Cost(column.model.cost(id, kind).map_err(refused)?));
            if is_explained {
                let explanation = column.model.explain(id, kind).map_err(refused)?;
                let user_file = input.rows.as_ref().map(|(name, _)| name.as_str());
                steps.push(self.steps.add(explanation, user_file));
            }
        }
        let mut text = Vec::new();
        printer.instruction(inst.id(), &mut text);
        Ok(Instruction {
            line: inst.line(),
            text: one_line(&String::from_utf8_lossy(&text)),
            source: self.source(inst),
            lanes: lanes(inst),
            costs,
            steps,
        })
    }

    fn source(&mut self, inst: Inst) -> Option<Source> {
        // Line 0 marks code that the compiler made up.
        let location = inst
            .outermost_location()
            .filter(|location| location.line > 0)?;
        let file = self
            .source_files
            .get(location.file.as_str())
            .cloned()
            .unwrap_or_else(|| {
                let file = Arc::from(location.file);
                self.source_files.insert(Arc::clone(&file));
                file
            });
        Some(Source {
            file,
            line: location.line,
            last_line: None,
        })
    }
}

/// The control-flow graph, with blocks numbered from 0.
fn successors(function: costlit_ir::Function) -> Vec<Vec<usize>> {
    let first = function
        .blocks()
        .next()
        .map_or(0, |entry| entry.id().index());
    let numbered =
        |block: costlit_ir::Block| block.successors().map(|id| id.index() - first).collect();
    function.blocks().map(numbered).collect()
}

fn total_loops(forest: &Forest, blocks: &[Block], columns: usize) -> Vec<Loop> {
    let empty = |(&header, &parent): (&usize, &Option<usize>)| Loop {
        header,
        parent,
        source: blocks[header].source.clone(),
        lanes: None,
        totals: vec![Total::default(); columns],
    };
    let mut loops: Vec<Loop> = forest
        .headers
        .iter()
        .zip(&forest.parents)
        .map(empty)
        .collect();
    for block in blocks {
        if let Some(index) = block.innermost_loop {
            let lanes = block
                .instructions
                .iter()
                .filter_map(|each| each.lanes)
                .max();
            loops[index].absorb(&block.totals, block.source.as_ref(), lanes);
        }
    }
    for index in 0..loops.len() {
        let (done, later) = loops.split_at_mut(index + 1);
        let inner = &done[index];
        if let Some(parent) = inner.parent {
            // A scalar loop around a vector loop has no lanes of its own.
            later[parent - index - 1].absorb(&inner.totals, inner.source.as_ref(), None);
        }
    }
    loops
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

/// Those of the result, or else of the first vector operand.
fn lanes(inst: Inst) -> Option<Lanes> {
    let module = inst.module();
    let operands = (0..inst.operands().len()).map(|index| inst.operand_type(index));
    let types = std::iter::once(inst.ty())
        .chain(operands)
        .map(|ty| module.ty(ty));
    let (count, scalable) = types
        .filter(|ty| ty.is_vector())
        .find_map(|ty| ty.shape())?;
    Some(Lanes { count, scalable })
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
