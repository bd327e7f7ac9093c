//! Gives each pointer of a function the type that it points to.
//!
//! A pointer is an `i8*` unless an instruction needs another. A parameter takes the type of its
//! first use, and any other value is cast, as a compiler of the time would do.

use std::collections::HashMap;

use super::text::{after_flags, call_parts, items, leading_type, vector_parts};

const BYTE: &str = "i8";

/// The pointers of one function, whose instructions are respelled in order.
pub struct TypedPointers {
    pointers: HashMap<String, Pointer>,
    casts: u32,
}

struct Pointer {
    /// With `ptr` in it.
    ty: String,
    /// `None` for a parameter that is not used yet.
    pointee: Option<String>,
}

/// An instruction that must come before the one that was respelled.
pub struct Bitcast {
    pub name: String,
    pub ty: String,
    pub text: String,
}

impl TypedPointers {
    /// Takes the names and types of the parameters.
    pub fn new<'a>(parameters: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut function = Self {
            pointers: HashMap::new(),
            casts: 0,
        };
        for (name, ty) in parameters {
            function.define(name, ty, None);
        }
        function
    }

    /// The type that a value has been given. `ty` is its type with `ptr` in it.
    pub fn type_of(&self, name: &str, ty: &str) -> String {
        let pointee = self.pointers.get(name).and_then(|it| it.pointee.as_deref());
        pointing_to(ty, pointee.unwrap_or(BYTE))
    }

    /// Respells an instruction without its `%name =`. `result` is that name, and its type.
    pub fn respell(&mut self, result: Option<(&str, &str)>, text: &str) -> (Vec<Bitcast>, String) {
        let mut casts = Vec::new();
        let mut part = |text: &str, pointee: &str| self.operands(text, pointee, &mut casts);
        let spelled = match accessed_pointer(text) {
            Some((pointer, pointee)) => {
                let start = pointer.as_ptr().addr() - text.as_ptr().addr();
                let (before, after) = (&text[..start], &text[start + pointer.len()..]);
                let pointee = to_bytes(&pointee);
                part(before, BYTE) + &part(pointer, &pointee) + &part(after, BYTE)
            }
            None => part(text, BYTE),
        };
        if let Some((name, ty)) = result {
            self.define(name, ty, Some(to_bytes(made_pointee(text).unwrap_or(BYTE))));
        }
        (casts, spelled)
    }

    fn define(&mut self, name: &str, ty: &str, pointee: Option<String>) {
        if element(ty).starts_with("ptr") {
            let ty = ty.to_owned();
            self.pointers.insert(name.into(), Pointer { ty, pointee });
        }
    }

    /// A stretch of an instruction in which every pointer is to `pointee`.
    fn operands(&mut self, text: &str, pointee: &str, casts: &mut Vec<Bitcast>) -> String {
        let text = pointing_to(text, pointee);
        let words = text.split_inclusive([' ', ',', '(', ')']);
        let respelled = words.map(|piece| {
            let name = piece.trim_end_matches([' ', ',', '(', ')']);
            match self.cast(name, pointee) {
                Some(cast) => {
                    let piece = piece.replace(name, &cast.name);
                    casts.push(cast);
                    piece
                }
                None => piece.to_owned(),
            }
        });
        respelled.collect()
    }

    fn cast(&mut self, name: &str, wanted: &str) -> Option<Bitcast> {
        let Pointer { ty, pointee } = self.pointers.get_mut(name)?;
        let pointee = pointee.get_or_insert_with(|| wanted.to_owned());
        (pointee != wanted).then(|| {
            self.casts += 1;
            let (from, ty) = (pointing_to(ty, pointee), pointing_to(ty, wanted));
            Bitcast {
                name: format!("%c{}", self.casts),
                text: format!("bitcast {from} {name} to {ty}"),
                ty,
            }
        })
    }
}

