//! Cases about numeric variables, formats and expressions.

use super::Dice;
use crate::Case;

const NAMES: [&str; 4] = ["N", "M", "$K", "add"];
const VALUES: [i128; 14] = [
    0,
    1,
    2,
    3,
    7,
    10,
    15,
    255,
    1000,
    -1,
    -12,
    1 << 63,
    (1 << 64) - 1,
    -(1 << 70),
];
const SPECIFIERS: [&str; 14] = [
    "", "", "", "%u,", "%d,", "%d, ", "%x,", "%X,", "%#x,", "%.3u,", "%.2d,", "%#.4X,", "%.2,",
    " % , ",
];

#[derive(Clone, Copy)]
struct Variable {
    name: &'static str,
    specifier: &'static str,
    value: i128,
}

/// An expression, its probable value, and the format of a variable in it.
struct Term {
    text: String,
    value: i128,
    specifier: Option<&'static str>,
}

struct Writer<'a> {
    dice: &'a mut Dice,
    variables: Vec<Variable>,
    line: i128,
}

pub(super) fn case(dice: &mut Dice) -> Case {
    let mut writer = Writer {
        dice,
        variables: Vec::new(),
        line: 0,
    };
    let mut flags = Vec::new();
    while writer.dice.one_in(3) {
        let term = writer.expression(1);
        let variable = writer.define(term.value);
        flags.push(format!(
            "-D#{}{}={}",
            variable.specifier, variable.name, term.text
        ));
    }
    let (mut check, mut input) = (String::new(), String::new());
    for line in 1..=1 + writer.dice.below(5) {
        writer.line = line as i128;
        let (mut pattern, mut text) = writer.block();
        if writer.dice.one_in(5) {
            let (more_pattern, more_text) = writer.block();
            (pattern, text) = (
                format!("{pattern} {more_pattern}"),
                format!("{text} {more_text}"),
            );
        }
        let suffix = match writer.dice.below(20) {
            0 | 1 => {
                (pattern, text) = (format!("f{line}"), format!("f{line}"));
                "-LABEL"
            }
            2 => "-NOT",
            3 | 4 => "-DAG",
            _ => "",
        };
        let (open, close) = writer.dice.pick(&[("<", ">"), ("<", ">"), ("", "")]);
        check += &format!("CHECK{suffix}: {open}{pattern}{close}\n");
        input += &format!("{open}{text}{close}\n");
    }
    Case {
        flags,
        check: check.into(),
        input: input.into(),
    }
}

impl Writer<'_> {
    /// A substitution block, and the text that it probably matches.
    fn block(&mut self) -> (String, String) {
        match self.dice.below(12) {
            0 => {
                let (text, offset) =
                    self.dice
                        .pick(&[("", 0), ("+1", 1), ("-1", -1), ("+010", 10), ("-3", -3)]);
                (format!("[[@LINE{text}]]"), (self.line + offset).to_string())
            }
            1 => {
                let specifier = self.dice.pick(&SPECIFIERS);
                (
                    format!("[[#{specifier}]]"),
                    written(self.dice.pick(&VALUES), specifier),
                )
            }
            2..5 => {
                let value = self.dice.pick(&VALUES);
                let Variable {
                    name, specifier, ..
                } = self.define(value);
                (
                    format!("[[#{specifier}{name}:]]"),
                    written(value, specifier),
                )
            }
            5 => {
                let term = self.expression(2);
                let Variable {
                    name, specifier, ..
                } = self.define(term.value);
                (
                    format!("[[#{specifier}{name} : {}]]", term.text),
                    written(term.value, specifier),
                )
            }
            _ => {
                let term = self.expression(2);
                let (given, constraint) = (
                    self.dice.pick(&SPECIFIERS),
                    self.dice.pick(&["", "", " ", "== "]),
                );
                let specifier = term.specifier.filter(|_| given.is_empty()).unwrap_or(given);
                (
                    format!("[[#{given}{constraint}{}]]", term.text),
                    written(term.value, specifier),
                )
            }
        }
    }

    fn define(&mut self, value: i128) -> Variable {
        let name = self.dice.pick(&NAMES);
        let earlier = self.variables.iter().find(|variable| variable.name == name);
        let specifier = match earlier {
            Some(earlier) if !self.dice.one_in(10) => earlier.specifier,
            _ if value < 0 => "%d,",
            _ => self.dice.pick(&SPECIFIERS),
        };
        let variable = Variable {
            name,
            specifier,
            value,
        };
        self.variables.retain(|variable| variable.name != name);
        self.variables.push(variable);
        variable
    }

    fn expression(&mut self, depth: usize) -> Term {
        if depth == 0 || self.dice.one_in(3) {
            return self.operand();
        }
        let (left, right) = (self.expression(depth - 1), self.expression(depth - 1));
        let (one, other) = (left.value, right.value);
        let call = |name| format!("{name}({}, {})", left.text, right.text);
        let (text, value) = match self.dice.below(10) {
            0..3 => (
                format!("{}+{}", left.text, right.text),
                one.checked_add(other),
            ),
            3 => (
                format!("{} - ({})", left.text, right.text),
                one.checked_sub(other),
            ),
            4 => (call("add"), one.checked_add(other)),
            5 => (call("sub "), one.checked_sub(other)),
            6 => (call("mul"), one.checked_mul(other)),
            7 => (call("div"), one.checked_div(other)),
            8 => (call("min"), Some(one.min(other))),
            _ => (call("max"), Some(one.max(other))),
        };
        Term {
            text,
            value: value.unwrap_or(0),
            specifier: left.specifier.or(right.specifier),
        }
    }

    fn operand(&mut self) -> Term {
        let value = self.dice.pick(&VALUES);
        let literal = |text| Term {
            text,
            value,
            specifier: None,
        };
        match self.dice.below(24) {
            0..12 if !self.variables.is_empty() => {
                let Variable {
                    name,
                    specifier,
                    value,
                } = self.dice.pick(&self.variables);
                Term {
                    text: name.to_owned(),
                    value,
                    specifier: Some(specifier),
                }
            }
            12 if self.line > 0 => Term {
                text: "@LINE".to_owned(),
                value: self.line,
                specifier: Some(""),
            },
            13 if self.dice.one_in(3) => literal(self.dice.pick(&NAMES).to_owned()),
            14 => literal(written(value, "%#x")),
            15 if value >= 0 => literal(format!("0{value:o}")),
            16 if value >= 0 => literal(format!("{value:#b}")),
            _ => literal(value.to_string()),
        }
    }
}

fn written(value: i128, specifier: &str) -> String {
    let width = specifier
        .chars()
        .find_map(|digit| digit.to_digit(10))
        .unwrap_or(0) as usize;
    let sign = if value < 0 { "-" } else { "" };
    let prefix = if specifier.contains('#') { "0x" } else { "" };
    let magnitude = value.unsigned_abs();
    if specifier.contains('x') {
        format!("{sign}{prefix}{magnitude:0width$x}")
    } else if specifier.contains('X') {
        format!("{sign}{prefix}{magnitude:0width$X}")
    } else {
        format!("{sign}{magnitude:0width$}")
    }
}
