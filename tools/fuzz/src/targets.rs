//! One function for each parser. Each takes any bytes, and must neither panic nor hang.
//!
//! Where a target has options, the input's last byte picks them. No command is ever run.

use std::borrow::Cow;
use std::cell::Cell;
use std::io;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use bstr::ByteSlice;
use costlit_check_engine::syntax::Invocation;
use costlit_cost_model::{CostKind, Model, Settings, UserRows};
use costlit_cost_report::{Baseline, Detail, Input, Limits, Question, Remarks, Report};
use costlit_filecheck::command::{self, Host};
use costlit_ir::{DataLayout, Dialect, Module, Printer};
use costlit_posix_regex::{Builder, Fragment};
use costlit_suite::{DiscoveryOptions, Script, Test, discover};
use rayon::{ThreadPool, ThreadPoolBuilder};
use strum::{Display, EnumString, VariantArray};

use crate::{functions_of_type, machines, root};

/// Stands between the checks, or the regex, and the text to search.
pub(crate) const SEPARATOR: &[u8] = b"\n====\n";

const FILECHECK_FLAGS: [&str; 8] = [
    "--allow-empty",
    "--strict-whitespace",
    "--match-full-lines",
    "--ignore-case",
    "--enable-var-scope",
    "-vv",
    "--implicit-check-not={{x+}}",
    "--allow-deprecated-dag-overlap",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Target {
    /// Parse IR, then print and price each instruction
    Ir,
    /// Do the same from bitcode or an object file
    Bitcode,
    /// Parse check lines, match them, render the diagnostics and the diff, and repair them
    Checks,
    /// Parse a regex and search with it
    Regex,
    /// Parse a shell command
    Shell,
    /// Lint a test, parse its directives and expand its RUN lines
    RunLines,
    /// Parse a cost file and price instructions with its rows
    Costs,
    /// Read remarks, a baseline or a symbol, or find and judge the loops of some IR
    Report,
}

impl Target {
    /// Whether the parser accepted the input.
    pub fn run(self, input: &[u8]) -> bool {
        let (&choice, text) = input.split_last().unwrap_or((&0, input));
        let outcome = match self {
            Self::Ir | Self::Bitcode => ir(text, choice),
            Self::Checks => checks(text, choice),
            Self::Regex => regex(text, choice),
            Self::Shell => shell(&text.to_str_lossy()),
            Self::RunLines => run_lines(text, choice),
            Self::Costs => costs(text, choice),
            Self::Report => report(text),
        };
        outcome.is_some()
    }
}

fn pick<T>(options: &[T], choice: u8) -> &T {
    &options[usize::from(choice) % options.len()]
}

fn report(text: &[u8]) -> Option<()> {
    let mut question = Question::default();
    let mut remarks = Remarks::default();
    if remarks.read("", text).is_ok() {
        question.remarks = Some(Arc::new(remarks));
    }
    let report = |ir| Report::new(&[Input::new("blend.ll", ir)], &question).ok();
    let mut blend = report(include_bytes!("../../../docs/tutorial/blend.ll"))?;
    let named = [b"define void @\"", text, b"\"() {\nret void\n}"].concat();
    match Baseline::parse("", text) {
        Ok(baseline) => blend.check("", &baseline, Limits::default()).ok()?,
        Err(_) => {
            let other = report(text).or_else(|| report(&named))?;
            (blend.compare("", &other, Limits::default(), Detail::Instructions)).ok()?;
        }
    }
    (!blend.to_text(&Default::default()).is_empty()).then_some(())
}

fn ir(text: &[u8], choice: u8) -> Option<()> {
    let call = &pick(machines(), choice).1;
    let module = parse_on_one_and_two_threads(text, call.release().into())?;
    let settings = call.settings_for(&module);
    let model = Model::new(&module, &settings).ok()?;
    (module.check_target(text, model.triple().as_str(), model.layout())).ok()?;
    let (mut printer, mut printed) = (call.printer(&module, &model), Vec::new());
    for inst in module.definitions().flat_map(|each| each.instructions()) {
        printed.clear();
        printer.instruction(inst.id(), &mut printed);
    }
    price_all(&module, &settings).map(drop)
}

/// A second thread has a reader of its own for metadata.
fn parse_on_one_and_two_threads(text: &[u8], dialect: Dialect) -> Option<Module> {
    static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
        let pool = ThreadPoolBuilder::new().num_threads(2).build();
        pool.expect("two threads can start")
    });
    let (alone, helped) = (
        Module::parse(text, dialect),
        Module::parse_on_threads(text, dialect, &POOL, &|_| {}),
    );
    let printed = |module: &Module| {
        let (layout, mut printed) = (DataLayout::default(), Vec::new());
        let mut printer = Printer::new(module, &layout);
        for inst in module.definitions().flat_map(|each| each.instructions()) {
            printer.instruction(inst.id(), &mut printed);
        }
        printed
    };
    assert!(alone.as_ref().ok().map(printed) == helped.as_ref().ok().map(printed));
    alone.ok()
}

