//! Instructions to text.

mod call;
mod groups;
mod instruction;
mod node_slots;
mod numbering;
mod numbers;
mod types;
mod values;

use costlit_release::Behaviour;
use costlit_text::push_prefix;
pub use groups::AttributeGroups;
use groups::GroupSlots;
use node_slots::NodeSlots;
pub(crate) use numbers::push_decimal;

use crate::model::ids::Span;
use crate::{DataLayout, Function, Inst, InstId, Module, TypeId};

/// Prints instructions as LLVM's cost printer does. It numbers attribute groups for one function
/// at a time, so print a function's instructions together. Clones share the numbers of metadata.
#[derive(Clone)]
pub struct Printer<'m> {
    module: &'m Module,
    layout: &'m DataLayout,
    nodes: NodeSlots,
    groups: GroupSlots,
    type_names: TypeNames,
}

/// Each type's text, once it has been printed.
#[derive(Clone)]
struct TypeNames {
    spans: Vec<Span>,
    text: Vec<u8>,
}

/// Writes one instruction.
struct Writer<'p, 'm> {
    module: &'m Module,
    layout: &'m DataLayout,
    inst: Inst<'m>,
    nodes: &'p mut NodeSlots,
    groups: &'p mut GroupSlots,
    type_names: &'p mut TypeNames,
    out: &'p mut Vec<u8>,
}

impl<'m> Printer<'m> {
    pub fn new(module: &'m Module, layout: &'m DataLayout) -> Self {
        Self::with_groups(module, layout, AttributeGroups::new(module, Vec::new))
    }

    /// For a module whose functions get attributes from flags.
    pub fn with_groups(
        module: &'m Module,
        layout: &'m DataLayout,
        groups: AttributeGroups,
    ) -> Self {
        let type_names = TypeNames {
            spans: vec![Span::default(); module.types.len()],
            text: Vec::new(),
        };
        Printer {
            module,
            layout,
            nodes: NodeSlots::default(),
            groups: GroupSlots::new(groups),
            type_names,
        }
    }

    /// Appends what follows `for instruction: ` in a report: two spaces, the instruction, and no newline.
    pub fn instruction(&mut self, id: InstId, out: &mut Vec<u8>) {
        let inst = self.module.inst(id);
        let mut writer = Writer {
            module: self.module,
            layout: self.layout,
            inst,
            nodes: &mut self.nodes,
            groups: &mut self.groups,
            type_names: &mut self.type_names,
            out,
        };
        writer.statement(inst);
    }

    /// Numbers a function's metadata now, so that no clone has to when it prints.
    pub fn number_ahead(&mut self, function: Function<'m>) {
        self.nodes.number_ahead(function);
    }
}

pub(crate) fn type_name(module: &Module, ty: TypeId) -> String {
    let mut name = Vec::new();
    types::push_type(&mut name, module, ty);
    String::from_utf8_lossy(&name).into_owned()
}

#[inline]
fn push_span(out: &mut Vec<u8>, pool: &[u8], span: Span) {
    push_prefix(out, &pool[span.range().start..], span.range().len());
}

impl Writer<'_, '_> {
    #[inline]
    fn has(&self, behaviour: Behaviour) -> bool {
        self.module.dialect.has(behaviour)
    }

    #[inline(always)]
    fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// A space, then the word.
    fn word(&mut self, word: &str) {
        self.out.push(b' ');
        self.text(word);
    }

    fn pooled(&mut self, span: Span) {
        push_span(self.out, &self.module.text, span);
    }

    fn number(&mut self, number: impl itoa::Integer) {
        // Most are so short that a call to copy them would take longer.
        match *itoa::Buffer::new().format(number).as_bytes() {
            [digit] => self.out.push(digit),
            [tens, ones] => self.out.extend_from_slice(&[tens, ones]),
            ref digits => self.out.extend_from_slice(digits),
        }
    }

    fn ty(&mut self, ty: TypeId) {
        let TypeNames { spans, text } = self.type_names;
        let span = &mut spans[ty.index()];
        if span.is_empty() {
            let start = text.len();
            types::push_type(text, self.module, ty);
            *span = Span::new(start, text.len());
        }
        push_span(self.out, text, *span);
    }

    fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            write(self, item);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_span_of_a_pool_is_pushed_as_it_is() {
        let pool = Vec::from_iter(0..70);
        for end in 0..=pool.len() {
            for start in 0..=end {
                let mut out = vec![u8::MAX];
                push_span(&mut out, &pool, Span::new(start, end));
                assert_eq!(out, [&[u8::MAX], &pool[start..end]].concat());
            }
        }
    }
}
