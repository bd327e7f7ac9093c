//! Says which machine a function was priced for, and who chose each part of it.

use std::iter;

use costlit_cost_model::FunctionModel;
use costlit_ir::Function;
use costlit_subtarget::{Catalog, Choice, FeatureSet, Origin, Request, Target};
use rustc_hash::FxHashMap;

use super::{Interned, Pricing};
use crate::report::{Chosen, Features, Subtarget};

/// The features that a summary names, unless another of them implies it.
const NOTABLE: &str = "sse sse2 sse3 ssse3 sse4.1 sse4.2 avx avx2 fma xop avx512f avx512vl \
    avx512bw avx512dq avx512vbmi avx512fp16 avx10.1 avx10.2 prefer-128-bit prefer-256-bit \
    soft-float neon fullfp16 bf16 dotprod sve sve2 sve2p1 sme sme2 thumb-mode vfp2 vfp3 vfp4 \
    fp-armv8 mve mve.fp 16-bit-insts packed-fp32-ops wavefrontsize32 wavefrontsize64";
/// A change of up to this many features is spelled out.
const FEW: usize = 4;

#[derive(Default)]
pub(super) struct Subtargets {
    described: Interned<Subtarget>,
    /// Describing is slow, and most functions of a module are alike.
    features: FxHashMap<FeatureKey, Vec<Features>>,
}

/// The release, the triple, the CPUs, the attribute's switches, and the outcome.
type FeatureKey = (costlit_cost_model::Release, [String; 4], FeatureSet);

impl Subtargets {
    pub(super) fn add(
        &mut self,
        pricing: &Pricing,
        function: Function,
        model: &FunctionModel,
    ) -> usize {
        let (settings, triple) = (&pricing.settings, pricing.model.triple());
        let mut described = Subtarget {
            llvm: settings.release.number(),
            triple: None,
            cpu: None,
            tune_cpu: None,
            vector_bits: None,
            features: Vec::new(),
            costs: pricing.input.rows.as_ref().map(|(name, _)| name.clone()),
            opt: None,
        };
        let catalog = triple
            .target()
            .and_then(|target| Catalog::get(settings.release, target));
        if let Some((catalog, subtarget)) = catalog.zip(model.subtarget()) {
            let origin = if settings.triple.is_some() {
                "--target"
            } else {
                "module"
            };
            described.triple = Some(Chosen {
                value: triple.to_string(),
                origin,
            });
            described.cpu = Some(chosen(&subtarget.cpu));
            described.tune_cpu = Some(chosen(&subtarget.tune_cpu));
            described.vector_bits = Some(vector_bits(catalog, subtarget.features, function, model));
            let own = function
                .attr("target-features")
                .filter(|_| !settings.ignore_function_cpu);
            let names = [
                triple.as_str(),
                &subtarget.cpu.name,
                &subtarget.tune_cpu.name,
                own.unwrap_or(""),
            ];
            let key = (
                catalog.release(),
                names.map(str::to_owned),
                subtarget.features,
            );
            let features = self.features.entry(key);
            described.features.clone_from(features.or_insert_with(|| {
                features_by_origin(catalog, pricing, function, subtarget.features)
            }));
        }
        self.keep(described)
    }

    pub(super) fn keep(&mut self, subtarget: Subtarget) -> usize {
        self.described.add(subtarget)
    }

    pub(super) fn finish(self) -> Vec<Subtarget> {
        self.described.values
    }
}

fn chosen(choice: &Choice) -> Chosen<String> {
    let origin = match choice.origin {
        Origin::Flag => "--cpu",
        Origin::Attribute => "function attribute",
        Origin::TripleDefault => "target's default",
    };
    Chosen {
        value: choice.name.clone(),
        origin,
    }
}

fn vector_bits(
    catalog: &Catalog,
    features: FeatureSet,
    function: Function,
    model: &FunctionModel,
) -> Chosen<u64> {
    let has = |name| {
        catalog
            .feature(name)
            .is_some_and(|feature| features.has(feature))
    };
    let has_attribute = |name| function.attr(name).is_some_and(|bits| bits != "0");
    let value = model.vector_bits();
    let prefers_narrow = has("prefer-256-bit") || has("prefer-128-bit");
    let origin = match catalog.target() {
        Target::X86 if has("avx512f") && value > 0 => {
            match (
                has_attribute("prefer-vector-width"),
                prefers_narrow,
                value < 512,
            ) {
                (true, _, true) => "prefer-vector-width attribute",
                (false, _, true) => "CPU's preference",
                (false, true, false) if has("avx512vl") => {
                    "min-legal-vector-width over 256, or absent"
                }
                _ => "features",
            }
        }
        Target::AArch64 if has("sve") && function.vscale_range().is_some() => {
            "vscale_range attribute"
        }
        _ => "features",
    };
    Chosen { value, origin }
}

/// Resolves the subtarget with the CPU alone and then with the attributes, to see what each adds.
fn features_by_origin(
    catalog: &Catalog,
    pricing: &Pricing,
    function: Function,
    effective: FeatureSet,
) -> Vec<Features> {
    let settings = &pricing.settings;
    let own = |name| {
        function
            .attr(name)
            .filter(|_| !settings.ignore_function_cpu)
    };
    let cpu_alone = Request {
        cpu_flag: settings.cpu.as_deref().unwrap_or(""),
        function_cpu: own("target-cpu"),
        function_tune_cpu: own("tune-cpu"),
        ..Request::new(pricing.model.triple())
    };
    let with_attributes = Request {
        function_features: own("target-features"),
        soft_float: function.attr("use-soft-float") == Some("true"),
        ..cpu_alone
    };
    let resolve = |request| {
        catalog
            .resolve(&request)
            .ok()
            .map(|subtarget| subtarget.features)
    };
    let stages = [
        ("CPU", resolve(cpu_alone)),
        ("function attribute", resolve(with_attributes)),
        ("--features", Some(effective)),
    ];
    let mut before = FeatureSet::EMPTY;
    let changes = stages.into_iter().filter_map(|(origin, after)| {
        let before = std::mem::replace(&mut before, after?);
        (before != after?).then_some(change(catalog, origin, after? - before, before - after?))
    });
    changes.collect()
}

fn change(catalog: &Catalog, origin: &'static str, on: FeatureSet, off: FeatureSet) -> Features {
    let names = |set: FeatureSet| -> Vec<_> {
        set.iter()
            .filter_map(|feature| catalog.feature_name(feature))
            .collect()
    };
    let notable: FeatureSet = NOTABLE
        .split(' ')
        .filter_map(|name| catalog.feature(name))
        .collect();
    let is_few = on.len() + off.len() <= FEW;
    let (mut named_on, named_off) = if is_few {
        (on, off)
    } else {
        (on & notable, off & notable)
    };
    for feature in named_on.iter().filter(|_| !is_few) {
        named_on = named_on - (catalog.implied(feature) - iter::once(feature).collect());
    }
    let signed = |sign, set| {
        names(set)
            .into_iter()
            .map(move |name| format!("{sign}{name}"))
    };
    let mut words: Vec<_> = signed('+', named_on)
        .chain(signed('-', named_off))
        .collect();
    match on.len() + off.len() - words.len() {
        0 => {}
        rest if words.is_empty() => words.push(format!("{rest} features")),
        rest => words.push(format!("and {rest} more")),
    }
    Features {
        origin,
        on: names(on),
        off: names(off),
        summary: words.join(" "),
    }
}
