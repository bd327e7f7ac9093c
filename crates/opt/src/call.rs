//! One command line of opt, resolved into settings.

use std::borrow::Cow;

use costlit_cost_model::{CostKind, IntrinsicStrategy, Model, Settings, layout_of};
use costlit_ir::{AttributeGroups, Module};
use costlit_release::Release;
use costlit_subtarget::{Arch, Target, Triple};

use crate::attributes;
use crate::flags::{FlagError, has_choice};
use crate::style::{Printer, Style};
use crate::words::Words;

const COST_PASS: &str = "print<cost-model>";
const DISCARD: &str = "/dev/null";
/// The usual flags that the model need not see by name. Models share more when their flags agree.
const READ_HERE: [&str; 6] = [
    "passes",
    "disable-output",
    "cost-kind",
    "mtriple",
    "mcpu",
    "mattr",
];

/// A call of opt that prints costs.
#[derive(Clone, Debug)]
pub struct Call {
    settings: Settings,
    pub(crate) style: Style,
    /// None for all four.
    pub(crate) kind: Option<CostKind>,
    architecture: Option<&'static Arch>,
    input: Option<String>,
    pub(crate) ignores_output_file: bool,
}

/// Whether opt, given these arguments, would print costs and do nothing else.
///
/// A flag that is not modelled does not change the answer: [`Call::parse`] names it.
pub fn prints_only_costs(args: &[impl AsRef<str>]) -> bool {
    printer(&Words::split(args)).is_ok()
}

impl Call {
    /// Reads opt's arguments, without the program's name. With no release given, the legacy
    /// printer is LLVM 14's and the other is the newest release's.
    pub fn parse(args: &[impl AsRef<str>], release: Option<Release>) -> Result<Self, FlagError> {
        let mut words = Words::split(args);
        if let Some(error) = words.error.take() {
            return Err(error);
        }
        if let [first, second, ..] = words.inputs[..] {
            return Err(FlagError::SecondInput(first.to_owned(), second.to_owned()));
        }
        let printer = printer(&words)?;
        let release = release.unwrap_or(printer.default_release());
        let absent = |what| FlagError::NotInRelease { what, release };
        let mut flags = words.flags.iter().map(|(flag, _)| flag);
        if let Some(flag) = flags.find(|flag| !release.has(flag.releases)) {
            return Err(absent(format!("-{}", flag.name)));
        }
        let mut choices = words.flags.iter();
        if let Some((flag, value)) = choices.find(|(flag, value)| !has_choice(release, flag, value))
        {
            return Err(absent(format!("-{}={value}", flag.name)));
        }
        let kind = match words.last("cost-kind") {
            Some("all") => None,
            Some("latency") => Some(CostKind::Latency),
            Some("code-size") => Some(CostKind::CodeSize),
            Some("size-latency") => Some(CostKind::SizeLatency),
            _ => Some(CostKind::Throughput),
        };
        let input = words.inputs.first().filter(|&&input| input != "-");
        Ok(Self {
            settings: settings(&words, release),
            style: Style::of(release, printer)
                .ok_or_else(|| absent(format!("-passes={COST_PASS}")))?,
            kind,
            architecture: words.last("march").and_then(Arch::of_march),
            input: input.map(|&input| input.to_owned()),
            ignores_output_file: words.is_on("disable-output") && words.last("o").is_some(),
        })
    }

    /// The file to read, or None for standard input.
    pub fn input(&self) -> Option<&str> {
        self.input.as_deref()
    }

    /// The release that answers.
    pub fn release(&self) -> Release {
        self.settings.release
    }

    /// The cost kinds that the report shows.
    pub fn kinds(&self) -> &[CostKind] {
        match &self.kind {
            Some(kind) => std::slice::from_ref(kind),
            None => &CostKind::ALL,
        }
    }

    /// A printer that numbers attribute groups as this call does.
    pub fn printer<'m>(&self, module: &'m Module, model: &'m Model) -> costlit_ir::Printer<'m> {
        let groups = self.attribute_groups(module, model);
        costlit_ir::Printer::with_groups(module, model.layout(), groups)
    }

