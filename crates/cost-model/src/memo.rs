//! Remembers answers for as long as one model lives.

use std::hash::{BuildHasher, Hash};
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;

const SLOTS: usize = 256;
/// How many slots a key may try. One that finds them all taken is answered afresh each time.
const PROBES: usize = 4;

/// A small table that threads read without a lock. It never grows, and never forgets.
pub(crate) struct Memo<Key, Value>(Box<[OnceLock<(Key, Value)>]>);

impl<Key: Copy + Eq + Hash, Value: Copy> Memo<Key, Value> {
    pub(crate) fn new() -> Self {
        Self((0..SLOTS + PROBES).map(|_| OnceLock::new()).collect())
    }

    #[inline]
    pub(crate) fn get(&self, key: Key) -> Option<Value> {
        let mut entries = self.slots(key).iter().map_while(OnceLock::get);
        entries.find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    pub(crate) fn insert(&self, key: Key, value: Value) {
        if let Some(free) = self.slots(key).iter().find(|slot| slot.get().is_none()) {
            // If another thread has just taken the slot, the key is inserted next time.
            let _ = free.set((key, value));
        }
    }

    #[inline]
    fn slots(&self, key: Key) -> &[OnceLock<(Key, Value)>] {
        let first = FxBuildHasher.hash_one(key) as usize % SLOTS;
        &self.0[first..first + PROBES]
    }
}

#[cfg(test)]
mod tests {
    use costlit_ir::Module;

    use super::*;
    use crate::{CostKind, Model, Settings};

    #[test]
    fn a_full_memo_gives_each_key_its_own_value_or_none() {
        let memo = Memo::new();
        let keys = 0..10 * SLOTS;
        keys.clone().for_each(|key| memo.insert(key, !key));
        assert!(keys.clone().filter_map(|key| memo.get(key)).count() >= SLOTS / 2);
        for key in keys {
            assert!(memo.get(key).is_none_or(|value| value == !key));
        }
    }

    /// Instructions that most targets take lane by lane, on more types than a memo holds.
    fn scalarized_instructions() -> String {
        let mut ir = String::from("define void @f() {\n");
        for lanes in 1..=40 {
            for (op, elements) in [
                ("urem", ["i8", "i16", "i32", "i64", "i128"]),
                ("frem", ["half", "bfloat", "float", "double", "fp128"]),
            ] {
                for element in elements {
                    let ty = format!("<{lanes} x {element}>");
                    ir += &format!("%{element}.{lanes} = freeze {ty} poison\n");
                    ir += &format!("{op} {ty} %{element}.{lanes}, %{element}.{lanes}\n");
                }
            }
        }
        ir + "ret void\n}\n"
    }

    #[test]
    fn remembered_costs_are_those_of_a_model_that_has_answered_nothing() {
        let mut settings = Settings::default();
        let ir = scalarized_instructions();
        let module = Module::parse(ir.as_bytes(), settings.release.dialect()).unwrap();
        let function = module.definitions().next().unwrap();
        for (triple, cpu) in [
            ("x86_64", "x86-64"),
            ("x86_64", "x86-64-v2"),
            ("x86_64", "x86-64-v3"),
            ("x86_64", "knl"),
            ("aarch64", "neoverse-v1"),
            ("armv7-linux-gnueabihf", "cortex-a15"),
            ("amdgcn", "gfx90a"),
        ] {
            settings.triple = Some(triple.to_owned());
            settings.cpu = Some(cpu.to_owned());
            let model = Model::new(&module, &settings).unwrap();
            let used = model.function(function).unwrap();
            for instruction in function.instructions() {
                let fresh = Model::new(&module, &settings).unwrap();
                let fresh = fresh.function(function).unwrap();
                for kind in CostKind::ALL {
                    let plain = fresh.explain(instruction.id(), kind).unwrap().price;
                    assert_eq!(used.cost(instruction.id(), kind).unwrap(), plain);
                }
            }
        }
    }
}
