//! From flags and attributes to a set of features.

use crate::targets::{self, Descriptor};
use crate::triple_facts::Defaults;
use crate::{Catalog, Choice, Error, FeatureSet, Origin, Request, Subtarget, Warning};

impl Catalog {
    /// The subtarget that `opt` uses for a function.
    pub fn resolve(&self, request: &Request<'_>) -> Result<Subtarget, Error> {
        if request.triple.target() != Some(self.target()) {
            return Err(Error::WrongTarget {
                triple: request.triple.to_string(),
                target: self.target(),
            });
        }
        if let Some((cpu_flag, host)) = (request.cpu_flag == "native")
            .then(|| self.host())
            .flatten()
        {
            let features_flag = &format!("{host},{}", request.features_flag);
            return self.resolve(&Request {
                cpu_flag,
                features_flag,
                ..*request
            });
        }
        if matches!(request.cpu_flag, "native" | "help") {
            return Err(Error::UnmodelledCpu {
                name: request.cpu_flag.to_owned(),
            });
        }
        let descriptor = self.target().descriptor();
        let request = &match descriptor.has_function_subtargets {
            true => *request,
            false => request.without_attributes(),
        };
        let defaults = self.defaults(request.triple);
        let (cpu, tune_cpu) = self.choose_cpus(request, descriptor, &defaults);
        let switches = switches(request, descriptor);

        let mut features = self.starting_features(&cpu.name, &tune_cpu.name, &defaults);
        for switch in (descriptor.implicit_switches)(&switches)
            .iter()
            .chain(&switches)
        {
            self.apply(switch, &mut features);
        }
        if let Some(switch) = (descriptor.last_switch)(self, &cpu.name, &switches) {
            self.apply(switch, &mut features);
        }
        features = features - self.list(defaults.unavailable).collect();

        let reading = self.unknown_names(&cpu.name, &tune_cpu.name, &switches);
        let mut warnings = Vec::new();
        for extra in descriptor.extra_cpu_warnings {
            warnings.extend_from_slice(&reading);
            warnings.extend((0..extra).filter_map(|_| self.unknown_cpu(&cpu.name)));
        }
        match (descriptor.finish)(self, &defaults, &switches, &mut features) {
            Ok(()) => Ok(Subtarget {
                features,
                cpu,
                tune_cpu,
                warnings,
            }),
            Err(reason) => Err(Error::Fatal { reason, warnings }),
        }
    }

    /// What `opt` prints about `-mcpu` and `-mattr` once, before it looks at any function.
    pub fn flag_warnings(&self, request: &Request<'_>) -> Vec<Warning> {
        let switches: Vec<String> = flag_switches(request.features_flag).collect();
        let cpu = if request.cpu_flag == "native" {
            ""
        } else {
            request.cpu_flag
        };
        self.unknown_names(cpu, cpu, &switches)
    }

    fn choose_cpus(
        &self,
        request: &Request<'_>,
        descriptor: &Descriptor,
        defaults: &Defaults,
    ) -> (Choice, Choice) {
        let named = self.choose(request.function_cpu, request.cpu_flag);
        let cpu = named
            .clone()
            .unwrap_or_else(|| default_choice(defaults.cpu));
        if !descriptor.has_tune_cpu {
            return (cpu.clone(), cpu);
        }
        let tune_cpu = self.choose(request.function_tune_cpu, request.tune_flag);
        let tune_cpu = tune_cpu.unwrap_or_else(|| match named {
            Some(named)
                if request.function_tune_cpu.is_none() || defaults.tune_cpu == defaults.cpu =>
            {
                Choice {
                    name: self.usual_tuning(&named.name).to_owned(),
                    ..named
                }
            }
            _ => default_choice(defaults.tune_cpu),
        });
        (cpu, tune_cpu)
    }

