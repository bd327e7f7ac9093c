//! MLIR: a label for each function, and captures for its values.

use std::collections::HashMap;
use std::sync::LazyLock;

use bstr::ByteSlice;
use costlit_cost_test::{align, lines};
use regex::bytes::Regex;

use super::literal::Literals;
use super::{Body, Check};
use crate::style::Site;
use crate::unused::list_start;

const SPLIT: &[u8] = b"// -----";

static HEADER: LazyLock<Regex> = LazyLock::new(|| {
    let operation = r"(?:\w+\.)*(?:func\w*|module|kernel|named_sequence)";
    Regex::new(&format!(
        r#"(?-u)^\s*({operation}\b[^@=%]*@("[^"]*"|[\w$.-]+)\s*\()"#
    ))
    .expect("a valid regex")
});
/// A string, a value, or what may be the alias of an attribute or type.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?-u)"(?:[^"\\]|\\.)*"|%[\w$.-]+|[#!][A-Za-z_][\w$.]*"#).expect("a valid regex")
});

/// A function: the part of `-split-input-file` that it lies in, and its name.
type Key<'a> = (usize, &'a [u8]);

pub(super) struct Functions<'a> {
    pub(super) sites: Vec<Site>,
    keys: Vec<Key<'a>>,
    splits: usize,
}

impl<'a> Functions<'a> {
    /// Checks go above a function. Its site lasts until the comments above the next.
    pub(super) fn of(text: &'a [u8]) -> Self {
        let mut found = Self {
            sites: Vec::new(),
            keys: Vec::new(),
            splits: 0,
        };
        let mut code_end = 0;
        for line in lines(&text[..list_start(text)]) {
            let code = line.text.trim_ascii();
            found.splits += usize::from(code == SPLIT);
            if let Some((_, name)) = header(code) {
                found.keys.push((found.splits, name));
                found.sites.push(Site {
                    name: name.to_vec(),
                    span: code_end..line.end,
                    place: line.start,
                    separators: &["//"],
                    is_labelled: true,
                });
            }
            if !code.is_empty() && !code.starts_with(b"//") {
                code_end = line.end;
                if let Some(site) = found.sites.last_mut() {
                    site.span.end = line.end;
                }
            }
        }
        // An annotation such as `expected-error @+1` must stay right above its line.
        for site in &mut found.sites {
            let above: Vec<_> = lines(&text[site.span.start..site.place]).collect();
            let annotations = above
                .iter()
                .rev()
                .take_while(|line| line.text.contains_str("// expected-"));
            site.place = annotations
                .last()
                .map_or(site.place, |first| site.span.start + first.start);
        }
        found
    }

    /// For each function, the checks of what was printed for it and since the one before it.
    /// There are none at all if the output has none of the functions.
    pub(super) fn bodies<'o>(
        &self,
        output: &'o [u8],
        literals: &Literals,
    ) -> Option<Vec<Option<Body<'o>>>> {
        let lines: Vec<&[u8]> = output.lines().map(<[u8]>::trim_ascii_end).collect();
        let mut owners = self.owners(&lines).into_iter().peekable();
        let mut current = owners.peek()?.1;
        let mut bodies: Vec<Option<Body>> = vec![None; self.sites.len()];
        let mut names = Names::default();
        // The indent of the labelled function, while inside it.
        let mut open: Option<usize> = None;
        let mut is_next = false;
        for (index, &line) in lines.iter().enumerate() {
            let code = line.trim_ascii_start();
            let indent = line.len() - code.len();
            if code == SPLIT {
                names = Names::default();
            }
            if code.is_empty()
                || code == SPLIT
                || open.is_none() && matches!(code, b"module {" | b"}")
            {
                is_next = false;
                continue;
            }
            if open.is_none()
                && let Some(&(_, site)) = owners.peek()
            {
                current = site;
            }
            let body = bodies[current].get_or_insert_default();
            if owners.next_if(|&(at, _)| at == index).is_some()
                && let Some((label, _)) = header(code)
            {
                names.counts.clear();
                body.push(Check::new("-LABEL", literals.pattern(label), line));
                let rest = names.capture(&code[label.len()..], indent, literals);
                body.push(Check::new("-SAME", [b"    ", &rest[..]].concat(), line));
                open = code.ends_with(b"{").then_some(indent);
            } else {
                let margin = " ".repeat(open.map_or(0, |open| indent.saturating_sub(open)));
                let pattern = [margin.into_bytes(), names.capture(code, indent, literals)].concat();
                body.push(Check::new(
                    if is_next && open.is_some() {
                        "-NEXT"
                    } else {
                        ""
                    },
                    pattern,
                    line,
                ));
                open = open.filter(|&open| {
                    indent > open || !code.starts_with(b"}") || code.ends_with(b"{")
                });
            }
            is_next = true;
        }
        Some(bodies)
    }

    /// The lines that head the test's functions, each with its site, in the order of both.
    fn owners(&self, lines: &[&[u8]]) -> Vec<(usize, usize)> {
        let (mut places, mut keys) = (Vec::new(), Vec::new());
        let mut splits = 0;
        for (index, line) in lines.iter().enumerate() {
            splits += usize::from(*line == SPLIT);
            if let Some((_, name)) = header(line) {
                places.push(index);
                keys.push((splits, name));
            }
        }
        let comparable = |keys: &[Key]| -> Vec<(usize, Vec<u8>)> {
            keys.iter()
                .map(|&(split, name)| {
                    (if splits == self.splits { split } else { 0 }, name.to_vec())
                })
                .collect()
        };
        let pairs = align(&comparable(&keys), &comparable(&self.keys));
        pairs
            .into_iter()
            .map(|(printed, site)| (places[printed], site))
            .collect()
    }
}

