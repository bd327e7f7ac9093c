//! Fills in the placeholders of a pattern's line: variables, operands, flags and alignments.

use super::builder::{Builder, Scope};
use super::constants::Constants;
use super::types::{Element, Type};

/// Producers have producers of their own, up to this depth.
const MAX_DEPTH: u32 = 3;

const FAST_MATH: &str = "|||||||fast |fast |nnan |nnan ninf |contract |reassoc |afn |arcp |nsz |nnan nsz |reassoc contract |arcp afn ";

impl Builder<'_> {
    pub(super) fn fill(&mut self, template: &str, scope: &Scope) -> String {
        let mut text = String::new();
        let mut rest = template;
        while let Some(start) = rest.find(['$', '%']) {
            text += &rest[..start];
            let length = placeholder_length(&rest[start..]);
            text += &self.placeholder(&rest[start..start + length], scope);
            rest = &rest[start + length..];
        }
        text + rest
    }

    pub(super) fn constants(&mut self) -> Constants<'_> {
        Constants { dice: self.dice }
    }

    fn placeholder(&mut self, placeholder: &str, scope: &Scope) -> String {
        if let Some(inner) = placeholder.strip_prefix("$(") {
            return self.call(&inner[..inner.len() - 1], scope);
        }
        if let Some(name) = placeholder.strip_prefix("$.") {
            return self.type_named(name, scope).mangled();
        }
        if let Some(name) = placeholder.strip_prefix("$#") {
            return self.type_named(name, scope).lane_count().to_string();
        }
        let Some(name) = placeholder.strip_prefix('$') else {
            return scope.word(placeholder).unwrap_or(placeholder).to_owned();
        };
        match scope.word(name) {
            Some(word) => word.to_owned(),
            None => self.type_named(name, scope).to_string(),
        }
    }

    fn call(&mut self, inner: &str, scope: &Scope) -> String {
        let (first, second) = inner.split_once(' ').unwrap_or((inner, ""));
        match first {
            "fmf" => self.dice.alternative(FAST_MATH).to_owned(),
            "flags" => self.flags(scope.word(second).unwrap_or(second)),
            "stack" => match self.machine.types.stack {
                0 => String::new(),
                space => format!(", addrspace({space})"),
            },
            "parameter" => {
                let ty = self.fill(second, scope);
                self.argument(ty)
            }
            "align" | "index" | "lane" | "tree" => {
                let ty = self.type_named(second, scope);
                self.about_type(first, ty)
            }
            _ if inner.contains('|') && !inner.contains(':') => {
                let chosen = self.dice.alternative(inner);
                self.fill(chosen, scope)
            }
            _ => self.typed_or_bare_operand(inner, scope),
        }
    }

    /// `T:class` is an operand with its type, and `class:T` is one without.
    fn typed_or_bare_operand(&mut self, inner: &str, scope: &Scope) -> String {
        let (first, second) = inner
            .split_once(':')
            .unwrap_or_else(|| panic!("'{inner}' is no placeholder"));
        let is_type = |word: &str| {
            scope.ty(word).is_some() || matches!(word, "i1" | "i8" | "i16" | "i32" | "i64" | "p0")
        };
        let (ty, class) = if is_type(first) {
            (first, second)
        } else {
            (second, first)
        };
        let ty = self.type_named(ty, scope);
        let class = self.dice.alternative(class);
        let operand = self.operand(ty, scope.word(class).unwrap_or(class));
        if is_type(first) {
            format!("{ty} {operand}")
        } else {
            operand
        }
    }

    fn type_named(&mut self, name: &str, scope: &Scope) -> Type {
        let ty = scope
            .ty(name)
            .or_else(|| Type::I32.modified(name, self.dice, self.machine));
        ty.unwrap_or_else(|| panic!("'{name}' is no type"))
    }

    fn about_type(&mut self, what: &str, ty: Type) -> String {
        let bytes = |bits: u32| bits.div_ceil(8).next_power_of_two();
        match what {
            "align" => {
                let (lane, whole) = (ty.element.bits(), ty.element.bits() * ty.lane_count());
                let choices = [
                    (40, bytes(whole)),
                    (35, bytes(lane)),
                    (13, 1),
                    (4, 2),
                    (4, 4),
                    (4, 16),
                ];
                self.dice.weighted(&choices).to_string()
            }
            "lane" if self.dice.percent(30) => "0".to_owned(),
            "lane" => self.dice.below(ty.lane_count()).to_string(),
            "index" => {
                let width = self.dice.pick(&["i32", "i32", "i64"]);
                let index = match self.dice.below(100) {
                    0..15 => self.argument(width),
                    15..18 => "undef".to_owned(),
                    _ => self.about_type("lane", ty),
                };
                format!("{width} {index}")
            }
            _ => self.reduction_tree(ty),
        }
    }

    fn flags(&mut self, operation: &str) -> String {
        let choices = match operation {
            "add" | "sub" | "mul" | "shl" | "trunc" => "||||nsw |nuw |nuw nsw ",
            "udiv" | "sdiv" | "lshr" | "ashr" => "|||||exact ",
            "or" => "||||disjoint ",
            "zext" | "uitofp" => "||||nneg ",
            _ => "",
        };
        self.dice.alternative(choices).to_owned()
    }

    fn operand(&mut self, ty: Type, class: &str) -> String {
        let mixture: &[(u32, &str)] = match class {
            "value" => &[(70, "arg"), (7, "undef"), (2, "const"), (21, "made")],
            "any" => &[
                (42, "arg"),
                (5, "undef"),
                (33, "const"),
                (7, "splat"),
                (13, "made"),
            ],
            "shift" => &[
                (30, "arg"),
                (3, "undef"),
                (47, "~amount"),
                (14, "splat"),
                (6, "made"),
            ],
            "predicate" => &[
                (50, "arg"),
                (8, "undef"),
                (15, "=1"),
                (12, "const"),
                (15, "made"),
            ],
            _ => &[(1, class)],
        };
        let may_chain = self.depth < MAX_DEPTH;
        match self.dice.weighted(mixture) {
            "hole" => "poison".to_owned(),
            "undef" if self.dice.percent(50) => "poison".to_owned(),
            "undef" => "undef".to_owned(),
            "const" => self.constants().any(ty),
            "splat" if ty.is("vector") && may_chain => self.broadcast(ty),
            "made" if may_chain => {
                let made = self.expand_any(&self.neighbours.producers, || Scope::of(ty));
                made.expect("a producer ends in a value").0
            }
            "arg" | "splat" | "made" => self.argument(ty),
            constant => match constant.split_at(1) {
                ("=", class) => self.constants().uniform(ty, class),
                ("~", class) => self.constants().uniform_or_mixed(ty, class),
                _ => panic!("'{constant}' is no class of operand"),
            },
        }
    }

    fn broadcast(&mut self, ty: Type) -> String {
        let source = if self.dice.percent(65) {
            let (lane, scalar) = (ty.element, self.operand(ty.scalar(), "value"));
            self.emit(
                ty,
                format!("insertelement {ty} poison, {lane} {scalar}, i64 0"),
            )
        } else {
            self.argument(ty)
        };
        let mask = ty.with_element(Element::Int(32));
        self.emit(
            ty,
            format!("shufflevector {ty} {source}, {ty} poison, {mask} zeroinitializer"),
        )
    }
}

/// The length of the `%name`, `$name`, `$.name`, `$#name` or `$(...)` that starts `text`.
fn placeholder_length(text: &str) -> usize {
    if text.starts_with("$(") {
        return text.find(')').expect("a placeholder is closed") + 1;
    }
    let start = if text.starts_with("$.") || text.starts_with("$#") {
        2
    } else {
        1
    };
    start
        + text[start..]
            .bytes()
            .take_while(u8::is_ascii_alphanumeric)
            .count()
}
