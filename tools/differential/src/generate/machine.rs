//! Random flags and function attributes, from the lists under `machines/`.

use costlit_subtarget::{Catalog, Request, Subtarget, Triple};

use super::dice::Dice;
use super::patterns::Subject;

/// What one function is compiled for.
#[derive(Clone)]
pub(crate) struct Machine {
    pub(crate) types: &'static TypeMix,
    pub(crate) attributes: Vec<String>,
    /// How many of its vectors are scalable.
    pub(crate) scalable_percent: u32,
}

/// The types that are particular to a target.
#[derive(Default)]
pub(crate) struct TypeMix {
    /// Each address space, after its weight.
    pub(crate) address_spaces: Vec<(u32, u32)>,
    /// Floats that not every target can price.
    pub(crate) rare_floats: Vec<&'static str>,
    /// The address space of `alloca`.
    pub(crate) stack: u32,
}

/// The flags of one run of opt, and the machines of its functions.
pub(crate) struct Setup {
    pub(crate) args: Vec<String>,
    pub(crate) machines: Vec<Machine>,
}

/// What the user has pinned down.
#[derive(Default)]
pub(crate) struct Pinned {
    pub(crate) cpu: Option<String>,
    pub(crate) args: Option<Vec<String>>,
}

/// One target's file.
pub(crate) struct Menu {
    subject: Subject,
    catalog: Option<&'static Catalog>,
    platforms: Vec<Platform>,
    toggles: Vec<&'static str>,
    extras: Vec<Extra>,
    types: &'static TypeMix,
    /// The percentage of scalable vectors, by the first of these features that is there.
    scalable: Vec<(u32, &'static str)>,
    /// The percentage of functions that are tuned for another CPU.
    tune_percent: u32,
}

/// A flag or an attribute that some functions get.
struct Extra {
    keyword: &'static str,
    /// The features without which it is left out, or `*`. `!` means absent.
    needs: &'static str,
    percent: u32,
    template: &'static str,
}

struct Platform {
    weight: u32,
    triple: &'static str,
    cpus: Vec<&'static str>,
    /// The usual values of `-mattr`.
    feature_sets: Vec<&'static str>,
}

/// A CPU and features that opt accepts. Either may be empty.
struct Processor {
    cpu: String,
    features: String,
    subtarget: Subtarget,
}

const MACHINES_PER_RUN: usize = 10;
const ATTEMPTS: usize = 200;

impl Menu {
    pub(crate) fn new(subject: Subject) -> Self {
        let text = subject.machines();
        let catalog = subject
            .target
            .and_then(|target| Catalog::get(subject.release, target));
        let mut menu = Self {
            subject,
            catalog,
            platforms: Vec::new(),
            toggles: Vec::new(),
            extras: Vec::new(),
            types: Box::leak(Box::new(TypeMix::read(text))),
            scalable: Vec::new(),
            tune_percent: 0,
        };
        // A run of `features` lines belongs to the run of platforms above it.
        let (mut group, mut previous) = (0, "");
        for line in text.lines() {
            let keyword = first_word(line).0;
            if keyword == "platform" && previous != keyword {
                group = menu.platforms.len();
            }
            menu.read(line, group);
            previous = keyword;
        }
        menu
    }

