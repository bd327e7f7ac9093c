//! What models with the same triple, layout and flags have in common.
//!
//! The tests of a suite ask for the same few subtargets again and again. So these are set up once
//! for the process, and what a subtarget remembers serves every module.

use std::sync::Arc;

use costlit_cost_tables::Tables;
use costlit_ir::{DataLayout, Module};
use costlit_release::{Behaviour, Release};
use costlit_subtarget::{Catalog, FeatureSet, Request, Subtarget, Target, Triple};

use crate::lowering::{Features, TargetLowering};
use crate::memo::Cache;
use crate::targets::{self, Platform};
use crate::{Error, Flags, IntrinsicStrategy, Settings};

/// A module with no data layout gets the default one, and not its triple's.
const IGNORES_TRIPLE_LAYOUT: Behaviour = Behaviour::between(Release::Llvm12, Release::Llvm14);
/// With no `opt` to ask, a triple's layout is taken to be the newest release's.
const BORROWS_NEWEST_LAYOUTS: Behaviour = Behaviour::until(Release::Llvm4);

pub(crate) struct TargetMachine {
    pub(crate) triple: Triple,
    pub(crate) layout: DataLayout,
    pub(crate) tables: &'static Tables,
    pub(crate) catalog: Option<&'static Catalog>,
    subtargets: Cache<SubtargetKey, Result<Arc<Subtarget>, costlit_subtarget::Error>>,
    lowerings: Cache<FeatureSet, Arc<TargetLowering>>,
}

/// All that a cost can depend on, apart from the subtarget and the instruction's own function.
#[derive(PartialEq, Eq, Hash)]
struct TargetOptions {
    release: Release,
    triple: String,
    /// A flag's triple is normalized, and a module's is not.
    is_from_flag: bool,
    layout: Option<String>,
    strategy: IntrinsicStrategy,
    flags: Flags,
}

/// A [`Request`] without its triple, that borrows nothing.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct SubtargetKey {
    flags: [String; 3],
    attributes: [Option<String>; 3],
    soft_float: bool,
}

impl SubtargetKey {
    pub(crate) fn of(request: &Request) -> Self {
        let attributes = [
            request.function_cpu,
            request.function_tune_cpu,
            request.function_features,
        ];
        Self {
            flags: [request.cpu_flag, request.tune_flag, request.features_flag].map(str::to_owned),
            attributes: attributes.map(|text| text.map(str::to_owned)),
            soft_float: request.soft_float,
        }
    }
}

impl TargetMachine {
    pub(crate) fn of(module: &Module, settings: &Settings) -> Result<Arc<Self>, Error> {
        static KNOWN: Cache<TargetOptions, Result<Arc<TargetMachine>, Error>> = Cache::new();
        let own_layout = module.data_layout().filter(|layout| !layout.is_empty());
        let triple_flag = settings.triple.as_deref().filter(|it| !it.is_empty());
        let options = TargetOptions {
            release: settings.release,
            triple: triple_flag.or(module.triple()).unwrap_or("").to_owned(),
            is_from_flag: triple_flag.is_some(),
            layout: (settings.data_layout.as_deref().or(own_layout)).map(str::to_owned),
            strategy: settings.intrinsic_strategy,
            flags: settings.flags.clone(),
        };
        let afresh = |options: &TargetOptions| Self::new(options).map(Arc::new);
        match settings.user_rows {
            Some(_) => afresh(&options),
            None => KNOWN.get_or(options, afresh),
        }
    }

    fn new(options: &TargetOptions) -> Result<Self, Error> {
        let release = options.release;
        let triple = match options.is_from_flag {
            true => Triple::parse(&options.triple)?,
            false => Triple::parse_verbatim(&options.triple)?,
        };
        let target = triple.target();
        let tables = Tables::get(release, target).ok_or_else(|| Error::Target {
            target: target_label(target),
            release,
        })?;
        let abi = options.flags.get("target-abi").unwrap_or("");
        let of_triple = || layout_of(&triple, release, abi);
        let layout = DataLayout::parse(
            &options
                .layout
                .clone()
                .or_else(of_triple)
                .unwrap_or_default(),
        )
        .map_err(|error| Error::Layout(error.to_string()))?;
        Ok(Self {
            triple,
            layout,
            tables,
            catalog: target.and_then(|target| Catalog::get(release, target)),
            subtargets: Cache::new(),
            lowerings: Cache::new(),
        })
    }

    /// `None` for IR with no target.
    pub(crate) fn subtarget(&self, request: &Request) -> Result<Option<Arc<Subtarget>>, Error> {
        let Some(catalog) = self.catalog else {
            return Ok(None);
        };
        let afresh = |_: &SubtargetKey| catalog.resolve(request).map(Arc::new);
        Ok(Some(
            self.subtargets.get_or(SubtargetKey::of(request), afresh)?,
        ))
    }

    pub(crate) fn lowering(&self, platform: Platform, features: Features) -> Arc<TargetLowering> {
        self.lowerings.get_or(features.set, |&set| {
            let setup = targets::setup(self.triple.target());
            let rules = (setup.rules)(platform, &features);
            Arc::new(TargetLowering::new(
                set,
                self.tables,
                rules,
                platform.settings.release,
            ))
        })
    }
}

/// The data layout that a module gets if it states none, unless that is the default layout.
pub fn layout_of(triple: &Triple, release: Release, abi: &str) -> Option<String> {
    let measured = match release.has(BORROWS_NEWEST_LAYOUTS) {
        true => Release::default(),
        false => Some(release).filter(|it| !it.has(IGNORES_TRIPLE_LAYOUT))?,
    };
    Catalog::get(measured, triple.target()?)?.data_layout_for_abi(triple, abi)
}

/// The instructions that are modelled on a target: all of them if the list is empty, and none if
/// there is no list.
pub fn coverage(release: Release, target: Option<Target>) -> Option<&'static [&'static str]> {
    Some(Tables::get(release, target)?.facts().coverage())
}

pub(crate) fn target_label(target: Option<Target>) -> String {
    target.map_or_else(
        || "IR with no target".to_owned(),
        |target| target.to_string(),
    )
}
