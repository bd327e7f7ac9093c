//! Reports on a large module on several threads, and without ever holding the whole report.

use std::cell::LazyCell;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::{iter, mem};

use costlit_cost_model::{AllCosts, Error, FunctionModel, Model, load_common_rows};
use costlit_ir::{GlobalId, InstId, Module};
use rayon::ThreadPool;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::source::Lines;
use crate::{Call, Output, Source};

/// How many instructions make a piece, which one thread prints.
const PIECE: RangeInclusive<usize> = 256..=2048;
/// How many are priced by one thread at a time, and have their text in memory at once.
const ROUND: usize = 32 << 10;
/// About how much is emitted at a time.
const EMITTED_BYTES: usize = 64 << 10;

/// What stands before each instruction of a round.
#[derive(Default)]
struct Costs {
    distinct: Vec<Vec<u8>>,
    choices: Vec<u16>,
}

/// The text of a round, each piece printed by the thread that takes it first.
struct Pieces<'a> {
    slots: Vec<(&'a [InstId], OnceLock<Mutex<Lines>>)>,
    taken: AtomicUsize,
    print: &'a (dyn Fn(&[InstId]) -> Lines + Sync),
}

impl<'a> Pieces<'a> {
    fn new(
        module: &Module,
        mut round: &'a [InstId],
        print: &'a (dyn Fn(&[InstId]) -> Lines + Sync),
    ) -> Self {
        let pieces = iter::from_fn(|| round.split_off(..piece_length(module, round)?));
        Self {
            slots: pieces.map(|ids| (ids, OnceLock::new())).collect(),
            taken: AtomicUsize::new(0),
            print,
        }
    }

    fn printed(&self, index: usize) -> Option<&Mutex<Lines>> {
        let (ids, lines) = self.slots.get(index)?;
        Some(lines.get_or_init(|| Mutex::new((self.print)(ids))))
    }

    /// False if none was left.
    fn print_next(&self) -> bool {
        let index = self.taken.fetch_add(1, Ordering::Relaxed);
        self.printed(index).is_some()
    }

    /// In order, so that the memory of one can serve another. Rather than wait for a piece, it
    /// prints later ones.
    fn take_each(&self) -> impl Iterator<Item = Lines> {
        self.slots
            .iter()
            .enumerate()
            .map_while(|(index, (_, lines))| {
                while lines.get().is_none() && self.print_next() {}
                Some(mem::take(&mut *locked(self.printed(index)?)))
            })
    }
}

/// A piece ends with a function where it can, since each thread that prints a part of a function
/// numbers all its metadata.
fn piece_length(module: &Module, ids: &[InstId]) -> Option<usize> {
    let ids = &ids[..ids.len().min(*PIECE.end())];
    let function_of = |&id: &InstId| module.inst(id).function().id();
    let (least, more) = ids.split_at(ids.len().min(*PIECE.start()));
    let last = function_of(least.last()?);
    Some(least.len() + more.partition_point(|id| function_of(id) == last))
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A report that is on its way out.
struct Report<'a> {
    call: &'a Call,
    module: &'a Module,
    /// The last that has had its header.
    function: Option<GlobalId>,
    /// What has not been emitted yet.
    buffer: Vec<u8>,
    emit: &'a mut dyn FnMut(&Output),
}

impl Report<'_> {
    fn emit_round(&mut self, round: &[InstId], costs: &Costs, pieces: &Pieces) {
        let mut priced = round.iter().zip(&costs.choices);
        for piece in pieces.take_each() {
            for (line, (&id, &choice)) in piece.iter().zip(&mut priced) {
                if self.buffer.len() >= EMITTED_BYTES {
                    self.emit_buffer();
                }
                let (function, text) = (self.module.inst(id).function(), &mut self.buffer);
                if self.function.replace(function.id()) != Some(function.id()) {
                    self.call.style.header(&function.name(), text);
                }
                text.extend_from_slice(&costs.distinct[usize::from(choice)]);
                text.extend_from_slice(line);
            }
        }
        self.emit_buffer();
    }

    fn emit_buffer(&mut self) {
        let output = self.call.on_stream(mem::take(&mut self.buffer), Vec::new());
        (self.emit)(&output);
        self.buffer = std::cmp::max_by_key(output.stdout, output.stderr, Vec::len);
        self.buffer.clear();
    }
}