/// A function's first line up to its arguments, and its name.
fn header(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let (_, [label, name]) = line
        .contains(&b'@')
        .then(|| HEADER.captures(line))??
        .extract();
    Some((label, name))
}

#[derive(Default)]
struct Names {
    /// The capture of each value or alias in sight.
    known: HashMap<Vec<u8>, String>,
    /// Each value, and the indent of the lines that can see it. Sibling regions reuse names.
    scopes: Vec<(usize, Vec<u8>)>,
    counts: HashMap<String, usize>,
}

impl Names {
    fn capture(&mut self, code: &[u8], indent: usize, literals: &Literals) -> Vec<u8> {
        // A block's label has the indent of the operation around it.
        let depth = indent + usize::from(code.starts_with(b"^")) * 2;
        while let Some((_, value)) = self.scopes.pop_if(|(scope, _)| *scope > depth) {
            self.known.remove(&value);
        }
        let definition = code.split_once_str(" = ").filter(|(results, _)| {
            results
                .split_str(", ")
                .all(|result| matches!(result, [b'%' | b'#' | b'!', ..]) && !result.contains(&b' '))
        });
        let (results, operation) = definition.unwrap_or_default();
        let mut pattern = Vec::new();
        let mut copied = 0;
        for token in TOKEN.find_iter(code) {
            let (text, is_result) = (token.as_bytes(), token.start() < results.len());
            let capture = match (text[0], self.known.get(text)) {
                (b'%' | b'#' | b'!', Some(name)) => format!("[[{name}]]"),
                (b'%', None) if is_result => self.define_value(text, &stem(operation), indent),
                (b'%', None) => self.define_value(text, "ARG", indent + 1),
                (b'#' | b'!', None) if is_result => {
                    self.define(text, format!("${}", stem(&text[1..])))
                }
                _ => continue,
            };
            pattern.extend(literals.pattern(&code[copied..=token.start()]));
            pattern.extend(capture.bytes());
            copied = token.end();
        }
        pattern.extend(literals.pattern(&code[copied..]));
        pattern
    }

    fn define_value(&mut self, value: &[u8], stem: &str, scope: usize) -> String {
        let count = self.counts.entry(stem.to_owned()).or_default();
        let name = format!("{stem}_{count}");
        *count += 1;
        self.scopes.push((scope, value.to_vec()));
        self.define(value, name)
    }

    fn define(&mut self, text: &[u8], name: String) -> String {
        let capture = format!("[[{name}:[^ ]+]]");
        self.known.insert(text.to_vec(), name);
        capture
    }
}

/// `ADDI` for `arith.addi %a, %b`.
fn stem(operation: &[u8]) -> String {
    let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"._".contains(byte);
    let name: Vec<u8> = operation
        .iter()
        .skip_while(|&&byte| byte == b'"')
        .take_while(is_name)
        .copied()
        .collect();
    match name.rsplit_str(".").next() {
        Some(last @ [first, ..]) if !first.is_ascii_digit() => last.to_str_lossy().to_uppercase(),
        _ => "VALUE".to_owned(),
    }
}
