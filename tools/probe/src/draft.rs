//! Rows that are still being fitted, as the cost model sees them.

use std::cell::Cell as Slot;
use std::sync::{LazyLock, Mutex, PoisonError};

use costlit_cost_tables::{Cell, CostKind, Family, Found, Key, Place, Rows, Scope, Table, Tables};
use costlit_subtarget::FeatureSet;
use rustc_hash::{FxHashMap, FxHashSet};

/// The rows of every family, as they now stand on disk.
pub(crate) struct Settled {
    pub(crate) own: Vec<Table>,
    /// For the rows of the releases that this one overlays.
    pub(crate) builtin: &'static Tables,
}

impl Settled {
    /// The cells that a key has unless this release gives it a row.
    pub(crate) fn inherited(&self, key: &Key<'_>, features: &FeatureSet) -> [Cell; 4] {
        let found = self.builtin.find_inherited(key, features);
        found.map_or([Cell::Pass; 4], |found| *found.cells)
    }
}

impl Rows for Settled {
    fn find(&self, key: &Key<'_>, features: &FeatureSet) -> Option<Found<'_>> {
        let own = self.own[key.op.family() as usize].find(key, features);
        own.or_else(|| self.builtin.find_inherited(key, features))
    }
}

/// The first key of each scope that pricing a question looks up: the rows that it is about.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reached {
    pub(crate) legal: Option<Key<'static>>,
    pub(crate) exact: Option<Key<'static>>,
}

/// One family's cells on one subtarget, over the settled rows of the other families.
pub(crate) struct Draft<'a> {
    family: Family,
    settled: &'a Settled,
    features: FeatureSet,
    cells: FxHashMap<Key<'static>, [Cell; 4]>,
    reached: Slot<Option<Reached>>,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(family: Family, settled: &'a Settled, features: FeatureSet) -> Self {
        Self {
            family,
            settled,
            features,
            cells: FxHashMap::default(),
            reached: Slot::new(None),
        }
    }

    pub(crate) fn set(&mut self, key: Key<'static>, kind: CostKind, cell: Cell) {
        let inherited = || self.settled.inherited(&key, &self.features);
        self.cells.entry(key).or_insert_with(inherited)[kind as usize] = cell;
    }

    pub(crate) fn inherited(&self, key: &Key<'_>, kind: CostKind) -> Cell {
        self.settled.inherited(key, &self.features)[kind as usize]
    }

    /// The keys that `price` looks up first.
    pub(crate) fn watch(&self, price: impl FnOnce()) -> Reached {
        self.reached.set(Some(Reached::default()));
        price();
        self.reached.take().unwrap_or_default()
    }

    fn note(&self, key: &Key<'_>) {
        let Some(mut reached) = self.reached.get() else {
            return;
        };
        let slot = match key.scope {
            Scope::Legal => &mut reached.legal,
            Scope::Exact => &mut reached.exact,
        };
        slot.get_or_insert_with(|| Key {
            class: intern(key.class),
            ..*key
        });
        self.reached.set(Some(reached));
    }
}

impl Rows for Draft<'_> {
    fn find(&self, key: &Key<'_>, features: &FeatureSet) -> Option<Found<'_>> {
        if key.op.family() != self.family {
            return self.settled.find(key, features);
        }
        self.note(key);
        let key = Key {
            class: intern(key.class),
            ..*key
        };
        let Some(cells) = self.cells.get(&key) else {
            return self.settled.builtin.find_inherited(&key, features);
        };
        Some(Found {
            when: None,
            cells,
            place: Place { file: "", line: 0 },
        })
    }
}

/// There are a few dozen classes, and they are needed until the program ends.
fn intern(class: &str) -> &'static str {
    static CLASSES: LazyLock<Mutex<FxHashSet<&'static str>>> = LazyLock::new(Mutex::default);
    if class.is_empty() {
        return "";
    }
    let mut classes = CLASSES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = classes.get(class) {
        return known;
    }
    let new: &'static str = class.to_owned().leak();
    classes.insert(new);
    new
}
