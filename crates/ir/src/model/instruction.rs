//! Instructions.

use std::borrow::Cow;

use super::call::Call;
use super::function::{Block, Function};
use super::ids::{BlockId, InstId, LocalName, MetadataId, Span, TypeId, Value};
use super::metadata::{DEBUG_KIND, DebugLocation, Metadata};
use super::module::Module;
use super::opcode::{AtomicOperation, AtomicOrdering, Flags, Opcode, Predicate};
use crate::DataLayout;

#[derive(Clone, Debug)]
pub(crate) struct InstData {
    pub(crate) opcode: Opcode,
    pub(crate) flags: Flags,
    pub(crate) ty: TypeId,
    pub(crate) name: LocalName,
    pub(crate) block: BlockId,
    pub(crate) line: u32,
    pub(crate) operands: Span,
    pub(crate) attachments: Span,
    pub(crate) detail: Detail,
}

/// What only some opcodes have. Alignments are kept as powers of two.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Detail {
    None,
    Compare(Predicate),
    Alloca {
        allocated: TypeId,
        align: Option<u8>,
    },
    Memory(MemoryAccess),
    Gep {
        source: TypeId,
    },
    /// In the module's pool of masks.
    Mask(Span),
    /// In the module's pool of indices.
    Indices(Span),
    /// In the module's pool of incoming blocks.
    Phi(Span),
    /// In the module's calls.
    Call(u32),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MemoryAccess {
    pub(crate) align: Option<u8>,
    pub(crate) ordering: Option<AtomicOrdering>,
    pub(crate) failure_ordering: Option<AtomicOrdering>,
    pub(crate) operation: Option<AtomicOperation>,
    /// Quoted, in the module's text pool. Empty for the default scope.
    pub(crate) scope: Span,
}

/// A view of one instruction.
#[derive(Clone, Copy)]
pub struct Inst<'m> {
    pub(crate) module: &'m Module,
    pub(crate) data: &'m InstData,
    pub(crate) id: InstId,
}

