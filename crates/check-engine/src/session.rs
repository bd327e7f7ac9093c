//! One run, from the texts to what is printed.

use std::borrow::Cow;

use crate::canonical::canonicalize;
use crate::check_file::View;
use crate::matching::Matcher;
use crate::parse::{Defines, Parser, implicit_source};
use crate::report::{
    DumpFilter, DumpSettings, Log, Page, Source, SourceText, Sources, Verbosity, write_dump,
    write_message,
};
use crate::{CheckFile, Diagnostic, Options, Report, Verdict};

const DEFAULT_CONTEXT: usize = 5;

/// When to dump the input. Of two requests, the greater wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DumpWhen {
    Never,
    Fail,
    Always,
    /// Explain the dump, and check nothing.
    Help,
}

/// The options that change only what is printed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Presentation {
    pub(crate) verbosity: Verbosity,
    pub(crate) dump: Option<DumpWhen>,
    pub(crate) dump_filter: Option<DumpFilter>,
    pub(crate) dump_context: Option<usize>,
    pub(crate) color: Option<bool>,
}

/// Reads the input, once the checks are known to be well formed. An error is printed as it is.
pub(crate) type ReadInput<'a> = &'a dyn Fn() -> Result<Cow<'a, [u8]>, Vec<u8>>;

pub(crate) struct Session<'a> {
    pub(crate) options: &'a Options,
    pub(crate) presentation: &'a Presentation,
    pub(crate) check_file: View<'a>,
    pub(crate) check_name: &'a [u8],
    pub(crate) input_name: &'a [u8],
    pub(crate) is_cancelled: &'a dyn Fn() -> bool,
}

pub(crate) struct Ending {
    pub(crate) verdict: Verdict,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) text: Vec<u8>,
}

impl Session<'_> {
    pub(crate) fn run(&self, read_input: ReadInput<'_>) -> Ending {
        let options = self.options;
        let defines = Defines::new(&options.defines);
        let implicit: Vec<_> = options
            .implicit_check_not
            .iter()
            .map(|pattern| implicit_source(pattern))
            .collect();
        let mut log = Log::new(self.presentation.verbosity);
        let finish = |log: &Log, verdict, input: Option<&[u8]>| {
            let sources = Sources {
                check_file: SourceText::new(self.check_name, self.check_file.text)
                    .with_lines(self.check_file.lines),
                input: SourceText::new(self.input_name, input.unwrap_or_default()),
                defines: SourceText::new(b"Global defines", &defines.text),
                implicit: implicit
                    .iter()
                    .map(|text| SourceText::new(b"command line", text))
                    .collect(),
            };
            self.present(log, &sources, verdict, input.is_some())
        };

        let mut parser = Parser::new(options);
        let (values, problems) = parser.define(&defines);
        if !problems.is_empty() {
            problems
                .into_iter()
                .for_each(|problem| _ = log.problem(Source::Defines, problem));
            return finish(&log, Verdict::Error, None);
        }
        let plan = match parser.plan(&self.check_file, &implicit, &mut log) {
            Ok(plan) => plan,
            Err(verdict) => return finish(&log, verdict, None),
        };
        let input = match read_input() {
            Ok(input) => input,
            Err(complaint) => {
                let mut ending = finish(&log, Verdict::Error, None);
                ending.text.extend(complaint);
                return ending;
            }
        };
        let input = &canonicalize(&input, options.strict_whitespace);
        let is_cancelled = self.is_cancelled;
        let matcher = Matcher {
            plan: &plan,
            input,
            options,
            values,
            is_cancelled,
            log: &mut log,
            bytes_since_poll: 0,
        };
        let verdict = matcher.run();
        finish(&log, verdict, Some(input))
    }

    fn present(
        &self,
        log: &Log,
        sources: &Sources<'_>,
        verdict: Verdict,
        has_input: bool,
    ) -> Ending {
        let presentation = self.presentation;
        let when = presentation.dump.unwrap_or(DumpWhen::Fail);
        let mut page = Page::new(presentation.color == Some(true));
        let mut diagnostics = Vec::new();
        for message in log
            .messages
            .iter()
            .filter(|message| !message.is_progress || when == DumpWhen::Never)
        {
            write_message(&mut page, message, sources);
            diagnostics.push(Diagnostic {
                severity: message.severity,
                location: message.place.map(|place| sources.locate(place)),
                message: message.text.clone(),
            });
        }
        let default_filter = match (when, verdict) {
            (DumpWhen::Always, Verdict::Pass | Verdict::Fail) => Some(DumpFilter::All),
            (DumpWhen::Fail, Verdict::Fail) => Some(DumpFilter::Error),
            _ => None,
        };
        if let Some(default_filter) = default_filter.filter(|_| has_input) {
            let settings = DumpSettings {
                filter: presentation.dump_filter.unwrap_or(default_filter),
                context: presentation.dump_context.unwrap_or(DEFAULT_CONTEXT),
            };
            write_dump(&mut page, log, sources, settings);
        }
        Ending {
            verdict,
            diagnostics,
            text: page.finish(),
        }
    }
}

/// A run on texts that have no file.
pub(crate) fn report(file: &CheckFile, input: &[u8], options: &Options) -> Report {
    if let Err(message) = options.validate_prefixes() {
        return refusal(message);
    }
    if input.is_empty() && !options.allow_empty {
        return refusal("the input is empty".to_owned());
    }
    let session = Session {
        options,
        presentation: &Presentation::default(),
        check_file: file.view(options),
        check_name: b"<checks>",
        input_name: b"<input>",
        is_cancelled: &|| false,
    };
    let Ending {
        verdict,
        diagnostics,
        text,
    } = session.run(&|| Ok(input.into()));
    Report {
        verdict,
        diagnostics,
        text: String::from_utf8_lossy(&text).into_owned(),
    }
}

fn refusal(message: String) -> Report {
    Report {
        verdict: Verdict::Error,
        text: format!("error: {message}\n"),
        diagnostics: vec![Diagnostic {
            severity: crate::Severity::Error,
            location: None,
            message,
        }],
    }
}
