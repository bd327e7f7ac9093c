//! The checks of one function.

use std::hash::{Hash, Hasher};

use bstr::ByteSlice;
use costlit_cost_test::pattern::squeeze;

use super::naming::{Captured, Namer};
use super::options::Options;
use super::printed::Function;
use super::values::is_number;
use crate::style::NewLine;

/// What is checked of a function. Runs whose bodies are equal can share a block.
pub(super) struct Body<'a> {
    function: Function<'a>,
    attributes: Option<&'a [u8]>,
    lines: Vec<Line<'a>>,
    /// All that is checked, as one text.
    key: Vec<u8>,
}

struct Line<'a> {
    printed: &'a [u8],
    indent: usize,
    /// Without its comment and needless spaces. It may be empty.
    code: Vec<u8>,
}

impl PartialEq for Body<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Body<'_> {}

impl Hash for Body<'_> {
    fn hash<State: Hasher>(&self, state: &mut State) {
        self.key.hash(state);
    }
}

impl<'a> Body<'a> {
    pub(super) fn new(function: &Function<'a>, options: &Options) -> Self {
        let mut printed = function.body.clone();
        options.note.filter(&mut printed);
        let lines: Vec<Line> = printed
            .into_iter()
            .map(|line| scrubbed(line, options))
            .collect();
        let attributes = function
            .attributes
            .filter(|_| options.note.has("--check-attributes"));
        let mut parts = vec![attributes.unwrap_or_default()];
        if options.checks_signature {
            parts.push(function.signature);
            parts.extend((options.version >= 2).then_some(function.result));
        }
        parts.extend(lines.iter().map(|line| &line.code[..]));
        Self {
            function: function.clone(),
            attributes,
            key: parts.join(&b'\n'),
            lines,
        }
    }

    /// Writes the block without its separator, and returns what it captured for later blocks.
    pub(super) fn write(
        &self,
        prefix: &str,
        options: &Options,
        earlier: &[&Captured],
        out: &mut Vec<NewLine<'a>>,
    ) -> Captured {
        let mut namer = Namer::for_function(
            options,
            earlier,
            self.lines.iter().map(|line| &line.code[..]),
        );
        if let Some(attributes) = self.attributes {
            out.push(NewLine::check(
                format!("; {prefix}: "),
                namer.text(attributes),
            ));
        }
        self.write_header(prefix, options, &mut namer, out);
        let mut follows_gap = false;
        for line in &self.lines {
            if line.code.is_empty() {
                follows_gap = true;
                continue;
            }
            let suffix = match follows_gap {
                true => ":       ",
                false if options.note.is_filtered() => ":  ",
                false => "-NEXT:  ",
            };
            let lead = format!("; {prefix}{suffix}{:1$}", "", line.indent);
            out.push(NewLine::check(lead, namer.pattern(&line.code)).printed(line.printed));
            follows_gap = false;
        }
        namer.added
    }

    /// A label cannot capture, so a signature that does goes on a line of its own.
    fn write_header(
        &self,
        prefix: &str,
        options: &Options,
        namer: &mut Namer,
        out: &mut Vec<NewLine>,
    ) {
        let Function {
            result,
            symbol,
            signature,
            ..
        } = self.function;
        let lead = format!("; {prefix}-LABEL: ");
        let symbol = namer.text(symbol);
        if !options.checks_signature {
            return out.push(NewLine::check(lead, [&symbol[..], b"("].concat()));
        }
        let result = match options.version {
            1 => b"{{[^@]+}}".to_vec(),
            _ => namer.text(result),
        };
        let signature = namer.pattern(signature);
        let (labelled, rest) = signature.split_at(match signature.contains_str("[[") {
            true => usize::from(options.version >= 3),
            false => signature.len(),
        });
        out.push(NewLine::check(
            lead,
            [b"define ", &result[..], &symbol, labelled].concat(),
        ));
        if !rest.is_empty() {
            out.push(NewLine::check(format!("; {prefix}-SAME: "), rest));
        }
    }
}

fn scrubbed<'a>(printed: &'a [u8], options: &Options) -> Line<'a> {
    let is_label = !printed.starts_with(b" ");
    let mut code = match printed.find_byte(b';') {
        Some(comment) if is_label || !options.note.has("--check-inst-comments") => {
            squeeze(&printed[..comment])
        }
        _ => squeeze(printed),
    };
    if options.note.has("--scrub-attributes")
        && let Some((rest, number)) = code.rsplit_once_str(" #")
        && is_number(number)
    {
        code.truncate(rest.len());
    }
    Line {
        printed,
        indent: printed.len() - printed.trim_ascii_start().len(),
        code,
    }
}
