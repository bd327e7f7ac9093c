//! Functions and their blocks.

use std::borrow::Cow;

use super::attributes::Attributes;
use super::global::Global;
use super::ids::{ArgId, AttributesId, BlockId, GlobalId, InstId, LocalName, Span, TypeId, Value};
use super::instruction::Inst;
use super::module::Module;
use super::opcode::Opcode;

#[derive(Clone, Debug)]
pub(crate) struct FunctionData {
    pub(crate) global: GlobalId,
    pub(crate) result: TypeId,
    pub(crate) calling_convention: &'static str,
    pub(crate) attributes: AttributesId,
    pub(crate) intrinsic: Option<&'static str>,
    pub(crate) arguments: Span,
    pub(crate) blocks: Span,
    pub(crate) instructions: Span,
    pub(crate) debug_records: Span,
    pub(crate) line: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct ArgumentData {
    pub(crate) ty: TypeId,
    pub(crate) attributes: AttributesId,
    pub(crate) name: LocalName,
}

#[derive(Clone, Debug)]
pub(crate) struct BlockData {
    pub(crate) function: u32,
    pub(crate) name: LocalName,
    pub(crate) instructions: Span,
}

/// A view of one function, defined or declared.
#[derive(Clone, Copy)]
pub struct Function<'m> {
    pub(crate) module: &'m Module,
    pub(crate) data: &'m FunctionData,
}

impl<'m> Function<'m> {
    pub fn module(self) -> &'m Module {
        self.module
    }

    pub fn id(self) -> GlobalId {
        self.data.global
    }

    /// Linkage, visibility and the function's type.
    pub fn global(self) -> &'m Global {
        self.module.global(self.id())
    }

    /// The name without `@`, quotes or escapes. Empty for a numbered function.
    pub fn name(self) -> Cow<'m, str> {
        self.global().name()
    }

    pub fn is_declaration(self) -> bool {
        self.data.blocks.is_empty()
    }

    /// The line of its header.
    pub fn line(self) -> u32 {
        self.data.line
    }

    /// An intrinsic's name without `llvm.` and type suffixes, such as `vector.reduce.add`.
    pub fn intrinsic(self) -> Option<&'static str> {
        self.data.intrinsic
    }

    /// The keyword, such as `amdgpu_kernel`. The default is `ccc`.
    pub fn calling_convention(self) -> &'static str {
        self.data.calling_convention
    }

    pub fn attributes(self) -> &'m Attributes {
        self.module.attributes(self.data.attributes)
    }

    /// The value of a quoted attribute, such as `target-cpu`.
    pub fn attr(self, name: &str) -> Option<&'m str> {
        self.attributes().text(name)
    }

    pub fn has_attr(self, name: &str) -> bool {
        self.attributes().has(name)
    }

    /// The least and, if bounded, the greatest `vscale`.
    pub fn vscale_range(self) -> Option<(u32, Option<u32>)> {
        let (least, greatest) = self.attr("vscale_range")?.split_once(',')?;
        Some((
            least.parse().ok()?,
            greatest.parse().ok().filter(|&greatest| greatest != 0),
        ))
    }

    /// See [`Module::type_of`] and [`Module::argument_attributes`].
    pub fn arguments(self) -> impl ExactSizeIterator<Item = ArgId> + Clone + use<> {
        (self.data.arguments.start..self.data.arguments.end).map(ArgId)
    }

    /// The entry block comes first.
    pub fn blocks(self) -> impl ExactSizeIterator<Item = Block<'m>> + Clone {
        (self.data.blocks.start..self.data.blocks.end).map(move |id| self.module.block(BlockId(id)))
    }

    pub fn instructions(
        self,
    ) -> impl ExactSizeIterator<Item = Inst<'m>> + DoubleEndedIterator + Clone {
        instructions_in(self.module, self.data.instructions)
    }
}

/// A view of one basic block.
#[derive(Clone, Copy)]
pub struct Block<'m> {
    pub(crate) module: &'m Module,
    pub(crate) id: BlockId,
}

impl<'m> Block<'m> {
    fn data(self) -> &'m BlockData {
        &self.module.blocks[self.id.index()]
    }

    pub fn id(self) -> BlockId {
        self.id
    }

    /// The label as printed after its `%`.
    pub fn name(self) -> Cow<'m, str> {
        self.module.local_name(self.data().name)
    }

    pub fn function(self) -> Function<'m> {
        Function {
            module: self.module,
            data: &self.module.functions[self.data().function as usize],
        }
    }

    pub fn instructions(
        self,
    ) -> impl ExactSizeIterator<Item = Inst<'m>> + DoubleEndedIterator + Clone {
        instructions_in(self.module, self.data().instructions)
    }

    pub(crate) fn terminator(self) -> Inst<'m> {
        self.module.inst(InstId(self.data().instructions.end - 1))
    }

    /// One entry for each edge, in the order written.
    pub fn successors(self) -> impl Iterator<Item = BlockId> + Clone {
        let terminator = self.terminator();
        let operands = terminator.operands();
        let reversed = terminator.opcode() == Opcode::Br;
        (0..operands.len()).filter_map(move |index| {
            match operands[if reversed {
                operands.len() - 1 - index
            } else {
                index
            }] {
                Value::Block(block) => Some(block),
                _ => None,
            }
        })
    }

    /// One entry for each edge.
    pub fn predecessors(self) -> impl Iterator<Item = BlockId> + Clone {
        let users = self.module.users(Value::Block(self.id));
        users
            .iter()
            .map(move |&user| self.module.inst(user).block().id())
    }
}

fn instructions_in(
    module: &Module,
    span: Span,
) -> impl ExactSizeIterator<Item = Inst<'_>> + DoubleEndedIterator + Clone {
    (span.start..span.end).map(move |id| module.inst(InstId(id)))
}
