//! Attributes that others have taken over from.

use crate::build::attributes::{Effects, effects_text};
use crate::{Attribute, AttributeValue};

pub(crate) fn upgrade_nocapture(attributes: &mut [Attribute]) {
    if let Some(old) = attributes
        .iter_mut()
        .find(|attribute| attribute.name == "nocapture")
    {
        *old = Attribute {
            name: "captures".into(),
            value: AttributeValue::Arguments("none".into()),
        };
    }
}

/// Replaces the keywords that `memory(...)` took over from.
pub(crate) fn upgrade_memory_keywords(attributes: &mut Vec<Attribute>) {
    let mut effects: Option<Effects> = None;
    attributes.retain(|attribute| {
        let allowed: Effects = match &*attribute.name {
            _ if attribute.value != AttributeValue::None => return true,
            "readnone" => [0; 6],
            "readonly" => [1; 6],
            "writeonly" => [2; 6],
            "argmemonly" => [0, 3, 0, 0, 0, 0],
            "inaccessiblememonly" => [0, 0, 3, 0, 0, 0],
            "inaccessiblemem_or_argmemonly" => [0, 3, 3, 0, 0, 0],
            _ => return true,
        };
        effects = Some(std::array::from_fn(|index| {
            allowed[index] & effects.map_or(3, |effects| effects[index])
        }));
        false
    });
    let value = effects.map(|effects| AttributeValue::Arguments(effects_text(effects).into()));
    attributes.extend(value.map(|value| Attribute {
        name: "memory".into(),
        value,
    }));
}

/// The parameter of an intrinsic that has had an `elementtype` since pointers lost their types.
pub(crate) fn parameter_with_element_type(name: &[u8]) -> Option<usize> {
    let mut words = name.split(|&byte| byte == b'.').skip(1);
    match (words.next()?, words.next()?, words.next()?) {
        (b"aarch64", b"ldxr" | b"ldaxr", _) | (b"arm", b"ldrex" | b"ldaex", _) => Some(0),
        (b"aarch64", b"stxr" | b"stlxr", _) | (b"arm", b"strex" | b"stlex", _) => Some(1),
        (b"experimental", b"gc", b"statepoint") => Some(2),
        _ => None,
    }
}
