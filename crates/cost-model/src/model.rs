//! Resolves a module's target, and each function's subtarget.

use std::borrow::Cow;
use std::ptr;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use costlit_cost_tables::{Family, Tables};
use costlit_ir::{DataLayout, Function, GlobalId, Module};
use costlit_release::{Behaviour, Release};
use costlit_subtarget::{FeatureSet, Request, Subtarget, Target, Triple, Warning};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::lowering::{Features, TargetLowering};
use crate::target_machine::{SubtargetKey, TargetMachine};
use crate::targets::{self, Platform};
use crate::{Error, FunctionModel, Settings};

/// LLVM reads float options only from a function that brings a new subtarget, and keeps them for
/// the functions that follow.
const OPTIONS_OUTLIVE_FUNCTIONS: Behaviour = Behaviour::until(Release::Llvm21);

/// Parses the rows that nearly any program needs, which a first cost would otherwise wait for.
pub fn load_common_rows(release: Release, target: Option<Target>) {
    if let Some(tables) = Tables::get(release, target) {
        for family in [
            Family::Arithmetic,
            Family::Casts,
            Family::Compares,
            Family::Memory,
            Family::IntegerIntrinsics,
            Family::Shuffles,
        ] {
            tables.family(family);
        }
    }
}

/// The cost model for one module under one set of flags. Threads may share it.
pub struct Model<'m> {
    pub(crate) module: &'m Module,
    pub(crate) settings: Settings,
    pub(crate) target_machine: Arc<TargetMachine>,
    /// For the first function that was asked about. In most modules all are alike.
    usual: OnceLock<(Signature, Resolved)>,
    seen: Mutex<Seen>,
    option_sources: OnceLock<FxHashMap<GlobalId, GlobalId>>,
}

/// What the functions that have been asked about resolved to.
#[derive(Default)]
struct Seen {
    resolved: FxHashMap<Signature, Resolved>,
    warned_of: FxHashSet<SubtargetKey>,
    warnings: Vec<Warning>,
}

/// A calling convention, and the addresses of the attributes that count, which equal ones share.
type Signature = (&'static str, [usize; 2]);

#[derive(Clone)]
pub(crate) struct Resolved {
    pub(crate) subtarget: Option<Arc<Subtarget>>,
    pub(crate) lowering: Arc<TargetLowering>,
}

impl<'m> Model<'m> {
    pub fn new(module: &'m Module, settings: &Settings) -> Result<Self, Error> {
        let model = Self {
            module,
            target_machine: TargetMachine::of(module, settings)?,
            settings: settings.clone(),
            usual: OnceLock::new(),
            seen: Mutex::default(),
            option_sources: OnceLock::new(),
        };
        if let Some(catalog) = model.target_machine.catalog {
            model.seen().warnings = catalog.flag_warnings(&model.request());
        }
        Ok(model)
    }

    pub fn triple(&self) -> &Triple {
        &self.target_machine.triple
    }

    /// The data layout that costs are computed with, and that instructions are printed with.
    pub fn layout(&self) -> &DataLayout {
        &self.target_machine.layout
    }

    /// What opt warns of for the flags, and for the functions that have been asked about. Each
    /// warning is given out once.
    pub fn take_warnings(&self) -> Vec<Warning> {
        std::mem::take(&mut self.seen().warnings)
    }

    /// The model for the instructions of one function.
    pub fn function(&self, function: Function<'m>) -> Result<FunctionModel<'_>, Error> {
        let options_from = self.options_from(function);
        let addresses = [function, options_from].map(|it| ptr::from_ref(it.attributes()).addr());
        let key = (function.calling_convention(), addresses);
        let is_usual = |(known, _): &&(Signature, Resolved)| *known == key;
        let resolved = match self.usual.get().filter(is_usual) {
            Some((_, resolved)) => Cow::Borrowed(resolved),
            None => Cow::Owned(self.resolve(function, options_from, key)?),
        };
        Ok(FunctionModel::new(self, function, resolved))
    }

    fn resolve(
        &self,
        function: Function<'m>,
        options_from: Function<'m>,
        key: Signature,
    ) -> Result<Resolved, Error> {
        let mut seen = self.seen();
        if let Some(known) = seen.resolved.get(&key) {
            return Ok(known.clone());
        }
        let subtarget = self.subtarget(function, &mut seen)?;
        let lowering = self.lowering(function, options_from, subtarget.as_deref());
        let resolved = Resolved {
            subtarget,
            lowering,
        };
        if let Err((key, resolved)) = self.usual.set((key, resolved.clone())) {
            seen.resolved.insert(key, resolved);
        }
        Ok(resolved)
    }

    /// The function whose float options hold in this one.
    fn options_from(&self, function: Function<'m>) -> Function<'m> {
        if !self.settings.release.has(OPTIONS_OUTLIVE_FUNCTIONS) {
            return function;
        }
        let sources = self.option_sources.get_or_init(|| {
            let of_flags = self
                .target_machine
                .subtarget(&self.request())
                .ok()
                .flatten();
            let usual_cpu = of_flags.as_ref().map(|it| &*it.cpu.name);
            let (mut seen, mut last) = (FxHashSet::default(), function);
            let source = |it: Function<'m>| {
                let cpu = it.attr("target-cpu").or(usual_cpu);
                if seen.insert((cpu, it.attr("target-features").unwrap_or(""))) {
                    last = it;
                }
                (it.id(), last.id())
            };
            self.module.definitions().map(source).collect()
        });
        let source = sources.get(&function.id());
        source
            .and_then(|&id| self.module.function(id))
            .unwrap_or(function)
    }

    fn lowering(
        &self,
        function: Function<'m>,
        options_from: Function<'m>,
        subtarget: Option<&Subtarget>,
    ) -> Arc<TargetLowering> {
        let platform = Platform {
            triple: self.triple(),
            settings: &self.settings,
            options_from,
        };
        let mut features = Features {
            set: subtarget.map_or(FeatureSet::EMPTY, |subtarget| subtarget.features),
            names: self.target_machine.tables.facts().names(),
        };
        if let Some(subtarget) = subtarget {
            let setup = targets::setup(self.triple().target());
            (setup.derive)(platform, subtarget, function, &mut features);
        }
        self.target_machine.lowering(platform, features)
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What the flags ask for.
    fn request(&self) -> Request<'_> {
        Request {
            cpu_flag: self.settings.cpu.as_deref().unwrap_or(""),
            features_flag: self.settings.features.as_deref().unwrap_or(""),
            tune_flag: self.settings.tune_cpu.as_deref().unwrap_or(""),
            ..Request::new(self.triple())
        }
    }

    fn subtarget(
        &self,
        function: Function<'m>,
        seen: &mut Seen,
    ) -> Result<Option<Arc<Subtarget>>, Error> {
        let own = |name| {
            function
                .attr(name)
                .filter(|_| !self.settings.ignore_function_cpu)
        };
        let request = Request {
            function_cpu: own("target-cpu"),
            function_tune_cpu: own("tune-cpu"),
            function_features: own("target-features"),
            soft_float: function.attr("use-soft-float") == Some("true"),
            ..self.request()
        };
        let subtarget = self.target_machine.subtarget(&request)?;
        if let Some(subtarget) = subtarget.as_ref().filter(|it| !it.warnings.is_empty())
            && seen.warned_of.insert(SubtargetKey::of(&request))
        {
            seen.warnings.extend_from_slice(&subtarget.warnings);
        }
        Ok(subtarget)
    }
}
