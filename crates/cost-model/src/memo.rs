//! Remembers answers, for threads that share them.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

/// The size of a [`Memo`]'s last table. Each is four times the one before.
const MOST_SLOTS: usize = 2048;
/// How many slots a key may try.
const PROBES: usize = 4;

/// Small answers that threads read without a lock. Once it is full, it takes no more.
pub(crate) struct Memo<Key, Value> {
    slots: Box<[OnceLock<(Key, Value)>]>,
    /// It starts with these answers, and takes the new ones.
    larger: OnceLock<Box<Self>>,
}

impl<Key: Copy + Eq + Hash, Value: Copy> Memo<Key, Value> {
    /// `count` is a power of two.
    pub(crate) fn with_slots(count: usize) -> Self {
        Self {
            slots: (0..count + PROBES).map(|_| OnceLock::new()).collect(),
            larger: OnceLock::new(),
        }
    }

    #[inline]
    pub(crate) fn get(&self, key: Key) -> Option<&Value> {
        let mut entries = self.largest().probes(key).iter().map_while(OnceLock::get);
        entries.find_map(|(known, value)| (*known == key).then_some(value))
    }

    #[inline]
    pub(crate) fn get_or(&self, key: Key, answer: impl FnOnce() -> Value) -> Value {
        match self.get(key) {
            Some(&known) => known,
            None => self.learn(key, answer),
        }
    }

    #[cold]
    #[inline(never)]
    fn learn(&self, key: Key, answer: impl FnOnce() -> Value) -> Value {
        let value = answer();
        self.insert(key, value);
        value
    }

    #[cold]
    pub(crate) fn insert(&self, key: Key, value: Value) {
        let table = self.largest();
        if !table.place((key, value)) && table.size() < MOST_SLOTS {
            table
                .larger
                .get_or_init(|| table.grown())
                .place((key, value));
        }
    }

    /// Tells whether there was room. An answer that loses a race for its slot is learned again.
    fn place(&self, entry: (Key, Value)) -> bool {
        let free = self.probes(entry.0).iter().find(|it| it.get().is_none());
        free.map(|slot| slot.set(entry)).is_some()
    }

    fn grown(&self) -> Box<Self> {
        let larger = Self::with_slots(self.size() * 4);
        for &entry in self.slots.iter().filter_map(OnceLock::get) {
            larger.place(entry);
        }
        Box::new(larger)
    }

    #[inline]
    fn largest(&self) -> &Self {
        let mut table = self;
        while let Some(larger) = table.larger.get() {
            table = larger;
        }
        table
    }

    fn size(&self) -> usize {
        self.slots.len() - PROBES
    }

    #[inline]
    fn probes(&self, key: Key) -> &[OnceLock<(Key, Value)>] {
        let first = FxBuildHasher.hash_one(key) as usize & (self.size() - 1);
        &self.slots[first..][..PROBES]
    }
}

/// Answers that are slow to make and cheap to clone. Once it is full, it starts afresh.
pub(crate) struct Cache<Key, Value>(Mutex<FxHashMap<Key, Value>>);

impl<Key: Eq + Hash, Value: Clone> Cache<Key, Value> {
    const CAPACITY: usize = 256;

    pub(crate) const fn new() -> Self {
        Self(Mutex::new(FxHashMap::with_hasher(FxBuildHasher)))
    }

    pub(crate) fn get_or(&self, key: Key, answer: impl FnOnce(&Key) -> Value) -> Value {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = lock().get(&key) {
            return known.clone();
        }
        let value = answer(&key);
        let mut known = lock();
        if known.len() >= Self::CAPACITY {
            known.clear();
        }
        known.entry(key).or_insert(value).clone()
    }
}

#[cfg(test)]
mod tests {
    use costlit_ir::Module;

    use super::*;
    use crate::{CostKind, Model, Settings};

    #[test]
    fn a_full_memo_gives_each_key_its_own_value_or_none() {
        let memo = Memo::with_slots(32);
        let keys = 0..10 * MOST_SLOTS;
        keys.clone().for_each(|key| memo.insert(key, !key));
        assert!(keys.clone().filter_map(|key| memo.get(key)).count() >= MOST_SLOTS);
        for key in keys {
            assert!(memo.get(key).is_none_or(|&value| value == !key));
        }
    }

    /// Instructions that most targets take lane by lane, on enough types to make a memo grow.
    fn instructions_in_steps() -> String {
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
        // These go register by register, with steps that repeat.
        for stride in [2, 3, 5, 33] {
            let lanes = Vec::from_iter((0..64).map(|lane| format!("i32 {}", lane * stride % 128)));
            let sources = "<64 x i64> poison, <64 x i64> poison";
            ir += &format!(
                "shufflevector {sources}, <64 x i32> <{}>\n",
                lanes.join(", ")
            );
        }
        // These repeat each lane, spread one, take a part and replace a part.
        for ty in ["<16 x i1>", "<16 x i16>", "<16 x i32>", "<16 x i128>"] {
            let masks: [Vec<u32>; 4] = [
                (0..48).map(|lane| lane / 3).collect(),
                vec![0; 16],
                (3..7).collect(),
                (0..4).chain(16..20).chain(8..16).collect(),
            ];
            ir += &format!("%\"{ty}\" = freeze {ty} poison\n");
            for mask in masks {
                let length = mask.len();
                let lanes = Vec::from_iter(mask.iter().map(|lane| format!("i32 {lane}")));
                let (lanes, vector) = (lanes.join(", "), format!("{ty} %\"{ty}\""));
                ir += &format!("shufflevector {vector}, {vector}, <{length} x i32> <{lanes}>\n");
            }
        }
        ir + "ret void\n}\n"
    }

    #[test]
    fn remembered_costs_are_those_of_an_explanation() {
        let mut settings = Settings::default();
        let ir = instructions_in_steps();
        let module = Module::parse(ir.as_bytes(), settings.release).unwrap();
        let function = module.definitions().next().unwrap();
        for (triple, cpu) in [
            ("x86_64", "x86-64"),
            ("x86_64", "x86-64-v2"),
            ("x86_64", "x86-64-v3"),
            ("x86_64", "knl"),
            ("aarch64", "neoverse-v1"),
            ("armv7-linux-gnueabihf", "cortex-a15"),
            ("amdgcn", "gfx90a"),
            ("riscv64", "sifive-p670"),
            ("powerpc64le", "pwr9"),
            ("wasm32", "bleeding-edge"),
        ] {
            settings.triple = Some(triple.to_owned());
            settings.cpu = Some(cpu.to_owned());
            let model = Model::new(&module, &settings).unwrap();
            let costs = model.function(function).unwrap();
            for id in function.instructions().map(|inst| inst.id()) {
                let plain = CostKind::ALL.map(|kind| costs.explain(id, kind).unwrap().price);
                assert_eq!(costs.costs(id).unwrap(), plain);
            }
        }
    }
}
