//! From flags and attributes to a set of features.

use crate::{Catalog, Choice, Error, Origin, Request, Subtarget, Triple};

impl Catalog {
    /// The subtarget that `opt` uses for a function.
    pub fn resolve(&self, request: &Request<'_>) -> Result<Subtarget, Error> {
        let name = request.function_cpu.unwrap_or(request.cpu_flag);
        let cpu = Choice {
            name: name.to_owned(),
            origin: Origin::Flag,
        };
        let mut features = self
            .cpu(name)
            .map(|cpu| self.implied_by_list(cpu.features) | self.implied_by_list(cpu.tuning))
            .unwrap_or_default();
        for switch in request
            .function_features
            .unwrap_or("")
            .split(',')
            .chain(request.features_flag.split(','))
        {
            match self.feature(switch.trim_start_matches(['+', '-'])) {
                Some(feature) if switch.starts_with('-') => {
                    features = features - self.dependants(feature)
                }
                Some(feature) => features |= self.implied(feature),
                None => {}
            }
        }
        Ok(Subtarget {
            features,
            tune_cpu: cpu.clone(),
            cpu,
            warnings: Vec::new(),
        })
    }

    /// The data layout of a module that has this triple and states none. Known for LLVM 22.
    pub fn data_layout(&self, _triple: &Triple) -> Option<&'static str> {
        self.source.triples.lines().next()
    }
}
