//! Boolean expressions over features, as in `REQUIRES: linux && !target={{arm.*}}`.

use std::collections::BTreeSet;

use fancy_regex::Regex;

use crate::compile_python_regex;

/// How deep parentheses and `!` may nest.
const MAX_DEPTH: usize = 100;

/// One item of a `REQUIRES:`, `UNSUPPORTED:` or `XFAIL:` list.
#[derive(Clone, Debug)]
pub struct Condition {
    pub line: usize,
    pub text: String,
    expression: Expression,
}

#[derive(Clone, Debug)]
enum Expression {
    True,
    Feature(String),
    Pattern(String, Box<Regex>),
    Not(Box<Expression>),
    All(Vec<Expression>),
    Any(Vec<Expression>),
}

impl Condition {
    pub(super) fn parse(text: &str, line: usize) -> Result<Self, String> {
        let mut parser = Parser { rest: text };
        let expression = parser
            .any(0)
            .and_then(|expression| match parser.rest.trim() {
                "" => Ok(expression),
                _ => Err(parser.expected("'&&', '||' or the end")),
            });
        let expression =
            expression.map_err(|message| format!("{message} in the expression '{text}'"))?;
        Ok(Self {
            line,
            text: text.to_owned(),
            expression,
        })
    }

    pub(super) fn always(line: usize) -> Self {
        Self {
            line,
            text: "*".into(),
            expression: Expression::True,
        }
    }

    pub fn holds(&self, features: &BTreeSet<String>) -> bool {
        self.expression.holds(features)
    }

    /// The features that the condition names. A pattern comes as written, with its `{{ }}`.
    pub fn features(&self) -> Vec<&str> {
        self.expression.features()
    }
}

impl Expression {
    fn holds(&self, features: &BTreeSet<String>) -> bool {
        match self {
            Self::True => true,
            Self::Feature(name) => features.contains(name),
            Self::Pattern(_, regex) => features
                .iter()
                .any(|name| regex.is_match(name).unwrap_or(false)),
            Self::Not(inner) => !inner.holds(features),
            Self::All(terms) => terms.iter().all(|term| term.holds(features)),
            Self::Any(terms) => terms.iter().any(|term| term.holds(features)),
        }
    }

    fn features(&self) -> Vec<&str> {
        match self {
            Self::True => Vec::new(),
            Self::Feature(name) | Self::Pattern(name, _) => vec![name],
            Self::Not(inner) => inner.features(),
            Self::All(terms) | Self::Any(terms) => terms.iter().flat_map(Self::features).collect(),
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest
            .strip_prefix(token)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.trim() {
            "" => format!("expected {what} at the end"),
            rest => format!("expected {what} at '{rest}'"),
        }
    }

    /// any := all ('||' all)*
    fn any(&mut self, depth: usize) -> Result<Expression, String> {
        let mut terms = vec![self.all(depth)?];
        while self.eat("||") {
            terms.push(self.all(depth)?);
        }
        Ok(Expression::Any(terms))
    }

    /// all := term ('&&' term)*
    fn all(&mut self, depth: usize) -> Result<Expression, String> {
        let mut terms = vec![self.term(depth)?];
        while self.eat("&&") {
            terms.push(self.term(depth)?);
        }
        Ok(Expression::All(terms))
    }

    /// term := '!' term | '(' any ')' | feature
    fn term(&mut self, depth: usize) -> Result<Expression, String> {
        if depth > MAX_DEPTH {
            Err(format!("nesting is deeper than the limit of {MAX_DEPTH}"))
        } else if self.eat("!") {
            Ok(Expression::Not(Box::new(self.term(depth + 1)?)))
        } else if self.eat("(") {
            let inner = self.any(depth + 1)?;
            if self.eat(")") {
                Ok(inner)
            } else {
                Err(self.expected("')'"))
            }
        } else {
            self.feature()
        }
    }

    /// feature := (name character | '{{' regex '}}')+
    fn feature(&mut self) -> Result<Expression, String> {
        let is_name =
            |character: char| character.is_ascii_alphanumeric() || "-+=._".contains(character);
        let start = self.rest;
        let mut pattern = String::new();
        loop {
            let after_name = self.rest.trim_start_matches(is_name);
            pattern.push_str(&fancy_regex::escape(
                &self.rest[..self.rest.len() - after_name.len()],
            ));
            self.rest = after_name;
            let Some((regex, rest)) = self
                .rest
                .strip_prefix("{{")
                .and_then(|inside| inside.split_once("}}"))
            else {
                break;
            };
            pattern.extend(["(?:", regex, ")"]);
            self.rest = rest;
        }
        Ok(match &start[..start.len() - self.rest.len()] {
            "" => return Err(self.expected("a feature")),
            "true" => Expression::True,
            name if name.contains("{{") => Expression::Pattern(
                name.into(),
                Box::new(compile_python_regex(&format!("^{pattern}$"))?),
            ),
            name => Expression::Feature(name.into()),
        })
    }
}
