//! Resolves a module's target, and each function's subtarget.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use costlit_ir::{DataLayout, Function, Module};
use costlit_subtarget::{FeatureSet, Request, Subtarget, Triple, Warning};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ground::{Ground, Wish};
use crate::machine::{Features, Machine};
use crate::targets::{self, Platform};
use crate::{Error, FunctionModel, Settings};

/// The cost model for one module under one set of flags. Threads may share it.
pub struct Model<'m> {
    pub(crate) module: &'m Module,
    pub(crate) settings: Settings,
    pub(crate) ground: Arc<Ground>,
    seen: Mutex<Seen>,
}

/// What the functions that have been asked about resolved to.
#[derive(Default)]
struct Seen {
    /// By calling convention and the address of the attributes, which equal ones share.
    resolved: FxHashMap<(&'static str, usize), Resolved>,
    warned_of: FxHashSet<Wish>,
    warnings: Vec<Warning>,
}

type Resolved = (Option<Arc<Subtarget>>, Arc<Machine>);

impl<'m> Model<'m> {
    pub fn new(module: &'m Module, settings: &Settings) -> Result<Self, Error> {
        let model = Self {
            module,
            ground: Ground::of(module, settings)?,
            settings: settings.clone(),
            seen: Mutex::default(),
        };
        if let Some(catalog) = model.ground.catalog {
            model.seen().warnings = catalog.flag_warnings(&model.request());
        }
        Ok(model)
    }

    pub fn triple(&self) -> &Triple {
        &self.ground.triple
    }

    /// The data layout that costs are computed with, and that instructions are printed with.
    pub fn layout(&self) -> &DataLayout {
        &self.ground.layout
    }

    /// What opt warns of for the flags, and for the functions that have been asked about. Each
    /// warning is given out once.
    pub fn take_warnings(&self) -> Vec<Warning> {
        std::mem::take(&mut self.seen().warnings)
    }

    /// The model for the instructions of one function.
    pub fn function(&self, function: Function<'m>) -> Result<FunctionModel<'_>, Error> {
        let attributes = std::ptr::from_ref(function.attributes()).addr();
        let key = (function.calling_convention(), attributes);
        // With lax float modes, the functions that come before have a say too.
        let is_shared = !self.settings.release.profile().lax_float_modes;
        let mut seen = self.seen();
        let (subtarget, machine) = match seen.resolved.get(&key).filter(|_| is_shared) {
            Some(known) => known.clone(),
            None => {
                let subtarget = self.subtarget(function, &mut seen)?;
                let machine = self.machine(function, subtarget.as_deref());
                seen.resolved
                    .insert(key, (subtarget.clone(), machine.clone()));
                (subtarget, machine)
            }
        };
        Ok(FunctionModel::new(self, function, subtarget, machine))
    }

    fn machine(&self, function: Function<'m>, subtarget: Option<&Subtarget>) -> Arc<Machine> {
        let platform = Platform {
            triple: self.triple(),
            settings: &self.settings,
            profile: self.settings.release.profile(),
        };
        let mut features = Features {
            set: subtarget.map_or(FeatureSet::EMPTY, |subtarget| subtarget.features),
            names: self.ground.tables.facts().names(),
        };
        if let Some(subtarget) = subtarget {
            let setup = targets::setup(self.triple().target(), platform.profile);
            (setup.derive)(platform, subtarget, function, &mut features);
        }
        self.ground.machine(platform, features)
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
        let subtarget = self.ground.subtarget(&request)?;
        if let Some(subtarget) = subtarget.as_ref().filter(|it| !it.warnings.is_empty())
            && seen.warned_of.insert(Wish::of(&request))
        {
            seen.warnings.extend_from_slice(&subtarget.warnings);
        }
        Ok(subtarget)
    }
}
