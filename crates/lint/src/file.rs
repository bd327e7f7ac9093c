//! A test as every rule sees it.

use std::cell::OnceCell;

use costlit_cost_test::{Line, lines};
use costlit_suite::{RunLine, Script, Test};

use crate::enabled::Enabled;
use crate::input::Input;
use crate::scan::{Scan, scan};

pub(crate) struct TestFile<'a> {
    pub(crate) test: &'a Test,
    pub(crate) text: &'a [u8],
    pub(crate) script: &'a Script,
    /// The RUN lines after substitution.
    pub(crate) commands: &'a [RunLine],
    pub(crate) enabled: Enabled,
    pub(crate) scan: Scan<'a>,
    // A clean file needs none of these.
    lines: OnceCell<Vec<Line<'a>>>,
    input: OnceCell<Input>,
    run_text: OnceCell<[String; 2]>,
}

impl<'a> TestFile<'a> {
    pub(crate) fn new(
        test: &'a Test,
        text: &'a [u8],
        script: &'a Script,
        commands: &'a [RunLine],
    ) -> Self {
        let enabled = match script.run_lines().next() {
            Some(_) => Enabled::by_run_lines(test, commands),
            None => Enabled::by_convention(text),
        };
        Self {
            test,
            text,
            script,
            commands,
            scan: scan(text, &enabled),
            enabled,
            lines: OnceCell::new(),
            input: OnceCell::new(),
            run_text: OnceCell::new(),
        }
    }

    pub(crate) fn has_run_lines(&self) -> bool {
        self.script.run_lines().next().is_some()
    }

    pub(crate) fn lines(&self) -> &[Line<'a>] {
        self.lines.get_or_init(|| lines(self.text).collect())
    }

    /// Counted from 1.
    pub(crate) fn line(&self, number: usize) -> Option<Line<'a>> {
        self.lines().get(number.checked_sub(1)?).copied()
    }

    pub(crate) fn input(&self) -> &Input {
        self.input.get_or_init(|| Input::of(self))
    }

    /// All RUN lines as they are written, and after substitution without the test's own path.
    pub(crate) fn run_text(&self) -> &[String; 2] {
        self.run_text.get_or_init(|| {
            let joined = |lines: Vec<&RunLine>| {
                let texts: Vec<&str> = lines.iter().map(|run| run.text.as_str()).collect();
                costlit_shell::reveal(&texts.join("\n"))
            };
            let path = &self.test.path;
            let expanded = joined(self.commands.iter().collect())
                .replace(&*path.to_string_lossy(), "")
                .replace(&*path.parent().unwrap_or(path).to_string_lossy(), "");
            [joined(self.script.run_lines().collect()), expanded]
        })
    }
}
