//! Turns a pattern into a function, with producers for its operands and users for its result.

use super::case::{Case, Statement};
use super::dice::Dice;
use super::machine::Machine;
use super::masks;
use super::patterns::{Pattern, Subject};
use super::types::Type;

/// The patterns that make a value of type `T`, and those that use the value `$in` of type `T`.
pub(crate) struct Neighbours {
    pub(super) producers: Vec<Pattern>,
    users: Vec<Pattern>,
}

pub(super) struct Builder<'a> {
    pub(super) dice: &'a mut Dice,
    pub(super) machine: &'a Machine,
    pub(super) neighbours: &'a Neighbours,
    /// How many patterns are being expanded.
    pub(super) depth: u32,
    case: Case,
    names: u32,
}

/// The variables of one pattern. Words also map its `%names` to the function's.
#[derive(Default)]
pub(super) struct Scope {
    types: Vec<(&'static str, Type)>,
    words: Vec<(&'static str, String)>,
}

/// A name and its type.
pub(super) type Value = (String, Type);

impl Neighbours {
    pub(crate) fn new(subject: Subject) -> Self {
        Self {
            producers: subject.patterns(include_str!("../../patterns/producers.txt")),
            users: subject.patterns(include_str!("../../patterns/users.txt")),
        }
    }
}

impl Scope {
    pub(super) fn of(ty: Type) -> Self {
        Self {
            types: vec![("T", ty)],
            words: Vec::new(),
        }
    }

    pub(super) fn ty(&self, name: &str) -> Option<Type> {
        self.types
            .iter()
            .rfind(|(known, _)| *known == name)
            .map(|&(_, ty)| ty)
    }

    pub(super) fn word(&self, name: &str) -> Option<&str> {
        self.words
            .iter()
            .rfind(|(known, _)| *known == name)
            .map(|(_, word)| word.as_str())
    }
}

pub(crate) fn build(
    dice: &mut Dice,
    machine: &Machine,
    neighbours: &Neighbours,
    patterns: &[Pattern],
) -> Case {
    let case = Case::new(machine.attributes.clone());
    let mut builder = Builder {
        dice,
        machine,
        neighbours,
        depth: 0,
        case,
        names: 0,
    };
    let mut result = builder.expand_any(patterns, Scope::default);
    while let Some(value) = result.take() {
        if builder.case.is_finished() || !builder.dice.percent(25) {
            break;
        }
        let scope = || Scope {
            words: vec![("in", value.0.clone())],
            ..Scope::of(value.1)
        };
        let user = builder.expand_any(&neighbours.users, scope);
        result = if builder.dice.percent(40) {
            Some(value)
        } else {
            user
        };
    }
    builder.case
}

impl Builder<'_> {
    pub(super) fn argument(&mut self, ty: impl ToString) -> String {
        let name = self.fresh_name('a');
        self.case.parameters.push((name.clone(), ty.to_string()));
        name
    }

    pub(super) fn emit(&mut self, ty: impl ToString, text: String) -> String {
        let name = self.fresh_name('v');
        let result = Some((name.clone(), ty.to_string()));
        self.case.body.push(Statement { result, text });
        name
    }

    /// Expands one of the patterns whose conditions hold, and gives its last typed value.
    pub(super) fn expand_any(
        &mut self,
        patterns: &[Pattern],
        scope: impl Fn() -> Scope,
    ) -> Option<Value> {
        loop {
            let pattern = self.dice.by_weight(patterns, |pattern| pattern.weight);
            let header = pattern
                .lines
                .iter()
                .take_while(|line| is_header(line))
                .count();
            let (header, body) = pattern.lines.split_at(header);
            let mut scope = scope();
            if header
                .iter()
                .all(|line| self.declare(line, &mut scope).is_some())
            {
                self.depth += 1;
                let values = body
                    .iter()
                    .filter_map(|line| self.statement(line, &mut scope));
                let last = values.last();
                self.depth -= 1;
                return last;
            }
        }
    }

    /// Carries out a `let` or `need` line. None if it cannot be met.
    fn declare(&mut self, line: &'static str, scope: &mut Scope) -> Option<()> {
        let (keyword, rest) = line.split_once(' ')?;
        let (name, rest) = rest.split_once(' ')?;
        if keyword == "need" {
            let ty = scope.ty(name)?;
            let holds = |word: &str| word.split('|').any(|word| ty.is(word));
            return rest.split(' ').all(holds).then_some(());
        }
        let definition = rest.strip_prefix("= ")?;
        if name.starts_with(char::is_lowercase) {
            scope
                .words
                .push((name, self.dice.alternative(definition).to_owned()));
        } else {
            let ty = self.choose_type(definition, scope)?;
            scope.types.push((name, ty));
        }
        Some(())
    }

    fn choose_type(&mut self, definition: &str, scope: &mut Scope) -> Option<Type> {
        let mut ty = Type::I32;
        for word in definition.split(' ') {
            let word = self.dice.alternative(word);
            ty = match (scope.ty(word), word.strip_prefix("shuffled:")) {
                (Some(known), _) => known,
                (_, Some(shape)) => self.shuffled(ty, shape, scope)?,
                _ => ty.modified(word, self.dice, self.machine)?,
            };
        }
        Some(ty)
    }

    /// The type of a shuffle of `ty`. Defines `$mask`, and `$second` as the class of its other operand.
    fn shuffled(&mut self, ty: Type, shape: &str, scope: &mut Scope) -> Option<Type> {
        let lanes = ty.lanes?;
        let mask = masks::mask(self.dice, shape, lanes);
        let reads_second = mask.iter().flatten().any(|&lane| lane >= lanes);
        let second = if reads_second || self.dice.percent(20) {
            "value"
        } else {
            "hole"
        };
        scope.words.push(("second", second.to_owned()));
        scope.words.push(("mask", masks::spell(&mask, "poison")));
        ty.with_lanes(mask.len() as u32)
    }

    fn statement(&mut self, line: &'static str, scope: &mut Scope) -> Option<Value> {
        let line = match line.strip_prefix("? ") {
            Some(_) if self.dice.percent(70) => return None,
            optional => optional.unwrap_or(line),
        };
        let Some((name, rest)) = line.split_once(" = ").filter(|_| line.starts_with('%')) else {
            let text = self.fill(line, scope);
            self.case.body.push(Statement { result: None, text });
            return None;
        };
        let (template, result) = rest.split_once(" -> ").unwrap_or((rest, "$T"));
        let (text, spelled) = (self.fill(template, scope), self.fill(result, scope));
        let value = self.emit(spelled, text);
        scope.words.push((name, value.clone()));
        Some((value, scope.ty(result.strip_prefix('$')?)?))
    }

    fn fresh_name(&mut self, letter: char) -> String {
        self.names += 1;
        format!("%{letter}{}", self.names)
    }
}

fn is_header(line: &str) -> bool {
    line.starts_with("let ") || line.starts_with("need ")
}