    fn read(&mut self, line: &'static str, group: usize) {
        let (keyword, rest) = first_word(line);
        let (first, tail) = first_word(rest);
        let number = || first.parse().expect("a weight or a chance is a number");
        let catalog = self.catalog;
        let exists = |feature: &str| {
            catalog.is_some_and(|known| known.feature(feature.trim_start_matches('+')).is_some())
        };
        match keyword {
            "only" if self.subject.is(first) => self.read(tail, group),
            "only" | "#" | "" | "clang" | "address-spaces" | "rare-floats" | "stack" => {}
            "scalable" => self.scalable.push((number(), tail)),
            "tunes" => self.tune_percent = number(),
            "with" => {
                let before = self.extras.len();
                self.read(tail, group);
                (self.extras[before..].iter_mut()).for_each(|extra| extra.needs = first);
            }
            "platform" => {
                let (triple, prefixes) = first_word(tail);
                let fits = |cpu: &&str| {
                    prefixes
                        .split(' ')
                        .any(|prefix| prefix == "*" || cpu.starts_with(prefix))
                };
                let cpus = catalog
                    .into_iter()
                    .flat_map(Catalog::cpus)
                    .filter(fits)
                    .collect();
                self.platforms.push(Platform {
                    weight: number(),
                    triple,
                    cpus,
                    feature_sets: Vec::new(),
                });
            }
            "features" => {
                for platform in &mut self.platforms[group..] {
                    platform
                        .feature_sets
                        .extend(rest.split(' ').filter(|set| set.split(',').all(exists)));
                }
            }
            "toggles" => self
                .toggles
                .extend(rest.split(' ').filter(|feature| exists(feature))),
            "flag" | "attribute" => self.extras.push(Extra {
                keyword,
                needs: "*",
                percent: number(),
                template: tail,
            }),
            _ => panic!("'{keyword}' starts no line of a machines file"),
        }
    }

    /// None if opt accepts the pinned CPU on no platform.
    pub(crate) fn setup(&self, dice: &mut Dice, pinned: &Pinned) -> Option<Setup> {
        let plain = |scalable_percent| Machine {
            types: self.types,
            attributes: Vec::new(),
            scalable_percent,
        };
        if let Some(args) = &pinned.args {
            let scalable = self.scalable.first().map_or(0, |&(percent, _)| percent);
            return Some(Setup {
                args: args.clone(),
                machines: vec![plain(scalable)],
            });
        }
        let mut args = self.extras(dice, "flag", |_| false);
        if self.platforms.is_empty() {
            return Some(Setup {
                args,
                machines: vec![plain(5)],
            });
        }
        let (platform, mut processor) = (0..ATTEMPTS).find_map(|_| {
            let platform = dice.by_weight(&self.platforms, |platform| platform.weight);
            Some((platform, self.processor(dice, platform, pinned)?))
        })?;
        args.insert(0, format!("-mtriple={}", platform.triple));
        let by_flags = dice.percent(15)
            || (self.subject.target).is_some_and(|it| !it.descriptor().has_function_subtargets);
        if by_flags {
            args.extend(unless_empty(&processor.cpu, |cpu| format!("-mcpu={cpu}")));
            args.extend(unless_empty(&processor.features, |features| {
                format!("-mattr={features}")
            }));
        }
        let mut machines = Vec::new();
        while machines.len() < MACHINES_PER_RUN {
            let mut machine = self.machine(dice, &processor);
            if !by_flags {
                machine
                    .attributes
                    .splice(0..0, self.attributes(dice, platform, &processor));
                processor = (0..ATTEMPTS).find_map(|_| self.processor(dice, platform, pinned))?;
            }
            machines.push(machine);
        }
        Some(Setup { args, machines })
    }

    fn processor(
        &self,
        dice: &mut Dice,
        platform: &Platform,
        pinned: &Pinned,
    ) -> Option<Processor> {
        let (cpu, features) = match &pinned.cpu {
            Some(cpu) => (
                *platform.cpus.iter().find(|known| *known == cpu)?,
                String::new(),
            ),
            None => self.cpu_and_features(dice, platform),
        };
        let triple = Triple::parse(platform.triple).ok()?;
        let request = Request {
            cpu_flag: cpu,
            features_flag: &features,
            ..Request::new(&triple)
        };
        let subtarget = self.catalog?.resolve(&request).ok()?;
        let lacks_its_mode = self.has(&subtarget, "noarm") && !triple.is_thumb();
        (!lacks_its_mode).then(|| Processor {
            cpu: cpu.to_owned(),
            features,
            subtarget,
        })
    }