    pub(crate) fn attribute_groups(&self, module: &Module, model: &Model) -> AttributeGroups {
        let has_target = model.triple().target().is_some();
        AttributeGroups::new(module, || {
            attributes::from_flags(&self.settings, has_target)
        })
    }

    pub(crate) fn triple_flag(&self) -> Option<&str> {
        self.settings.triple.as_deref()
    }

    /// The target of a module with this triple, unless `-march` changes it.
    pub(crate) fn target_for(&self, triple: &str) -> Option<Target> {
        Triple::parse(self.triple_flag().unwrap_or(triple))
            .ok()?
            .target()
    }

    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }

    /// The settings for one module. `-march` replaces the architecture of a triple but not its
    /// data layout, and does nothing where there is no triple.
    pub fn settings_for(&self, module: &Module) -> Cow<'_, Settings> {
        let triple = self.settings.triple.as_deref().or(module.triple());
        let (Some(architecture), Some(triple)) = (
            &self.architecture,
            triple.filter(|triple| !triple.is_empty()),
        ) else {
            return Cow::Borrowed(&self.settings);
        };
        let rest = triple.find('-').map_or("", |dash| &triple[dash..]);
        let mut settings = self.settings.clone();
        settings.triple = Some(format!("{architecture}{rest}"));
        if module.data_layout().is_none_or(str::is_empty) {
            let abi = self.settings.flags.get("target-abi").unwrap_or("");
            let original = || layout_of(&Triple::parse(triple).ok()?, self.release(), abi);
            settings.data_layout = settings.data_layout.or_else(original);
        }
        Cow::Owned(settings)
    }
}

fn printer(words: &Words) -> Result<Printer, FlagError> {
    let pipeline = words.last("passes").or(words.last("p"));
    let output = words.last("o");
    if words.is_on("analyze") {
        return match (pipeline, output) {
            (Some(_), _) => Err(FlagError::Conflict("passes")),
            _ if words.is_on("disable-output") => Err(FlagError::Conflict("disable-output")),
            _ if !words.is_on("cost-model") => Err(FlagError::NoPrinter),
            (_, Some(file)) if file != "-" => Err(FlagError::WritesFile(file.to_owned())),
            _ => Ok(Printer::Legacy),
        };
    }
    check_pipeline(pipeline.ok_or(FlagError::NoPrinter)?)?;
    if words.is_on("disable-output") || output == Some(DISCARD) {
        Ok(Printer::Pass)
    } else {
        Err(FlagError::WritesModule)
    }
}

fn check_pipeline(pipeline: &str) -> Result<(), FlagError> {
    let mut passes = pipeline;
    for manager in ["module(", "function("] {
        let inner = passes
            .strip_prefix(manager)
            .and_then(|rest| rest.strip_suffix(')'));
        passes = inner.unwrap_or(passes);
    }
    if passes == COST_PASS {
        return Ok(());
    }
    let other = passes.split(',').find(|&pass| pass != COST_PASS);
    Err(FlagError::Pass(other.unwrap_or(passes).to_owned()))
}

fn settings(words: &Words, release: Release) -> Settings {
    let text = |name| {
        words
            .last(name)
            .filter(|value| !value.is_empty())
            .map(str::to_owned)
    };
    let features: Vec<&str> = words.values("mattr").collect();
    let mut settings = Settings::default();
    settings.release = release;
    settings.triple = text("mtriple");
    settings.cpu = text("mcpu");
    settings.data_layout = text("data-layout");
    settings.features = (!features.is_empty()).then(|| features.join(","));
    settings.intrinsic_strategy = match words.last("intrinsic-cost-strategy") {
        Some("intrinsic-cost") => IntrinsicStrategy::IntrinsicCost,
        Some("type-based-intrinsic-cost") => IntrinsicStrategy::TypeBased,
        _ if words.is_on("type-based-intrinsic-cost") => IntrinsicStrategy::TypeBased,
        _ => IntrinsicStrategy::InstructionCost,
    };
    for &(flag, value) in &words.flags {
        if !READ_HERE.contains(&flag.name) {
            settings.flags.set(flag.name, value);
        }
    }
    settings
}