/// Asks for every cost, going on past what is not modelled. Gives the number of answers.
pub fn price_all(module: &Module, settings: &Settings) -> Option<usize> {
    let model = Model::new(module, settings).ok()?;
    let mut answers = 0;
    for function in module.definitions() {
        let costs = model.function(function).ok()?;
        for inst in function.instructions() {
            let one_by_one = CostKind::ALL.map(|kind| costs.cost(inst.id(), kind).ok());
            if let Ok(together) = costs.costs(inst.id()) {
                assert_eq!(together.map(Some), one_by_one);
            }
            answers += one_by_one.iter().flatten().count();
        }
    }
    Some(answers)
}

/// Cancels a search that keeps asking. It would end at its step limit, but waste the run's time.
#[derive(Default)]
struct Patience(Cell<u32>);

impl Patience {
    fn is_spent(&self) -> bool {
        self.0.replace(self.0.get() + 1) > 8
    }
}

struct Files<'a> {
    checks: &'a [u8],
    input: &'a [u8],
    patience: Patience,
}

impl Host for Files<'_> {
    fn read_file(&self, _: &Path) -> io::Result<Vec<u8>> {
        Ok(self.checks.to_vec())
    }

    fn read_stdin(&self) -> io::Result<Cow<'_, [u8]>> {
        Ok(self.input.into())
    }

    fn is_cancelled(&self) -> bool {
        self.patience.is_spent()
    }
}

fn halves(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_once_str(SEPARATOR).unwrap_or((text, text))
}

fn checks(text: &[u8], choice: u8) -> Option<()> {
    let (checks, input) = halves(text);
    let chosen = (0..8).filter(|bit| choice >> bit & 1 == 1);
    let mut args = vec!["checks", "-DTEXT=a", "-D#%x,NUMBER=10"];
    args.extend(chosen.map(|bit| FILECHECK_FLAGS[bit]));
    let files = Files {
        checks,
        input,
        patience: Patience::default(),
    };
    let status = command::run(&args, None, &files).status;
    if status == 1 {
        let options = Invocation::parse(&args, None).ok()?.options;
        costlit_diff::render(
            &costlit_diff::differences(checks, &options, input, "a"),
            "a",
        );
        costlit_diff::repair(checks, &[(&options, input)]).apply(checks);
    }
    (status < 2).then_some(())
}

fn regex(text: &[u8], choice: u8) -> Option<()> {
    let (pattern, haystack) = halves(text);
    let ignore_case = choice & 1 == 1;
    let fragment = Fragment::parse(pattern, ignore_case).ok()?;
    let mut builder = Builder::new(ignore_case);
    let group = (choice & 2 != 0).then(|| builder.open_group());
    builder.fragment(&fragment);
    if let Some(group) = group {
        builder.close_group(group);
        if choice & 4 != 0 {
            builder.backreference(group);
        }
    }
    let (mut regex, patience) = (builder.build(), Patience::default());
    if let Ok(Some(found)) = regex.find(haystack, &|| patience.is_spent()) {
        assert!(haystack.get(found.clone()).is_some());
        if let Some(captured) = group.map(|group| regex.group(group)) {
            assert!(found.start == captured.start && captured.end <= found.end);
        }
    }
    Some(())
}

fn shell(line: &str) -> Option<()> {
    costlit_shell::parse_bash(line);
    let list = costlit_shell::parse(line).ok()?;
    assert!(list.commands().all(|command| !command.words.is_empty()));
    Some(())
}

fn run_lines(text: &[u8], choice: u8) -> Option<()> {
    static TEST: LazyLock<Test> = LazyLock::new(|| {
        let path = root().join("lit-tests/lit/quoting.test");
        let discovery = discover(&[path], &DiscoveryOptions::default());
        discovery.expect("the test is there").tests.remove(0)
    });
    let mut test = TEST.clone();
    Arc::make_mut(&mut test.config).recursion_limit = *pick(&[None, Some(10)], choice);
    if let Ok(findings) = costlit_lint::lint_text(&test, text) {
        let repaired = costlit_lint::fix(text, &findings);
        assert_eq!(repaired.lines().count(), text.lines().count());
    }
    let script = Script::parse(text).ok()?;
    script.used_features();
    for condition in [&script.requires, &script.unsupported, &script.xfail]
        .into_iter()
        .flatten()
    {
        condition.holds(&test.config.features);
    }
    for line in script.expand(&test, Path::new("/temporary")).ok()? {
        shell(&line.text);
    }
    Some(())
}

fn costs(text: &[u8], choice: u8) -> Option<()> {
    static MODULES: LazyLock<Vec<Module>> = LazyLock::new(|| {
        let release = Settings::default().release;
        let parse = |ir: &String| Module::parse(ir.as_bytes(), release).ok();
        let functions = ["<4 x i32>", "<64 x float>"].map(functions_of_type);
        functions.iter().flatten().filter_map(parse).collect()
    });
    let rows = Arc::new(UserRows::parse("costs", text).ok()?);
    let mut call = pick(machines(), choice).1.clone();
    let settings = call.settings_mut();
    settings.user_rows = Some(rows);
    // A sample keeps each run short. The length changes with most mutations.
    for module in MODULES.iter().skip(text.len() % 8).step_by(8) {
        price_all(module, settings);
    }
    Some(())
}
