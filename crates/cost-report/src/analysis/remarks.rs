//! Finds the loop that each remark of the vectorizer is about.

use std::collections::{BTreeMap, BTreeSet};

use costlit_ir::{DebugLocation, Inst};
use rustc_hash::FxHashMap;

use crate::remarks::{Remark, RemarkKind, Remarks};
use crate::report::{Function, file_name};

/// A file without its folders, as two runs of a compiler may spell them apart, a line and a column.
type Place = (String, u32, u32);

pub(super) struct RemarkIndex<'a> {
    by_symbol: FxHashMap<&'a str, Vec<&'a Remark>>,
    /// Those that name no function.
    by_place: FxHashMap<Place, Vec<&'a Remark>>,
    pub(super) is_used: bool,
}

/// The source loops at each place. The vectorizer only speaks of innermost loops.
#[derive(Default)]
struct Places {
    /// Where LLVM may say that a loop starts.
    starts: BTreeMap<Place, BTreeSet<usize>>,
    bodies: BTreeMap<Place, BTreeSet<usize>>,
    all: BTreeSet<usize>,
}

impl<'a> RemarkIndex<'a> {
    pub(super) fn new(remarks: Option<&'a Remarks>) -> Self {
        let mut index = Self {
            by_symbol: FxHashMap::default(),
            by_place: FxHashMap::default(),
            is_used: false,
        };
        for remark in remarks.iter().flat_map(|remarks| &remarks.0) {
            match (&remark.symbol, place_of(remark)) {
                (Some(symbol), _) => index.by_symbol.entry(symbol).or_default().push(remark),
                (None, Some(place)) => index.by_place.entry(place).or_default().push(remark),
                (None, None) => {}
            }
        }
        index
    }

    pub(super) fn attach(&mut self, ir: costlit_ir::Function, function: &mut Function) {
        let named = self.by_symbol.get(&*function.symbol);
        if named.is_none() && self.by_place.is_empty() {
            return;
        }
        let places = Places::new(ir, function);
        let known: BTreeSet<_> = places.starts.keys().chain(places.bodies.keys()).collect();
        let unnamed = known
            .into_iter()
            .filter_map(|place| self.by_place.get(place));
        for &remark in named.into_iter().chain(unnamed).flatten() {
            let mut loops = places.loops_of(remark);
            // Code that is inlined, such as an iterator's, gives many loops one place.
            if loops.len() > 1 || remark.symbol.is_none() {
                let is_vector = |index: usize| function.loops[index].shape.width.is_some();
                let says_vectorized =
                    remark.kind == RemarkKind::Passed && remark.text.starts_with("vectorized");
                loops.retain(|&index| is_vector(index) == says_vectorized);
            }
            if loops.is_empty() && remark.symbol.is_some() {
                add(&mut function.remarks, remark);
            }
            self.is_used |= !loops.is_empty() || remark.symbol.is_some();
            for index in loops {
                add(&mut function.loops[index].remarks, remark);
            }
        }
    }
}

fn add(remarks: &mut Vec<Remark>, remark: &Remark) {
    if !remarks.contains(remark) {
        remarks.push(remark.clone());
    }
}

fn place_of(remark: &Remark) -> Option<Place> {
    let source = remark.source.as_ref()?;
    Some((
        file_name(&source.file).to_owned(),
        source.line,
        remark.column,
    ))
}

impl Places {
    fn new(ir: costlit_ir::Function, function: &Function) -> Self {
        let place = |at: DebugLocation| (file_name(&at.file).to_owned(), at.line, at.column);
        let outer: BTreeSet<_> = function
            .loops
            .iter()
            .filter_map(|each| each.parent)
            .collect();
        let mut places = Self::default();
        for (number, (block, ir)) in function.blocks.iter().zip(ir.blocks()).enumerate() {
            let Some(index) = block.innermost_loop.filter(|index| !outer.contains(index)) else {
                continue;
            };
            let main = function.loops[index].shape.main;
            places.all.insert(main);
            for location in ir.instructions().filter_map(Inst::debug_location) {
                places
                    .bodies
                    .entry(place(location))
                    .or_default()
                    .insert(main);
            }
            if function.loops[index].header != number {
                continue;
            }
            let module = ir.function().module();
            let around = ir.predecessors().map(|id| module.block(id)).chain([ir]);
            for branch in around.filter_map(|block| block.instructions().next_back()) {
                let properties = branch.attachment("llvm.loop").into_iter();
                let own = properties
                    .flat_map(|node| node.operands())
                    .filter_map(|it| it.location());
                for location in own.take(1).chain(branch.debug_location()) {
                    places
                        .starts
                        .entry(place(location))
                        .or_default()
                        .insert(main);
                }
            }
        }
        places
    }

    fn loops_of(&self, remark: &Remark) -> BTreeSet<usize> {
        let place = place_of(remark).filter(|_| !self.bodies.is_empty());
        let Some(place) = place else {
            // With no debug info, only a function's single loop is certain.
            return self
                .all
                .iter()
                .copied()
                .filter(|_| self.all.len() == 1)
                .collect();
        };
        let exact = self.starts.get(&place).or(self.bodies.get(&place));
        exact.cloned().unwrap_or_else(|| {
            let (file, line, _) = place;
            let on_line = self
                .bodies
                .range((file.clone(), line, 0)..=(file, line, u32::MAX));
            on_line.flat_map(|(_, loops)| loops).copied().collect()
        })
    }
}