/// The operand, a part of `text`, that must point to a certain type, and that type.
fn accessed_pointer(text: &str) -> Option<(&str, String)> {
    let (opcode, rest) = text.split_once(' ')?;
    let operands = items(after_flags(rest));
    let (pointer, typed) = match opcode {
        "load" | "store" | "getelementptr" => (1, 0),
        "atomicrmw" | "cmpxchg" => (0, 1),
        _ => return accessed_by_call(text),
    };
    let pointee = leading_type(operands.get(typed)?);
    Some((operands.get(pointer)?, pointee.to_owned()))
}

fn accessed_by_call(text: &str) -> Option<(&str, String)> {
    let call = call_parts(text)?;
    let Some(name) = call.callee.strip_prefix("@llvm.") else {
        let function = format!("{} ({})", call.result, call.parameters());
        return Some((call.callee, function)).filter(|_| call.callee.starts_with('%'));
    };
    let access = name.strip_prefix("masked.").or(name.strip_prefix("vp."))?;
    let stored = leading_type(call.arguments.first()?);
    let (pointer, pointee) = match access.split('.').next()? {
        "load" => (0, call.result),
        "store" => (1, stored),
        "gather" | "expandload" => (0, element(call.result)),
        "scatter" | "compressstore" => (1, element(stored)),
        _ => return None,
    };
    Some((call.arguments.get(pointer)?, pointee.to_owned()))
}

/// What the result of an `alloca` or a `getelementptr` points to.
fn made_pointee(text: &str) -> Option<&str> {
    let (opcode, rest) = text.split_once(' ')?;
    let operands = items(after_flags(rest));
    match opcode {
        "alloca" => operands.first().copied(),
        "getelementptr" => operands.iter().skip(3).try_fold(operands[0], member),
        _ => None,
    }
}

fn member<'a>(aggregate: &'a str, index: &&str) -> Option<&'a str> {
    match aggregate.strip_prefix('{') {
        Some(fields) => {
            let number: usize = index.rsplit(' ').next()?.parse().ok()?;
            items(fields).get(number).copied()
        }
        None if aggregate.starts_with('<') => Some(element(aggregate)),
        None => aggregate.split_once(" x ")?.1.strip_suffix(']'),
    }
}

fn element(ty: &str) -> &str {
    vector_parts(ty).map_or(ty, |(_, element)| element)
}

pub(super) fn to_bytes(text: &str) -> String {
    pointing_to(text, BYTE)
}

/// The text with each `ptr` or `ptr addrspace(N)` as a pointer to `pointee`.
fn pointing_to(text: &str, pointee: &str) -> String {
    let is_in_word = |letter: char| letter.is_alphanumeric() || "._".contains(letter);
    let (mut spelled, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("ptr") {
        spelled += before;
        rest = after;
        if spelled.ends_with(is_in_word) || after.starts_with(is_in_word) {
            spelled += "ptr";
            continue;
        }
        let has_space = after.starts_with(" addrspace(");
        let end = after.find(')').filter(|_| has_space).map_or(0, |it| it + 1);
        spelled += &format!("{pointee}{}*", &after[..end]);
        rest = &after[end..];
    }
    spelled + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parameter_takes_the_type_of_its_first_use_and_other_uses_cast() {
        let mut function = TypedPointers::new([("%p", "ptr addrspace(1)")]);
        let gep = "getelementptr { i8, ptr }, ptr addrspace(1) %p, i32 0, i32 1";
        let (casts, text) = function.respell(Some(("%g", "ptr addrspace(1)")), gep);
        assert!(casts.is_empty());
        assert_eq!(
            text,
            "getelementptr { i8, i8* }, { i8, i8* } addrspace(1)* %p, i32 0, i32 1"
        );
        let (casts, text) = function.respell(None, "store i32 0, ptr addrspace(1) %g");
        assert_eq!(
            casts[0].text,
            "bitcast i8* addrspace(1)* %g to i32 addrspace(1)*"
        );
        assert_eq!(text, "store i32 0, i32 addrspace(1)* %c1");
    }
}
