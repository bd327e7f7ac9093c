//! Resolves a module's target, and each function's subtarget.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use costlit_ir::{DataLayout, Function, Module};
use costlit_subtarget::{FeatureSet, Request, Subtarget, Triple, Warning};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ground::{Ground, Wish};
use crate::machine::Features;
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
    /// By the address of a function's attributes, which functions with equal ones share.
    by_attributes: FxHashMap<usize, Option<Arc<Subtarget>>>,
    warned_of: FxHashSet<Wish>,
    warnings: Vec<Warning>,
}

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
        let platform = Platform {
            triple: self.triple(),
            settings: &self.settings,
            profile: self.settings.release.profile(),
        };
        let subtarget = self.subtarget(function)?;
        let mut features = Features {
            set: FeatureSet::EMPTY,
            names: self.ground.tables.facts().names(),
        };
        if let Some(subtarget) = &subtarget {
            features.set = subtarget.features;
            let setup = targets::setup(self.triple().target(), platform.profile);
            (setup.derive)(platform, subtarget, function, &mut features);
        }
        let machine = self.ground.machine(platform, features);
        Ok(FunctionModel::new(self, function, subtarget, machine))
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

    fn subtarget(&self, function: Function<'m>) -> Result<Option<Arc<Subtarget>>, Error> {
        let address = std::ptr::from_ref(function.attributes()).addr();
        let mut seen = self.seen();
        if let Some(known) = seen.by_attributes.get(&address) {
            return Ok(known.clone());
        }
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
        seen.by_attributes.insert(address, subtarget.clone());
        Ok(subtarget)
    }
}
