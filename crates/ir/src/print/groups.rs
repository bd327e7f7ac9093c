//! The numbers of the attribute sets that globals and calls have.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::ids::AttributesId;
use crate::{Attribute, AttributeValue, Attributes, Function, GlobalId, Inst, Module};

const FEATURES: &str = "target-features";

/// The sets of a module's globals take the first numbers, and those of calls follow.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AttributeGroups {
    /// The sets of calls that a global has too.
    shared: FxHashMap<AttributesId, u32>,
    count: u32,
}

impl AttributeGroups {
    /// `from_flags` gives the quoted attributes that `opt` gives each function that has none of that
    /// name, or for `target-features` adds to its own. They make some sets equal and others differ.
    pub fn new(module: &Module, from_flags: impl FnOnce() -> Vec<(&'static str, String)>) -> Self {
        let of_calls = module.calls.iter().map(|call| call.attributes);
        let of_calls: FxHashSet<_> = of_calls.filter(|&id| id != AttributesId::EMPTY).collect();
        if of_calls.is_empty() {
            return Self::default();
        }
        let from_flags = from_flags();
        let (mut numbers, mut seen) = (FxHashMap::default(), FxHashSet::default());
        for &id in module.global_order() {
            let function = module.function(id);
            let own = function.map_or(module.global(id).attributes, |it| it.data.attributes);
            if !seen.insert((own, function.is_some())) {
                continue;
            }
            let mut set = Cow::Borrowed(module.attributes(own));
            for (name, value) in from_flags.iter().filter(|_| function.is_some()) {
                add(set.to_mut(), name, value);
            }
            if !set.is_empty() {
                let next = numbers.len() as u32;
                numbers.entry(set).or_insert(next);
            }
        }
        let number = |id| Some((id, *numbers.get(module.attributes(id))?));
        Self {
            shared: of_calls.into_iter().filter_map(number).collect(),
            count: numbers.len() as u32,
        }
    }
}

/// Quoted attributes come last in a set, sorted by name.
fn add(set: &mut Attributes, name: &'static str, value: &str) {
    let is_before =
        |it: &Attribute| !matches!(it.value, AttributeValue::String(_)) || *it.name < *name;
    let place = set.0.partition_point(is_before);
    match set.0.get_mut(place).filter(|own| own.name == name) {
        Some(Attribute {
            value: AttributeValue::String(own),
            ..
        }) if name == FEATURES => {
            let comma = if own.is_empty() { "" } else { "," };
            *own = [own, comma, value].concat().into();
        }
        Some(_) => {}
        None => {
            let (name, value) = (name.into(), AttributeValue::String(value.into()));
            set.0.insert(place, Attribute { name, value });
        }
    }
}

/// The numbers of groups, which go on anew in each function, as those of nodes do.
#[derive(Clone)]
pub(super) struct GroupSlots {
    of_globals: AttributeGroups,
    /// Those that the calls in `function` add.
    added: FxHashMap<AttributesId, u32>,
    function: Option<GlobalId>,
}

impl GroupSlots {
    pub(super) fn new(of_globals: AttributeGroups) -> Self {
        Self {
            of_globals,
            added: FxHashMap::default(),
            function: None,
        }
    }

    /// For the attributes of a call in `function`.
    pub(super) fn number(&mut self, function: Function<'_>, id: AttributesId) -> Option<u32> {
        if id == AttributesId::EMPTY {
            return None;
        }
        if self.function.replace(function.id()) != Some(function.id()) {
            self.add_calls(function);
        }
        let shared = self.of_globals.shared.get(&id);
        shared.or_else(|| self.added.get(&id)).copied()
    }

    fn add_calls(&mut self, function: Function<'_>) {
        self.added.clear();
        for call in function.instructions().filter_map(Inst::as_call) {
            let id = call.data.attributes;
            if id != AttributesId::EMPTY && !self.of_globals.shared.contains_key(&id) {
                let next = self.of_globals.count + self.added.len() as u32;
                self.added.entry(id).or_insert(next);
            }
        }
    }
}
