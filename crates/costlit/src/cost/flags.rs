//! The flags of `costlit cost`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Parser, ValueEnum};
use costlit_cost_model::{CostKind, Release};
use costlit_cost_report::{
    Detail, Instructions, Limits, Listing, Question, TextOptions, Tolerance,
};

const EXAMPLES: &str = "\
Examples:
  costlit cost loop.ll                                 Totals, dearest first
  costlit cost loop.ll --cpu haswell --cpu znver4      A column for each CPU
  costlit cost loop.ll --explain=%sum                  Why an instruction costs what it does
  costlit cost loop.ll --llvm 19,22 --moved            What changed between releases, and when
  costlit cost new.ll --compare old.ll                 What changed, by function
  costlit cost loop.ll --format html > loop.html       A page to explore
  costlit cost *.ll --baseline costs.json              Fail if a function got dearer
  clang -O2 -g -S -emit-llvm -o - loop.c | costlit cost --show lines";

/// Show totals, comparisons and explanations of costs
#[derive(Parser)]
#[command(name = "costlit cost", after_help = EXAMPLES)]
pub(crate) struct Flags {
    /// Files of IR, or folders of them; standard input if there are none, or for `-`
    #[arg(value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,

    /// Price for this CPU, `native` or `all`, whatever the functions say; repeat it for a column each
    #[arg(long, value_delimiter = ',', value_parser = NonEmptyStringValueParser::new(), help_heading = "Machine")]
    cpu: Vec<String>,
    /// Price for this triple instead of the module's; repeat it for a column each
    #[arg(
        long,
        value_name = "TRIPLE",
        value_delimiter = ',',
        help_heading = "Machine"
    )]
    pub(super) target: Vec<String>,
    /// Turn features on or off, as in +avx2,-fma
    #[arg(
        long,
        value_name = "LIST",
        allow_hyphen_values = true,
        help_heading = "Machine"
    )]
    features: Vec<String>,
    /// What to measure, throughput by default; repeat it for a column each
    #[arg(long, value_delimiter = ',', value_parser = kinds(), help_heading = "Machine")]
    kind: Vec<Vec<CostKind>>,
    /// The release that answers; repeat it for a column each
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = release, help_heading = "Machine")]
    pub(super) llvm: Vec<Release>,
    /// Cost rows that win over the built-in ones
    #[arg(long, value_name = "FILE", help_heading = "Machine")]
    pub(super) costs: Option<PathBuf>,
    /// Take the costs from this real opt, without explanations
    #[arg(long, value_name = "PATH", conflicts_with_all = ["llvm", "costs", "explain", "list"], help_heading = "Machine")]
    pub(super) opt: Option<PathBuf>,
    /// List what is modelled
    #[arg(long, value_name = "WHAT", num_args = 0..=1, default_missing_value = "targets", conflicts_with = "files", help_heading = "Machine")]
    pub(super) list: Option<List>,

    /// Only the function of this name, or else those whose names contain it; can be repeated
    #[arg(short, long, value_name = "NAME", help_heading = "Output")]
    function: Vec<String>,
    /// What to break each function down into: by default blocks, or operations in a comparison
    #[arg(long, value_name = "WHAT", help_heading = "Output")]
    show: Option<Show>,
    /// Show only the N dearest entries of each list
    #[arg(long, value_name = "N", help_heading = "Output")]
    top: Option<NonZeroUsize>,
    /// Show the calculation of every instruction, or of some lines of the IR, %values or opcodes
    #[arg(long, value_name = "WHICH", num_args = 0.., require_equals = true, value_delimiter = ',', help_heading = "Output")]
    explain: Option<Vec<String>>,
    /// List only the instructions whose cost differs between the releases, and when each moved
    #[arg(long, requires = "llvm", conflicts_with_all = ["show", "earlier", "list"], help_heading = "Output")]
    moved: bool,
    /// Show the loop vectorizer's remarks from this file or folder beside each loop; can be repeated
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(super) remarks: Vec<PathBuf>,
    /// The form of the report
    #[arg(long, default_value = "text", help_heading = "Output")]
    pub(super) format: Format,
    /// List every feature, and the unchanged functions of a comparison
    #[arg(short, long, help_heading = "Output")]
    verbose: bool,

    /// Show what changed since this earlier version of the file or folder
    #[arg(long, value_name = "OLD", group = "earlier", help_heading = "Changes")]
    pub(super) compare: Option<PathBuf>,
    /// Exit with status 1 if a function is dearer than in this baseline
    #[arg(long, value_name = "FILE", group = "earlier", help_heading = "Changes")]
    pub(super) baseline: Option<PathBuf>,
    /// How much dearer a loop or other code may get: a cost such as 3, a share such as 5%, or both
    #[arg(
        long,
        value_name = "AMOUNT",
        requires = "earlier",
        help_heading = "Changes"
    )]
    tolerance: Vec<Tolerance>,
    /// Also fail if all functions together, with those added, get dearer by more than this
    #[arg(
        long,
        value_name = "AMOUNT",
        requires = "baseline",
        help_heading = "Changes"
    )]
    total_tolerance: Option<Tolerance>,
    /// Also fail if more than N functions are not in the baseline
    #[arg(
        long,
        value_name = "N",
        requires = "baseline",
        help_heading = "Changes"
    )]
    max_added: Option<usize>,
    /// Write each function's costs as a baseline, unless --baseline fails
    #[arg(long, value_name = "FILE", help_heading = "Changes")]
    pub(super) save_baseline: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
    Html,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum List {
    #[value(alias = "releases")]
    Targets,
    Cpus,
    Features,
}