    /// An attribute beats a flag, even when the attribute is empty.
    fn choose(&self, attribute: Option<&str>, flag: &str) -> Option<Choice> {
        let (name, origin) =
            attribute.map_or((flag, Origin::Flag), |name| (name, Origin::Attribute));
        (!name.is_empty()).then(|| Choice {
            name: self.usual_cpu_name(name).to_owned(),
            origin,
        })
    }

    fn starting_features(&self, cpu: &str, tune_cpu: &str, defaults: &Defaults) -> FeatureSet {
        let lists = [
            self.cpu(cpu).map_or("", |cpu| cpu.features),
            self.cpu(tune_cpu).map_or("", |cpu| cpu.tuning),
            defaults.features,
            if cpu == "generic" {
                defaults.generic_features
            } else {
                ""
            },
        ];
        lists.iter().fold(FeatureSet::EMPTY, |set, list| {
            set | self.implied_by_list(list)
        })
    }

    /// Only a plus turns a feature on: in an attribute, a bare name turns it off.
    fn apply(&self, switch: &str, features: &mut FeatureSet) {
        match self.feature(switched_name(switch)) {
            Some(feature) if switch.starts_with('+') => *features |= self.implied(feature),
            Some(feature) => *features = *features - self.dependants(feature),
            None => {}
        }
    }

    /// The warnings of one reading of the names. The tuning CPU is looked up again for its schedule.
    fn unknown_names(&self, cpu: &str, tune_cpu: &str, switches: &[String]) -> Vec<Warning> {
        let unknown_tune_cpu = self.unknown_cpu(tune_cpu);
        let mut warnings = Vec::new();
        if cpu != tune_cpu {
            warnings.extend(self.unknown_cpu(cpu));
        }
        warnings.extend(unknown_tune_cpu.clone());
        warnings.extend(
            switches
                .iter()
                .filter_map(|switch| self.unknown_feature(switch)),
        );
        warnings.extend(unknown_tune_cpu);
        warnings
    }

    fn unknown_cpu(&self, name: &str) -> Option<Warning> {
        (!name.is_empty() && self.cpu(name).is_none()).then(|| Warning::UnknownCpu {
            name: name.to_owned(),
            suggestion: self.suggest_cpu(name),
        })
    }

    fn unknown_feature(&self, switch: &str) -> Option<Warning> {
        let name = switched_name(switch);
        self.feature(name)
            .is_none()
            .then(|| Warning::UnknownFeature {
                name: switch.to_owned(),
                suggestion: self.suggest_feature(name),
            })
    }
}

fn default_choice(name: &str) -> Choice {
    Choice {
        name: name.to_owned(),
        origin: Origin::TripleDefault,
    }
}

/// Every `+feature` and `-feature` of a request, in the order in which they take effect.
fn switches(request: &Request<'_>, descriptor: &Descriptor) -> Vec<String> {
    let attribute = request.function_features.unwrap_or("").split(',');
    let mut switches: Vec<String> = attribute
        .filter(|switch| !switch.is_empty())
        .map(str::to_owned)
        .collect();
    switches.extend(flag_switches(request.features_flag));
    if let Some(place) = descriptor.soft_float.filter(|_| request.soft_float) {
        let index = match place {
            targets::Place::First => 0,
            targets::Place::Last => switches.len(),
        };
        switches.insert(index, descriptor.soft_float_switch.to_owned());
    }
    switches
}

/// The switches of a `-mattr`. Unlike an attribute, it ignores case and takes a bare name as a plus.
pub fn flag_switches(flag: &str) -> impl Iterator<Item = String> {
    flag.split(',')
        .filter(|switch| !switch.is_empty())
        .map(|switch| {
            let sign = if switch.starts_with(['+', '-']) {
                ""
            } else {
                "+"
            };
            format!("{sign}{}", switch.to_ascii_lowercase())
        })
}

fn switched_name(switch: &str) -> &str {
    switch.strip_prefix(['+', '-']).unwrap_or(switch)
}
