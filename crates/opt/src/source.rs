//! One file of IR, with the work that its reports share.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use costlit_ir::{AttributeGroups, DataLayout, Dialect, InstId, Module, ParseError, Printer};

/// IR that is parsed once for each dialect, and printed once for each way that it reads, however
/// many calls and threads report on it.
pub struct Source<'a> {
    pub(crate) name: &'a str,
    pub(crate) bytes: &'a [u8],
    modules: Memo<Dialect, Result<Parsed, ParseError>>,
}

pub(crate) struct Parsed {
    pub(crate) module: Module,
    texts: Memo<(DataLayout, AttributeGroups), Texts>,
}

/// The text of each defined function, filled in by whichever thread needs it first.
pub(crate) type Texts = Box<[OnceLock<Lines>]>;

/// Instructions as LLVM prints them, each with its newline.
#[derive(Default)]
pub(crate) struct Lines {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

/// A value that threads wait for together.
type Shared<Value> = Arc<OnceLock<Value>>;

/// A map with very few keys.
struct Memo<Key, Value>(Mutex<Vec<(Key, Shared<Value>)>>);

impl<'a> Source<'a> {
    /// `name` stands for the file in errors. Nothing is parsed until a call needs it.
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        Self {
            name,
            bytes,
            modules: Memo(Mutex::default()),
        }
    }

    /// `parse` is called unless the source has been parsed in this dialect.
    pub(crate) fn with_parsed<T>(
        &self,
        dialect: Dialect,
        parse: impl FnOnce(&'a [u8], Dialect) -> Result<Module, ParseError>,
        task: impl FnOnce(&Result<Parsed, ParseError>) -> T,
    ) -> T {
        let slot = self.modules.slot(|&known| known == dialect, || dialect);
        task(slot.get_or_init(|| {
            let module = parse(self.bytes, dialect)?;
            Ok(Parsed {
                module,
                texts: Memo(Mutex::default()),
            })
        }))
    }
}

impl Parsed {
    pub(crate) fn with_texts<T>(
        &self,
        layout: &DataLayout,
        groups: &AttributeGroups,
        task: impl FnOnce(&Texts) -> T,
    ) -> T {
        let blank = || self.module.definitions().map(|_| OnceLock::new()).collect();
        let is_wanted = |(its_layout, its_groups): &_| its_layout == layout && its_groups == groups;
        let slot = (self.texts).slot(is_wanted, || (layout.clone(), groups.clone()));
        task(slot.get_or_init(blank))
    }
}

impl Lines {
    pub(crate) fn print(ids: impl ExactSizeIterator<Item = InstId>, printer: &mut Printer) -> Self {
        let mut bytes = Vec::with_capacity(128 * ids.len());
        let print = |id| {
            printer.instruction(id, &mut bytes);
            bytes.push(b'\n');
            bytes.len()
        };
        let ends = ids.map(print).collect();
        Self { bytes, ends }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u8]> {
        let mut start = 0;
        self.ends
            .iter()
            .map(move |&end| &self.bytes[std::mem::replace(&mut start, end)..end])
    }
}

impl<Key, Value> Memo<Key, Value> {
    fn slot(&self, is_wanted: impl Fn(&Key) -> bool, key: impl FnOnce() -> Key) -> Shared<Value> {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, slot)) = slots.iter().find(|(known, _)| is_wanted(known)) {
            return Arc::clone(slot);
        }
        let slot = Shared::default();
        slots.push((key(), Arc::clone(&slot)));
        slot
    }
}