    fn cpu_and_features(&self, dice: &mut Dice, platform: &Platform) -> (&'static str, String) {
        let mut features = Vec::new();
        let uses_set = !platform.feature_sets.is_empty() && dice.percent(38);
        if uses_set {
            features.push(dice.pick(&platform.feature_sets).to_owned());
        }
        let has_cpu = !platform.cpus.is_empty() && dice.percent(if uses_set { 20 } else { 92 });
        let cpu = if has_cpu {
            dice.pick(&platform.cpus)
        } else {
            ""
        };
        while !self.toggles.is_empty() && dice.percent(if features.is_empty() { 20 } else { 15 }) {
            features.push(format!(
                "{}{}",
                dice.pick(&["+", "+", "-"]),
                dice.pick(&self.toggles)
            ));
        }
        (cpu, features.join(","))
    }

    fn attributes(
        &self,
        dice: &mut Dice,
        platform: &Platform,
        processor: &Processor,
    ) -> Vec<String> {
        let tunes = self.tune_percent > 0 && dice.percent(self.tune_percent);
        let tune = if tunes { dice.pick(&platform.cpus) } else { "" };
        let pairs = [
            ("target-cpu", &*processor.cpu),
            ("target-features", &processor.features),
            ("tune-cpu", tune),
        ];
        let spell = |&(name, value): &(&str, &str)| {
            unless_empty(value, |value| format!(r#""{name}"="{value}""#))
        };
        pairs.iter().filter_map(spell).collect()
    }

    fn machine(&self, dice: &mut Dice, processor: &Processor) -> Machine {
        let has = |feature| self.has(&processor.subtarget, feature);
        let attributes = self.extras(dice, "attribute", has);
        let scalable = self
            .scalable
            .iter()
            .find(|&&(_, feature)| feature == "*" || has(feature));
        let scalable_percent = scalable.map_or(0, |&(percent, _)| percent);
        Machine {
            types: self.types,
            attributes,
            scalable_percent,
        }
    }

    fn extras(
        &self,
        dice: &mut Dice,
        keyword: &str,
        has: impl Fn(&'static str) -> bool,
    ) -> Vec<String> {
        let holds = |need: &'static str| match need.strip_prefix('!') {
            Some(unwanted) => !has(unwanted),
            None => need == "*" || has(need),
        };
        let mut chosen = Vec::new();
        for extra in &self.extras {
            let suits = extra.keyword == keyword && extra.needs.split(',').all(holds);
            if suits && dice.percent(extra.percent) {
                chosen.push(dice.spell(extra.template));
            }
        }
        chosen
    }

    fn has(&self, subtarget: &Subtarget, feature: &str) -> bool {
        let feature = self.catalog.and_then(|catalog| catalog.feature(feature));
        feature.is_some_and(|feature| subtarget.features.has(feature))
    }
}

impl TypeMix {
    fn read(text: &'static str) -> Self {
        let number = |word: &str| {
            word.parse()
                .expect("an address space or a weight is a number")
        };
        let mut mix = Self {
            address_spaces: vec![(97, 0), (2, 1), (1, 256)],
            ..Self::default()
        };
        for (keyword, rest) in text.lines().map(first_word) {
            match keyword {
                "address-spaces" => {
                    let pairs = rest
                        .split(' ')
                        .map(|pair| pair.split_once(':').unwrap_or((pair, "1")));
                    mix.address_spaces = pairs
                        .map(|(space, weight)| (number(weight), number(space)))
                        .collect();
                }
                "rare-floats" => mix.rare_floats.extend(rest.split(' ')),
                "stack" => mix.stack = number(rest),
                _ => {}
            }
        }
        mix
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

fn unless_empty(value: &str, spell: impl Fn(&str) -> String) -> Option<String> {
    (!value.is_empty()).then(|| spell(value))
}
