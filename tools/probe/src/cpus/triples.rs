//! What each triple decides by itself: `triples.txt`.

use std::collections::BTreeMap;
use std::iter::once;

use anyhow::{Context, Result};
use costlit_subtarget::{Environment, Os, Target, Triple};
use strum::IntoEnumIterator;

use super::llvm::{Llvm, Names};
use super::rows::{Columns, summarize};
use super::tables::{MEASURED_BY, Tables, join};

const KINDS: [&str; 7] = [
    "cpu",
    "tune",
    "features",
    "if-generic",
    "unavailable",
    "wave-size",
    "exec-only",
];

pub(crate) fn file(llvm: &mut Llvm, target: Target, tables: &Tables) -> Result<String> {
    let mut samples: [BTreeMap<Columns, String>; KINDS.len()] = Default::default();
    let mut known = BTreeMap::new();
    for triple in triples_for_defaults(target)? {
        if llvm
            .ask(&["layout", triple.as_str()])?
            .field("layout")
            .is_none()
        {
            // LLVM has no such platform.
            continue;
        }
        let observed = Observed::measure(llvm, &triple, tables)?;
        if !known.contains_key(&observed) {
            known.insert(
                observed.clone(),
                observed
                    .explain(tables)
                    .with_context(|| format!("with {triple}"))?,
            );
        }
        for (samples, value) in samples.iter_mut().zip(&known[&observed]) {
            samples.insert(triple.columns(), value.clone());
        }
    }
    let mut layouts = BTreeMap::new();
    for triple in triples_for_layouts(target)? {
        if let Some(layout) = llvm.ask(&["layout", triple.as_str()])?.field("layout") {
            // A release that doesn't know an OS reads its usual format as another. The usual one comes first.
            layouts
                .entry(triple.columns())
                .or_insert_with(|| layout.to_owned());
        }
    }

    let mut text = format!(
        "{MEASURED_BY}# KIND ARCH BYTE-ORDER SUB-ARCH OS ENVIRONMENT FORMAT VALUE. The last matching row of a kind wins.\n"
    );
    for (kind, samples) in KINDS
        .iter()
        .zip(&samples)
        .chain(once((&"layout", &layouts)))
    {
        for row in summarize(samples) {
            text += format!("{kind:11} {}  {}", row.patterns.join(" "), row.value).trim_end();
            text.push('\n');
        }
    }
    if target == Target::Nvptx {
        text += &super::ptx::least_versions(llvm, tables)?;
    }
    Ok(text)
}

/// The features that a triple gives with no CPU, the generic one, and one that LLVM doesn't know.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Observed {
    reported_cpu: String,
    with_no_cpu: Names,
    with_generic_cpu: Names,
    with_unknown_cpu: Names,
    unavailable: Names,
    wave_size: Names,
    execute_only_needs: &'static str,
}

impl Observed {
    fn measure(llvm: &mut Llvm, triple: &Triple, tables: &Tables) -> Result<Self> {
        // LLVM refuses some triples unless this feature is on. It implies nothing.
        let crutch = match triple.target() {
            Some(Target::PowerPc) => "hard-float",
            Some(Target::RiscV) if !triple.is_64_bit() => "32bit",
            Some(Target::X86 | Target::RiscV) => "64bit",
            _ => "thumb-mode",
        };
        let mut ask = |cpu: &str| -> Result<(String, Names)> {
            let mut answer = llvm.subtarget(triple.as_str(), cpu, "")?;
            let needs_crutch = answer.features().is_none();
            if needs_crutch {
                answer = llvm.subtarget(triple.as_str(), cpu, &format!("+{crutch}"))?;
            }
            let mut features = answer
                .features()
                .with_context(|| format!("LLVM refuses {triple}: {:?}", answer.0))?;
            features.retain(|feature| !needs_crutch || feature != crutch);
            Ok((answer.field("cpu").unwrap_or_default().to_owned(), features))
        };
        let (reported_cpu, with_no_cpu) = ask("")?;
        let with_unknown_cpu = ask("no-such-cpu")?.1;
        let with_generic_cpu = match tables.cpus.contains_key("generic") {
            true => ask("generic")?.1,
            false => with_unknown_cpu.clone(),
        };
        let wave_size = wave_size(llvm, triple)?;
        Ok(Self {
            reported_cpu,
            with_no_cpu,
            with_generic_cpu,
            // LLVM 19 falls back on it for an unknown GPU too.
            with_unknown_cpu: &with_unknown_cpu - &wave_size,
            unavailable: unavailable(llvm, triple, tables)?,
            wave_size,
            execute_only_needs: execute_only_needs(llvm, triple)?,
        })
    }

