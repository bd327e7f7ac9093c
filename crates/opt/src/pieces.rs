//! Reports on a large module on several threads, and without ever holding the whole report.

use std::mem;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use costlit_cost_model::{AllCosts, Error, FunctionModel, Model, load_common_rows};
use costlit_ir::{Function, InstId, Module, Printer};
use rayon::ThreadPool;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{Call, Output, Source};

/// How many instructions make a piece, which one thread prices and one prints. A module of one
/// piece is reported whole.
const PIECE: usize = 256;
/// How many pieces may have their text in memory at once.
const ROUND: usize = 64;
const BYTES_PER_LINE: usize = 192;

/// Instructions, with what stands before each.
struct Piece<'a> {
    ids: &'a [InstId],
    distinct: Vec<Vec<u8>>,
    choices: Vec<u16>,
}

/// The text of some pieces, each printed by the thread that takes it first.
struct Round<'a> {
    slots: Vec<(&'a Piece<'a>, OnceLock<Mutex<Vec<u8>>>)>,
    taken: AtomicUsize,
    print: &'a (dyn Fn(&Piece) -> Vec<u8> + Sync),
}

impl Round<'_> {
    fn printed(&self, index: usize) -> Option<&Mutex<Vec<u8>>> {
        let (piece, text) = self.slots.get(index)?;
        Some(text.get_or_init(|| Mutex::new((self.print)(piece))))
    }

    /// False if none was left.
    fn print_next(&self) -> bool {
        let index = self.taken.fetch_add(1, Ordering::Relaxed);
        self.printed(index).is_some()
    }

    /// In order, so that the memory of one can serve another. Rather than wait for a piece, it
    /// prints later ones.
    fn take_each(&self) -> impl Iterator<Item = Vec<u8>> {
        (self.slots.iter().enumerate()).map_while(|(index, (_, text))| {
            while text.get().is_none() && self.print_next() {}
            Some(mem::take(&mut *locked(self.printed(index)?)))
        })
    }
}

/// Takes the pieces in order. Other threads join in only once they have nothing to price, so one
/// does most of the work, with the metadata in its cache.
fn number_metadata<'i, 'p, 'm: 'p>(
    module: &'m Module,
    pieces: impl Iterator<Item = &'i [InstId]> + Send,
    printer: &(impl Fn() -> MutexGuard<'p, Printer<'m>> + Sync),
) {
    pieces.par_bridge().for_each(|ids| {
        let mut printer = printer();
        let functions = ids.iter().filter_map(|&id| function_begun_by(module, id));
        functions.for_each(|function| printer.number_ahead(function));
    });
}

fn function_begun_by(module: &Module, id: InstId) -> Option<Function<'_>> {
    let function = module.inst(id).function();
    (function.instructions().next()?.id() == id).then_some(function)
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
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
            let is_plain = module.instruction_count() > PIECE && !self.ignores_output_file;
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
        let printer = || locked(&printers[pool.current_thread_index().unwrap_or(0)]);
        // An error should not wait for numbers that nothing will print.
        let has_failed = AtomicBool::new(false);
        let price = || {
            let priced = (ids.par_chunks(PIECE)).map(|ids| self.priced(module, model, ids).ok());
            let pieces: Option<Vec<Piece>> = priced.collect();
            has_failed.store(pieces.is_none(), Ordering::Relaxed);
            pieces
        };
        let to_number = (ids.chunks(PIECE)).take_while(|_| !has_failed.load(Ordering::Relaxed));
        let (pieces, ()) = pool.join(price, || number_metadata(module, to_number, &printer));
        let pieces = pieces.filter(|_| model.take_warnings().is_empty())?;

        let print = &|piece: &Piece| self.print(module, piece, &mut printer());
        for pieces in pieces.chunks(ROUND) {
            let round = Round {
                slots: pieces.iter().map(|it| (it, OnceLock::new())).collect(),
                taken: AtomicUsize::new(0),
                print,
            };
            // The helpers print ahead, while this thread emits.
            pool.in_place_scope(|scope| {
                for _ in 1..pool.current_num_threads() {
                    scope.spawn(|_| while round.print_next() {});
                }
                (round.take_each()).for_each(|text| emit(&self.on_stream(text, Vec::new())));
            });
        }
        Some(())
    }

    fn print(&self, module: &Module, piece: &Piece, printer: &mut Printer) -> Vec<u8> {
        let mut text = Vec::with_capacity(BYTES_PER_LINE * piece.ids.len());
        for (&id, &choice) in piece.ids.iter().zip(&piece.choices) {
            if let Some(function) = function_begun_by(module, id) {
                self.style.header(&function.name(), &mut text);
            }
            text.extend_from_slice(&piece.distinct[usize::from(choice)]);
            printer.instruction(id, &mut text);
            text.push(b'\n');
        }
        text
    }

    fn priced<'a>(
        &self,
        module: &Module,
        model: &Model,
        ids: &'a [InstId],
    ) -> Result<Piece<'a>, Error> {
        let mut piece = Piece {
            ids,
            distinct: Vec::new(),
            choices: Vec::with_capacity(ids.len()),
        };
        let mut known = FxHashMap::<AllCosts, u16>::default();
        let function_of = |&id: &InstId| module.inst(id).function();
        for ids in ids.chunk_by(|left, right| function_of(left).id() == function_of(right).id()) {
            let model = model.function(function_of(&ids[0]))?;
            for &id in ids {
                let choice = known
                    .entry(self.price(&model, id)?)
                    .or_insert_with_key(|&all| {
                        self.write_costs(all, piece.distinct.push_mut(Vec::new()));
                        (piece.distinct.len() - 1) as u16
                    });
                piece.choices.push(*choice);
            }
        }
        Ok(piece)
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
