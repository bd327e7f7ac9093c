//! The data that is built into the binary. Each file is parsed when it is first needed.

use std::sync::OnceLock;

use costlit_subtarget::{Catalog, FeatureSet, Target};

use crate::{Facts, Family, Found, Key, Rows, Table};

/// Each file's path under `data/`, and its text.
static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

const RELEASES: [u32; 3] = [12, 14, 22];
const TARGETS: [Option<Target>; 5] = [
    None,
    Some(Target::X86),
    Some(Target::AArch64),
    Some(Target::Arm),
    Some(Target::AmdGpu),
];

/// A target's name in folders and in cost files.
pub fn target_name(target: Option<Target>) -> &'static str {
    target.map_or("none", Target::folder)
}

/// Everything measured of one target on one release.
#[derive(Debug)]
pub struct Tables {
    folder: String,
    facts: Facts,
    families: [OnceLock<Table>; Family::COUNT],
}

impl Tables {
    /// The tables of a target, if that release has any. `None` is the model with no target.
    pub fn get(release: u32, target: Option<Target>) -> Option<&'static Self> {
        static LOADED: [[OnceLock<Option<Tables>>; TARGETS.len()]; RELEASES.len()] =
            [const { [const { OnceLock::new() }; TARGETS.len()] }; RELEASES.len()];
        let by_target = &LOADED[RELEASES.iter().position(|&known| known == release)?];
        let slot = &by_target[TARGETS.iter().position(|&known| known == target)?];
        slot.get_or_init(|| Self::load(release, target)).as_ref()
    }

    pub(crate) fn targets() -> impl Iterator<Item = (Option<Target>, &'static str)> {
        TARGETS
            .into_iter()
            .map(|target| (target, target_name(target)))
    }

    /// The tables of every release and target.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        let of_release = |release| Self::targets().filter_map(move |(t, _)| Self::get(release, t));
        RELEASES.into_iter().flat_map(of_release)
    }

    fn load(release: u32, target: Option<Target>) -> Option<Self> {
        let folder = format!("llvm-{release}/{}/", target_name(target));
        let mut files = facts_in(&folder).collect::<Vec<_>>();
        if files.is_empty() {
            return None;
        }
        files.extend(facts_in("generic/"));
        let catalog = target.and_then(|target| Catalog::get(release, target));
        let facts = Facts::parse(catalog, &files).unwrap_or_else(|error| broken(&error));
        Some(Self {
            folder,
            facts,
            families: Default::default(),
        })
    }

    pub fn facts(&self) -> &Facts {
        &self.facts
    }

    /// The path under `data/` of a family's rows.
    pub fn file_of(&self, family: Family) -> String {
        format!("{}{family}.rows", self.folder)
    }

    /// The text of a family's rows.
    pub fn text_of(&self, family: Family) -> &'static str {
        let file = self.file_of(family);
        FILES
            .iter()
            .find(|(name, _)| *name == file)
            .map_or("", |(_, text)| text)
    }

    pub fn family(&self, family: Family) -> &Table {
        self.families[family as usize].get_or_init(|| {
            Table::parse(&self.file_of(family), self.text_of(family), &self.facts)
                .unwrap_or_else(|error| broken(&error))
        })
    }
}

impl Rows for Tables {
    fn find(&self, key: &Key<'_>, features: &FeatureSet) -> Option<Found<'_>> {
        self.family(key.op.family()).find(key, features)
    }
}

fn facts_in(folder: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let wanted = move |name: &str| name.starts_with(folder) && name.ends_with(".facts");
    FILES.iter().copied().filter(move |(name, _)| wanted(name))
}

/// A test parses every built-in file, so no input of a user's leads here.
fn broken(error: &crate::DataError) -> ! {
    panic!("a built-in data file is broken: {error}")
}
