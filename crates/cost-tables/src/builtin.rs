//! The data that is built into the binary. Each file is parsed when it is first needed.

use std::iter::once;
use std::sync::OnceLock;

use costlit_release::Release;
use costlit_subtarget::{Catalog, FeatureSet, Target};

use crate::files::FILES;
use crate::{Facts, Family, Found, Key, Place, Rows, Table, text};

/// A target's name in folders and in cost files.
pub fn target_name(target: Option<Target>) -> &'static str {
    target.map_or("none", Target::folder)
}

/// Every target, after `None` for the model with no target.
pub fn targets() -> impl Iterator<Item = Option<Target>> {
    once(None).chain(Target::all().map(Some))
}

/// Everything measured of one target on one release.
#[derive(Debug)]
pub struct Tables {
    release: Release,
    target: Option<Target>,
    /// The release's own folder, and then each that lies under it.
    folders: Vec<String>,
    facts: Facts,
    /// A table for each folder.
    families: [OnceLock<Vec<Table>>; Family::COUNT],
}

impl Tables {
    /// The tables of a target, if that release has any. `None` is the model with no target.
    pub fn get(release: Release, target: Option<Target>) -> Option<&'static Self> {
        const TARGETS: usize = Target::ALL.len() + 1;
        static LOADED: [[OnceLock<Option<Box<Tables>>>; TARGETS]; Release::ALL.len()] =
            [const { [const { OnceLock::new() }; TARGETS] }; Release::ALL.len()];
        let by_target = &LOADED[Release::ALL.iter().position(|&known| known == release)?];
        let slot = &by_target[target.map_or(0, |target| target as usize + 1)];
        slot.get_or_init(|| Self::load(release, target).map(Box::new))
            .as_deref()
    }

    /// The tables of every release and target.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        let of_release = |&release| targets().filter_map(move |target| Self::get(release, target));
        Release::ALL.iter().flat_map(of_release)
    }

    fn load(release: Release, target: Option<Target>) -> Option<Self> {
        let folder = |number: &str| format!("llvm-{number}/{}/", target_name(target));
        let own = folder(&release.number().to_string());
        facts_in(&own).next()?;
        let under = |above: &String| Some(folder(overlaid_release(above)?));
        let folders: Vec<String> = std::iter::successors(Some(own), under)
            .take(Release::ALL.len())
            .collect();
        // A release's generic facts also hold for the releases before it.
        let generic = (Release::ALL.iter().filter(|&&later| later >= release))
            .map(|later| format!("llvm-{}/generic/", later.number()));
        let layers =
            (folders.iter().cloned().chain(generic)).map(|folder| facts_in(&folder).collect());
        let catalog = target.and_then(|target| Catalog::get(release, target));
        let facts = Facts::parse(catalog, &layers.collect::<Vec<_>>())
            .unwrap_or_else(|error| broken(&error));
        Some(Self {
            release,
            target,
            folders,
            facts,
            families: Default::default(),
        })
    }

    pub fn release(&self) -> Release {
        self.release
    }

    pub fn target(&self) -> Option<Target> {
        self.target
    }

    pub fn facts(&self) -> &Facts {
        &self.facts
    }

    /// The path under `data/` of the release's own rows of a family.
    pub fn file_of(&self, family: Family) -> String {
        format!("{}{family}.rows", self.folders[0])
    }

    /// The release's own rows of a family.
    pub fn family(&self, family: Family) -> &Table {
        &self.layers(family)[0]
    }

    /// The row that a key would get if the release had none of its own.
    pub fn find_inherited(&self, key: &Key<'_>, features: &FeatureSet) -> Option<Found<'_>> {
        let inherited = &self.layers(key.op.family())[1..];
        inherited.iter().find_map(|table| table.find(key, features))
    }

    /// The row that a key would get if one row were not there.
    pub fn find_except(
        &self,
        key: &Key<'_>,
        features: &FeatureSet,
        left_out: Place,
    ) -> Option<Found<'_>> {
        let layers = self.layers(key.op.family()).iter();
        layers
            .flat_map(|table| table.find_all(key, features))
            .find(|found| found.place != left_out)
    }

    #[inline]
    fn layers(&self, family: Family) -> &[Table] {
        self.families[family as usize].get_or_init(move || self.read_layers(family))
    }

    fn read_layers(&self, family: Family) -> Vec<Table> {
        let parse = |(depth, folder): (usize, &String)| {
            let file = format!("{folder}{family}.rows");
            let text = FILES
                .iter()
                .find(|(name, _)| *name == file)
                .map_or("", |(_, text)| text);
            let parse = if depth == 0 {
                Table::parse
            } else {
                Table::parse_inherited
            };
            parse(&file, text, &self.facts).unwrap_or_else(|error| broken(&error))
        };
        self.folders.iter().enumerate().map(parse).collect()
    }
}

impl Rows for Tables {
    #[inline(always)]
    fn find(&self, key: &Key<'_>, features: &FeatureSet) -> Option<Found<'_>> {
        let layers = self.layers(key.op.family());
        layers.iter().find_map(|table| table.find(key, features))
    }
}

/// The number in a folder's `overlays` line.
fn overlaid_release(folder: &str) -> Option<&'static str> {
    let mut files = facts_in(folder).filter(|(_, text)| text.contains("overlays"));
    files.find_map(|(file, text)| {
        text::lines(file, text).find_map(|(_, words)| match words[..] {
            ["overlays", number] => Some(number),
            _ => None,
        })
    })
}

fn facts_in(folder: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let wanted = move |name: &str| name.starts_with(folder) && name.ends_with(".facts");
    FILES.iter().copied().filter(move |(name, _)| wanted(name))
}

/// A test parses every built-in file, so no input of a user's leads here.
fn broken(error: &crate::DataError) -> ! {
    panic!("a built-in data file is broken: {error}")
}
