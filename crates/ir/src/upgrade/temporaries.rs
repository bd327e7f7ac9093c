//! The names that LLVM gives to some instructions of an upgrade, such as `%extract1`.

use std::cmp::Reverse;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::build::Builder;
use crate::model::ids::LocalName;
use crate::{Function, InstId, Value};

/// LLVM upgrades one old intrinsic after another: the calls below its declaration from the last one
/// back, then those above it. A name that is taken gets the function's next number, so the names can
/// be given only at the end.
#[derive(Default)]
pub(super) struct Temporaries {
    /// Where each old intrinsic is declared.
    declarations: FxHashMap<Vec<u8>, usize>,
    call: Call,
    pending: Vec<(Call, InstId, &'static str)>,
}

/// A call that is upgraded.
#[derive(Clone, Default)]
struct Call {
    callee: Rc<[u8]>,
    offset: usize,
}

impl Temporaries {
    pub(super) fn declare(&mut self, name: &[u8], offset: usize) {
        self.declarations.insert(name.to_vec(), offset);
    }

    pub(super) fn begin_call(&mut self, callee: &[u8], offset: usize) {
        if *self.call.callee != *callee {
            self.call.callee = callee.into();
        }
        self.call.offset = offset;
    }
}

impl Builder {
    pub(super) fn name_temporary(&mut self, value: Value, stem: &'static str) {
        if let Value::Inst(id) = value {
            // Any text keeps it from taking a number.
            self.module.instructions[id.index()].name = LocalName::Text(Default::default());
            let Temporaries { call, pending, .. } = &mut self.upgrades.temporaries;
            pending.push((call.clone(), id, stem));
        }
    }

    pub(super) fn name_temporaries(&mut self) {
        let Temporaries {
            declarations,
            mut pending,
            ..
        } = std::mem::take(&mut self.upgrades.temporaries);
        pending.sort_by_key(|(call, ..)| {
            let declaration = declarations.get(&*call.callee).copied().unwrap_or(0);
            (
                declaration,
                Reverse(call.offset.max(declaration)),
                call.offset,
            )
        });
        let mut functions = FxHashMap::default();
        for (_, id, stem) in pending {
            let function = self.module.inst(id).function();
            let (taken, counter) = functions
                .entry(function.id())
                .or_insert_with(|| (names_in(function), 0));
            let mut name = stem.to_owned();
            while !taken.insert(name.clone()) {
                *counter += 1;
                name = format!("{stem}{counter}");
            }
            self.module.instructions[id.index()].name =
                LocalName::Text(self.pool_text(|pool| pool.extend_from_slice(name.as_bytes())));
        }
    }
}

fn names_in(function: Function<'_>) -> FxHashSet<String> {
    let module = function.module();
    let arguments = function
        .arguments()
        .map(|argument| module.local_name(module.arguments[argument.index()].name));
    let names = arguments
        .chain(function.blocks().map(|block| block.name()))
        .chain(function.instructions().map(|inst| inst.name()));
    names.map(Into::into).collect()
}