impl Call {
    /// Gives `emit` what [`Self::run`] returns, in order and in pieces that each have its status.
    pub fn run_in_pieces(&self, source: &Source, pool: &ThreadPool, emit: &mut dyn FnMut(&Output)) {
        let load_rows = |triple: &str| {
            let (release, target) = (self.release(), self.target_for(triple));
            pool.spawn(move || load_common_rows(release, target));
        };
        if let Some(triple) = self.triple_flag() {
            load_rows(triple);
        }
        let parse = |bytes, dialect| Module::parse_on_threads(bytes, dialect, pool, &load_rows);
        let outcome = source.with_parsed(self.release().into(), parse, |parsed| {
            let module = &parsed.as_ref().ok()?.module;
            let is_plain = module.instruction_count() > *PIECE.start() && !self.ignores_output_file;
            let model = is_plain.then(|| self.checked_model(module, source).ok())??;
            self.emit_pieces(module, &model, pool, emit)
        });
        if outcome.is_none() {
            emit(&self.run(source));
        }
    }

    /// `None`, and nothing emitted, if there is an error or a warning to be put in its place.
    fn emit_pieces(
        &self,
        module: &Module,
        model: &Model,
        pool: &ThreadPool,
        emit: &mut dyn FnMut(&Output),
    ) -> Option<()> {
        let shown = module.definitions().filter(|&it| self.style.shows(it));
        let instructions = shown.flat_map(|function| function.instructions());
        let ids = Vec::from_iter(instructions.map(|inst| inst.id()));
        let printers = vec![self.printer(module, model); pool.current_num_threads()];
        let printers = Vec::from_iter(printers.into_iter().map(Mutex::new));
        let print_piece = |ids: &[InstId]| {
            let printer = &printers[pool.current_thread_index().unwrap_or(0)];
            let mut printer = locked(printer);
            Lines::print(ids.iter().copied(), &mut printer)
        };
        let price = || {
            let rounds = ids
                .par_chunks(ROUND)
                .map(|ids| self.costs(module, model, ids).ok());
            let costs: Vec<Costs> = pool.install(|| rounds.collect::<Option<_>>())?;
            model.take_warnings().is_empty().then_some(costs)
        };
        let costs = LazyCell::new(price);

        let mut report = Report {
            call: self,
            module,
            function: None,
            buffer: Vec::with_capacity(2 * EMITTED_BYTES),
            emit,
        };
        for (index, round) in ids.chunks(ROUND).enumerate() {
            let pieces = Pieces::new(module, round, &print_piece);
            // The helpers print ahead, while this thread first prices and then emits.
            pool.in_place_scope(|scope| {
                for _ in 1..pool.current_num_threads() {
                    scope.spawn(|_| while pieces.print_next() {});
                }
                (costs.as_ref()).map(|costs| report.emit_round(round, &costs[index], &pieces))
            })?;
        }
        // With no instruction to show, there may still be a warning.
        costs.as_ref().map(drop)
    }

    fn costs(&self, module: &Module, model: &Model, ids: &[InstId]) -> Result<Costs, Error> {
        let (mut costs, mut known) = (Costs::default(), FxHashMap::<AllCosts, u16>::default());
        let function_of = |&id: &InstId| module.inst(id).function();
        for ids in ids.chunk_by(|left, right| function_of(left).id() == function_of(right).id()) {
            let model = model.function(function_of(&ids[0]))?;
            for &id in ids {
                let choice = known
                    .entry(self.price(&model, id)?)
                    .or_insert_with_key(|&all| {
                        self.write_costs(all, costs.distinct.push_mut(Vec::new()));
                        (costs.distinct.len() - 1) as u16
                    });
                costs.choices.push(*choice);
            }
        }
        Ok(costs)
    }

    /// Where one kind is asked for, its cost stands for all.
    #[inline]
    fn price(&self, model: &FunctionModel, id: InstId) -> Result<AllCosts, Error> {
        match self.kind {
            Some(kind) => Ok(AllCosts {
                prices: [model.cost(id, kind)?; 4],
                are_equal: true,
            }),
            None => model.all_costs(id),
        }
    }

    #[inline]
    fn write_costs(&self, costs: AllCosts, out: &mut Vec<u8>) {
        match self.kind {
            Some(_) => self.style.one_cost(costs.prices[0], out),
            None => self.style.all_costs(costs, out),
        }
    }
}
