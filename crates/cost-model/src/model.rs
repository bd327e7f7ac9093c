//! Resolves a module's target, and each function's subtarget.

use std::convert::identity;
use std::sync::{Arc, Mutex, PoisonError};

use costlit_cost_tables::Tables;
use costlit_ir::{DataLayout, Function, Module};
use costlit_subtarget::{Catalog, FeatureSet, Request, Subtarget, Target, Triple, Warning};

use crate::machine::{Features, Machine};
use crate::targets::{self, Platform};
use crate::{Error, FunctionModel, Settings};

/// The cost model for one module under one set of flags. Threads may share it.
pub struct Model<'m> {
    pub(crate) module: &'m Module,
    pub(crate) settings: Settings,
    pub(crate) coverage: &'static [&'static str],
    triple: Triple,
    layout: DataLayout,
    tables: &'static Tables,
    catalog: Option<&'static Catalog>,
    seen: Mutex<Seen>,
}

/// What earlier functions resolved to. A module has few distinct subtargets.
#[derive(Default)]
struct Seen {
    subtargets: Vec<(Attributes<String>, Arc<Subtarget>)>,
    machines: Vec<Arc<Machine>>,
}

/// The attributes that choose a function's subtarget.
#[derive(PartialEq, Eq)]
struct Attributes<Text> {
    cpu: Option<Text>,
    tune_cpu: Option<Text>,
    features: Option<Text>,
    soft_float: bool,
}

impl<Text: AsRef<str>> Attributes<Text> {
    fn map<'a, New>(&'a self, convert: fn(&'a str) -> New) -> Attributes<New> {
        let convert = |text: &'a Option<Text>| text.as_ref().map(|text| convert(text.as_ref()));
        Attributes {
            cpu: convert(&self.cpu),
            tune_cpu: convert(&self.tune_cpu),
            features: convert(&self.features),
            soft_float: self.soft_float,
        }
    }
}

impl<'m> Model<'m> {
    pub fn new(module: &'m Module, settings: &Settings) -> Result<Self, Error> {
        let release = settings.release;
        let triple = match settings
            .triple
            .as_deref()
            .filter(|triple| !triple.is_empty())
        {
            Some(flag) => Triple::parse(flag)?,
            None => Triple::parse_verbatim(module.triple().unwrap_or(""))?,
        };
        let target = triple.target();
        let (coverage, tables) = (release.coverage(target))
            .zip(Tables::get(release.tables(), target))
            .ok_or_else(|| Error::Target {
                target: target_label(target),
                release,
            })?;
        let catalog = target.and_then(|target| Catalog::get(release.tables(), target));
        let of_triple = release
            .profile()
            .triple_layouts
            .and_then(|tables| Catalog::get(tables, target?));
        let layout = (settings.data_layout.as_deref())
            .or(module.data_layout().filter(|layout| !layout.is_empty()))
            .or_else(|| of_triple?.data_layout(&triple));
        let layout =
            DataLayout::parse(layout.unwrap_or("")).map_err(|e| Error::Layout(e.to_string()))?;
        let (settings, seen) = (settings.clone(), Mutex::default());
        Ok(Self {
            module,
            settings,
            coverage,
            triple,
            layout,
            tables,
            catalog,
            seen,
        })
    }

    pub fn triple(&self) -> &Triple {
        &self.triple
    }

    /// The data layout that costs are computed with, and that instructions are printed with.
    pub fn layout(&self) -> &DataLayout {
        &self.layout
    }

    /// What opt warns of for the functions that have been asked about so far.
    pub fn warnings(&self) -> Vec<Warning> {
        let seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        let of_flags = self
            .catalog
            .into_iter()
            .flat_map(|catalog| catalog.flag_warnings(&self.request()));
        let of_functions = seen
            .subtargets
            .iter()
            .flat_map(|(_, subtarget)| subtarget.warnings.clone());
        of_flags.chain(of_functions).collect()
    }

    /// The model for the instructions of one function.
    pub fn function(&self, function: Function<'m>) -> Result<FunctionModel<'_>, Error> {
        let (triple, settings) = (&self.triple, &self.settings);
        let platform = Platform {
            triple,
            settings,
            profile: settings.release.profile(),
        };
        let setup = targets::setup(triple.target(), platform.profile);
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        let subtarget = self.subtarget(function, &mut seen)?;
        let mut features = Features {
            set: FeatureSet::EMPTY,
            names: self.tables.facts().names(),
        };
        if let Some(subtarget) = &subtarget {
            features.set = subtarget.features;
            (setup.derive)(platform, subtarget, function, &mut features);
        }
        let known = seen
            .machines
            .iter()
            .find(|machine| machine.features == features.set)
            .cloned();
        let machine = known.unwrap_or_else(|| {
            let rules = (setup.rules)(platform, &features);
            let machine = Arc::new(Machine::new(
                features.set,
                self.tables,
                rules,
                platform.profile,
            ));
            seen.machines.push(Arc::clone(&machine));
            machine
        });
        Ok(FunctionModel::new(self, function, subtarget, machine))
    }

    /// What the flags ask for.
    fn request(&self) -> Request<'_> {
        Request {
            cpu_flag: self.settings.cpu.as_deref().unwrap_or(""),
            features_flag: self.settings.features.as_deref().unwrap_or(""),
            tune_flag: self.settings.tune_cpu.as_deref().unwrap_or(""),
            ..Request::new(&self.triple)
        }
    }

    fn subtarget(
        &self,
        function: Function<'m>,
        seen: &mut Seen,
    ) -> Result<Option<Arc<Subtarget>>, Error> {
        let Some(catalog) = self.catalog else {
            return Ok(None);
        };
        let own = |name| {
            function
                .attr(name)
                .filter(|_| !self.settings.ignore_function_cpu)
        };
        let attributes = Attributes {
            cpu: own("target-cpu"),
            tune_cpu: own("tune-cpu"),
            features: own("target-features"),
            soft_float: function.attr("use-soft-float") == Some("true"),
        };
        if let Some((_, known)) = seen
            .subtargets
            .iter()
            .find(|(known, _)| known.map(identity) == attributes)
        {
            return Ok(Some(Arc::clone(known)));
        }
        let subtarget = Arc::new(catalog.resolve(&Request {
            function_cpu: attributes.cpu,
            function_tune_cpu: attributes.tune_cpu,
            function_features: attributes.features,
            soft_float: attributes.soft_float,
            ..self.request()
        })?);
        seen.subtargets
            .push((attributes.map(str::to_owned), Arc::clone(&subtarget)));
        Ok(Some(subtarget))
    }
}

pub(crate) fn target_label(target: Option<Target>) -> String {
    target.map_or_else(
        || "IR with no target".to_owned(),
        |target| target.to_string(),
    )
}