    /// A value for each of [`KINDS`].
    fn explain(&self, tables: &Tables) -> Result<[String; KINDS.len()]> {
        let of_cpus = |cpu: &str, tune: &str| {
            let features = tables
                .cpus
                .get(cpu)
                .into_iter()
                .flat_map(|cpu| &cpu.features);
            let tuning = tables
                .cpus
                .get(tune)
                .into_iter()
                .flat_map(|cpu| &cpu.tuning);
            tables.closure(features.chain(tuning))
        };
        let if_generic =
            &(&self.with_generic_cpu - &self.with_unknown_cpu) - &of_cpus("generic", "generic");
        let fits = |&(cpu, tune): &(&str, &str)| {
            let mut features = &of_cpus(cpu, tune) | &self.with_unknown_cpu;
            features.extend(if_generic.iter().filter(|_| cpu == "generic").cloned());
            features == self.with_no_cpu
        };
        // LLVM doesn't always report the CPU that it fell back on. Many share the tuning of i586.
        let likely = [self.reported_cpu.as_str(), "generic", "i586"]
            .into_iter()
            .filter(|&name| tables.cpus.contains_key(name));
        let names = || likely.clone().chain(tables.cpus.keys().map(String::as_str));
        let mut pairs = names()
            .map(|cpu| (cpu, cpu))
            .take(2)
            .chain(names().map(|tune| ("generic", tune)))
            .chain(names().map(|cpu| (cpu, cpu)));
        let (cpu, tune) = pairs
            .find(fits)
            .context("no CPU explains the default features")?;
        Ok([
            cpu.to_owned(),
            tune.to_owned(),
            join(&tables.roots(&self.with_unknown_cpu)),
            join(&tables.roots(&if_generic)),
            join(&self.unavailable),
            join(&self.wave_size),
            self.execute_only_needs.to_owned(),
        ])
    }
}

/// The features that stay off when all are asked for. Only X86 can be asked for all at once.
fn unavailable(llvm: &mut Llvm, triple: &Triple, tables: &Tables) -> Result<Names> {
    if triple.target() != Some(Target::X86) {
        return Ok(Names::new());
    }
    let asked: Names = tables
        .implications
        .keys()
        .filter(|name| !name.ends_with("bit-mode"))
        .cloned()
        .collect();
    let switches = Vec::from_iter(asked.iter().map(|name| format!("+{name}"))).join(",");
    let given = llvm.subtarget(triple.as_str(), "", &switches)?.features();
    Ok(&asked - &given.context("LLVM refuses to turn on every feature")?)
}

/// The wave size that a GPU with a choice of them falls back on.
fn wave_size(llvm: &mut Llvm, triple: &Triple) -> Result<Names> {
    if triple.target() != Some(Target::AmdGpu) {
        return Ok(Names::new());
    }
    let answer = llvm.subtarget(
        triple.as_str(),
        "gfx1010",
        "-wavefrontsize32,-wavefrontsize64",
    )?;
    let mut features = answer.features().context("LLVM insists on a wave size")?;
    features.retain(|feature| feature.starts_with("wavefrontsize"));
    Ok(features)
}