impl<'m> Inst<'m> {
    pub fn module(self) -> &'m Module {
        self.module
    }

    pub fn id(self) -> InstId {
        self.id
    }

    /// Its result, as other instructions name it.
    pub fn value(self) -> Value {
        Value::Inst(self.id)
    }

    pub fn opcode(self) -> Opcode {
        self.data.opcode
    }

    /// The type of the result, `void` if there is none.
    pub fn ty(self) -> TypeId {
        self.data.ty
    }

    pub fn flags(self) -> Flags {
        self.data.flags
    }

    /// The result's name as printed after its `%`. Empty if there is no result.
    pub fn name(self) -> Cow<'m, str> {
        self.module.local_name(self.data.name)
    }

    /// In LLVM's order, which is the written one except for these:
    ///
    /// - `br`: condition, false block, true block;
    /// - `call`: arguments, bundle operands, callee; `invoke` and `callbr` put their blocks before the callee;
    /// - `phi`: only the values, see [`Inst::incoming_blocks`];
    /// - `shufflevector`: only the two vectors, see [`Inst::shuffle_mask`];
    /// - `alloca`: the count, even if not written.
    #[inline(always)]
    pub fn operands(self) -> &'m [Value] {
        &self.module.operands[self.data.operands.range()]
    }

    /// # Panics
    /// If there is no such operand.
    pub fn operand(self, index: usize) -> Value {
        self.operands()[index]
    }

    /// # Panics
    /// If there is no such operand.
    pub fn operand_type(self, index: usize) -> TypeId {
        self.module.type_of(self.operand(index))
    }

    /// One entry for each use, in source order.
    pub fn users(self) -> &'m [InstId] {
        self.module.users(self.value())
    }

    /// The user, if there is exactly one use.
    pub fn sole_use(self) -> Option<Inst<'m>> {
        match *self.users() {
            [user] => Some(self.module.inst(user)),
            _ => None,
        }
    }

    pub fn block(self) -> Block<'m> {
        self.module.block(self.data.block)
    }

    pub fn function(self) -> Function<'m> {
        self.block().function()
    }

    /// The line of the IR where it starts.
    pub fn line(self) -> u32 {
        self.data.line
    }

    pub fn predicate(self) -> Option<Predicate> {
        match self.data.detail {
            Detail::Compare(predicate) => Some(predicate),
            _ => None,
        }
    }

    /// The alignment in bytes of an `alloca`, `load`, `store`, `cmpxchg` or `atomicrmw`: the
    /// written one, or else the one that `layout` gives.
    pub fn align(self, layout: &DataLayout) -> Option<u64> {
        let module = self.module;
        match self.data.detail {
            Detail::Alloca {
                align: Some(log), ..
            }
            | Detail::Memory(MemoryAccess {
                align: Some(log), ..
            }) => Some(1 << log),
            Detail::Alloca { allocated, .. } => Some(layout.preferred_align(module, allocated)),
            _ if matches!(self.opcode(), Opcode::Load | Opcode::Store) => {
                Some(layout.abi_align(module, self.accessed_type()?))
            }
            _ => Some(layout.store_size(module, self.accessed_type()?)),
        }
    }

    /// The type that a `load`, `store`, `cmpxchg` or `atomicrmw` moves.
    pub fn accessed_type(self) -> Option<TypeId> {
        match self.opcode() {
            Opcode::Load => Some(self.ty()),
            Opcode::Store => Some(self.operand_type(0)),
            Opcode::CmpXchg | Opcode::AtomicRmw => Some(self.operand_type(1)),
            _ => None,
        }
    }

    /// The address of a `load`, `store`, `cmpxchg` or `atomicrmw`, or the base of a `getelementptr`.
    pub fn pointer_operand(self) -> Option<Value> {
        match self.opcode() {
            Opcode::Load | Opcode::CmpXchg | Opcode::AtomicRmw | Opcode::GetElementPtr => {
                Some(self.operand(0))
            }
            Opcode::Store => Some(self.operand(1)),
            _ => None,
        }
    }

    /// The type that a `getelementptr` indexes, or that an `alloca` allocates.
    pub fn source_type(self) -> Option<TypeId> {
        match self.data.detail {
            Detail::Gep { source: ty } | Detail::Alloca { allocated: ty, .. } => Some(ty),
            _ => None,
        }
    }

    /// One entry for each result lane, -1 for poison. Empty for other opcodes.
    pub fn shuffle_mask(self) -> &'m [i32] {
        match self.data.detail {
            Detail::Mask(span) => &self.module.masks[span.range()],
            _ => &[],
        }
    }

    /// Of an `extractvalue` or `insertvalue`. Empty for other opcodes.
    pub fn indices(self) -> &'m [u32] {
        match self.data.detail {
            Detail::Indices(span) => &self.module.indices[span.range()],
            _ => &[],
        }
    }

    /// Where each operand of a `phi` comes from. Empty for other opcodes.
    pub fn incoming_blocks(self) -> &'m [BlockId] {
        match self.data.detail {
            Detail::Phi(span) => &self.module.incoming_blocks[span.range()],
            _ => &[],
        }
    }

    /// Of a `call`, `invoke` or `callbr`.
    pub fn as_call(self) -> Option<Call<'m>> {
        match self.data.detail {
            Detail::Call(index) => Some(Call {
                inst: self,
                data: &self.module.calls[index as usize],
            }),
            _ => None,
        }
    }

    /// The called intrinsic's name without `llvm.` and type suffixes, such as `vector.reduce.add`.
    pub fn intrinsic(self) -> Option<&'static str> {
        self.as_call()?.intrinsic()
    }

    /// The node attached as `!kind`, such as `range` or `nontemporal`.
    pub fn attachment(self, kind: &str) -> Option<Metadata<'m>> {
        self.module.attachment(self.data.attachments, kind)
    }

    /// The place in the original source, if the IR has debug information.
    pub fn debug_location(self) -> Option<DebugLocation> {
        self.attachment("dbg")?.location()
    }

    /// As [`Inst::attachment`] for `dbg`, which comes first.
    pub(crate) fn location_node(self) -> Option<Metadata<'m>> {
        let &(kind, node) = self.attachments().first()?;
        (kind == DEBUG_KIND).then(|| self.module.metadata(node))
    }

    pub(crate) fn attachments(self) -> &'m [(u32, MetadataId)] {
        &self.module.attachments[self.data.attachments.range()]
    }

    pub(crate) fn memory_access(self) -> Option<&'m MemoryAccess> {
        match &self.data.detail {
            Detail::Memory(access) => Some(access),
            _ => None,
        }
    }
}

impl PartialEq for Inst<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.data, other.data)
    }
}

impl Eq for Inst<'_> {}

impl std::fmt::Debug for Inst<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} at line {}", self.opcode().name(), self.line())
    }
}