#[derive(Clone, Copy, ValueEnum)]
enum Show {
    Functions,
    Loops,
    Operations,
    Blocks,
    Instructions,
    Lines,
}

impl Flags {
    pub(super) fn question(&self) -> Question {
        let mut question = Question::default();
        question.releases.clone_from(&self.llvm);
        question.cpus.clone_from(&self.cpu);
        question.kinds = self.kind.concat();
        question.targets.clone_from(&self.target);
        question.features = Some(self.features.join(",")).filter(|list| !list.is_empty());
        question.functions.clone_from(&self.function);
        question.explain = match self.explain.as_deref() {
            _ if self.format == Format::Html && self.opt.is_none() => Some(Instructions::All),
            Some([]) => Some(Instructions::All),
            Some(names) => Some(Instructions::Named(names.to_vec())),
            None => None,
        };
        question.traces_moves = self.moved;
        question.omits_instructions = self.format == Format::Text
            && self.compare.is_none()
            && matches!(
                self.show,
                None | Some(Show::Functions | Show::Loops | Show::Blocks)
            );
        question
    }

    pub(super) fn shows_source_text(&self) -> bool {
        self.format != Format::Text
            || self.explain.is_some()
            || matches!(self.show, Some(Show::Lines))
    }

    pub(super) fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.tolerance = (self.tolerance.iter().copied()).fold(limits.tolerance, Tolerance::or);
        limits.total = self.total_tolerance;
        limits.added_functions = self.max_added;
        limits
    }

    pub(super) fn text_options(&self) -> TextOptions {
        let mut options = TextOptions::default();
        options.detail = self.show.map(|show| match show {
            Show::Functions => Detail::Functions,
            Show::Loops => Detail::Loops,
            Show::Operations => Detail::Operations,
            Show::Blocks => Detail::Blocks,
            Show::Instructions => Detail::Instructions,
            Show::Lines => Detail::Lines,
        });
        options.top = self.top.map(usize::from);
        options.verbose = self.verbose;
        options
    }
}

impl From<List> for Listing {
    fn from(list: List) -> Self {
        match list {
            List::Targets => Self::Targets,
            List::Cpus => Self::Cpus,
            List::Features => Self::Features,
        }
    }
}

fn kinds() -> impl TypedValueParser<Value = Vec<CostKind>> {
    PossibleValuesParser::new(["throughput", "latency", "code-size", "size-latency", "all"]).map(
        |name| {
            name.parse()
                .map_or_else(|_| CostKind::ALL.into(), |kind| vec![kind])
        },
    )
}

pub(super) fn release(number: &str) -> Result<Release, String> {
    number
        .parse()
        .ok()
        .and_then(Release::from_number)
        .ok_or_else(|| {
            let known: Vec<_> = Release::ALL
                .iter()
                .map(|each| each.number().to_string())
                .collect();
            format!("the modelled releases are {}", known.join(", "))
        })
}