/// The feature without which LLVM refuses `+execute-only`, if it ever does.
fn execute_only_needs(llvm: &mut Llvm, triple: &Triple) -> Result<&'static str> {
    if triple.target() != Some(Target::Arm) {
        return Ok("");
    }
    let answer = llvm.subtarget(triple.as_str(), "arm1176jz-s", "+thumb-mode,+execute-only")?;
    Ok(if answer.features().is_some() {
        ""
    } else {
        "v6m"
    })
}

/// The first word of every triple of a target.
pub(crate) fn architectures(target: Target) -> Vec<String> {
    let descriptor = target.descriptor();
    let names = || descriptor.architectures.iter().map(|arch| arch.name);
    let mut words: Vec<String> = names().map(str::to_owned).collect();
    for version in descriptor
        .versions
        .iter()
        .filter_map(|spellings| spellings.split(' ').next())
    {
        // A version follows an architecture's name, or is a name itself.
        let spellings = names().chain([""]).map(|name| format!("{name}{version}"));
        let has_version =
            |word: &String| Triple::parse(word).is_ok_and(|triple| triple.sub_arch() == version);
        words.extend(spellings.filter(has_version));
    }
    words
}

/// Every OS but those that another target has to itself.
pub(crate) fn operating_systems(target: Target) -> Vec<Os> {
    const PARTICULAR: [Os; 6] = [
        Os::Aix,
        Os::Zos,
        Os::Wasi,
        Os::Emscripten,
        Os::Cuda,
        Os::Nvcl,
    ];
    let own = target.descriptor().own_systems;
    Os::iter()
        .filter(|os| !PARTICULAR.contains(os) || own.contains(os))
        .collect()
}

/// A subtarget is slow to make, so environments are tried on plain architectures alone.
fn triples_for_defaults(target: Target) -> Result<Vec<Triple>> {
    triples(target, |triple, has_format| {
        let plain_system =
            triple.sub_arch().is_empty() && matches!(triple.os(), Os::Unknown | Os::Linux);
        !has_format
            && (!triple.is_big_endian() || triple.arch().name == triple.arch().family)
            && (plain_system || triple.environment() == usual_environment(triple))
    })
}

/// Sub-architectures are tried in every environment only on Darwin, where they choose the ABI.
fn triples_for_layouts(target: Target) -> Result<Vec<Triple>> {
    triples(target, |triple, has_format| {
        let common = [usual_environment(triple), Environment::Eabi].contains(&triple.environment());
        match (
            triple.sub_arch().is_empty() || target != Target::Arm,
            has_format,
        ) {
            (true, false) => true,
            (true, true) => common,
            (false, false) => common || triple.os().is_darwin() && !triple.is_big_endian(),
            (false, true) => common && triple.os() == Os::Unknown,
        }
    })
}

fn usual_environment(triple: &Triple) -> Environment {
    if triple.os() == Os::Windows {
        Environment::Msvc
    } else {
        Environment::Unknown
    }
}

fn triples(target: Target, is_wanted: impl Fn(&Triple, bool) -> bool) -> Result<Vec<Triple>> {
    let mut triples = Vec::new();
    for arch in architectures(target) {
        for system in systems(target) {
            for format in ["", "-elf", "-macho", "-coff"] {
                let triple = Triple::parse(&format!("{arch}-unknown-{system}{format}"))?;
                if !is_wanted(&triple, !format.is_empty()) {
                    break;
                }
                triples.push(triple);
            }
        }
    }
    Ok(triples)
}

/// Every OS, alone and with each environment.
fn systems(target: Target) -> impl Iterator<Item = String> {
    operating_systems(target).into_iter().flat_map(|os| {
        Environment::iter().map(move |environment| match environment {
            Environment::Unknown => os.to_string(),
            _ => format!("{os}-{environment}"),
        })
    })
}
