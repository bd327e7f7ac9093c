//! Random flags and function attributes, from the lists under `machines/`.

use costlit_subtarget::{Catalog, Request, Subtarget, Target, Triple};

use super::dice::Dice;
use super::patterns::Subject;

/// What one function is compiled for.
#[derive(Clone)]
pub(crate) struct Machine {
    pub(crate) target: Option<Target>,
    pub(crate) attributes: Vec<String>,
    /// How many of its vectors are scalable.
    pub(crate) scalable_percent: u32,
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
    /// `flag`, `attribute` or `streaming`; a chance in percent; and a template.
    extras: Vec<(&'static str, u32, &'static str)>,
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
        let text = match subject.target {
            None => include_str!("../../machines/none.txt"),
            Some(Target::X86) => include_str!("../../machines/x86.txt"),
            Some(Target::AArch64) => include_str!("../../machines/aarch64.txt"),
            Some(Target::Arm) => include_str!("../../machines/arm.txt"),
            Some(_) => include_str!("../../machines/amdgpu.txt"),
        };
        let catalog = subject
            .target
            .and_then(|target| Catalog::get(subject.release, target));
        let mut menu = Self {
            subject,
            catalog,
            platforms: Vec::new(),
            toggles: Vec::new(),
            extras: Vec::new(),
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
            "only" | "#" | "" => {}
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
            _ => self.extras.push((keyword, number(), tail)),
        }
    }

    /// None if opt accepts the pinned CPU on no platform.
    pub(crate) fn setup(&self, dice: &mut Dice, pinned: &Pinned) -> Option<Setup> {
        let plain = |scalable_percent| Machine {
            target: self.subject.target,
            attributes: Vec::new(),
            scalable_percent,
        };
        if let Some(args) = &pinned.args {
            let scalable = if self.subject.target == Some(Target::AArch64) {
                30
            } else {
                0
            };
            return Some(Setup {
                args: args.clone(),
                machines: vec![plain(scalable)],
            });
        }
        let mut args = self.extras(dice, "flag");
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
        let by_flags = dice.percent(if self.subject.is_old() { 50 } else { 15 });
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
        let tunes =
            matches!(self.subject.target, Some(Target::X86 | Target::AArch64)) && dice.percent(8);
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
        let mut attributes = self.extras(dice, "attribute");
        if has("sme") {
            attributes.extend(self.extras(dice, "streaming"));
        }
        let scalable_percent = match self.subject.target {
            Some(Target::AArch64) if has("sve") || has("sme") => 50,
            Some(Target::AArch64) => 2,
            _ => 0,
        };
        Machine {
            target: self.subject.target,
            attributes,
            scalable_percent,
        }
    }

    fn extras(&self, dice: &mut Dice, wanted: &str) -> Vec<String> {
        let mut chosen = Vec::new();
        for &(keyword, chance, template) in &self.extras {
            if keyword == wanted && dice.percent(chance) {
                chosen.push(dice.spell(template));
            }
        }
        chosen
    }

    fn has(&self, subtarget: &Subtarget, feature: &str) -> bool {
        let feature = self.catalog.and_then(|catalog| catalog.feature(feature));
        feature.is_some_and(|feature| subtarget.features.has(feature))
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

fn unless_empty(value: &str, spell: impl Fn(&str) -> String) -> Option<String> {
    (!value.is_empty()).then(|| spell(value))
}
