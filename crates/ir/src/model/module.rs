//! The module, which owns every arena.

use std::borrow::Cow;
use std::sync::{Mutex, OnceLock};

use rayon::ThreadPool;

use super::attributes::Attributes;
use super::call::{CallData, InlineAsm};
use super::constant::{Const, ConstantData};
use super::equal_nodes::{HeadStart, first_equal};
use super::function::{ArgumentData, Block, BlockData, Function, FunctionData};
use super::global::{Global, Place};
use super::ids::{
    ArgId, AttributesId, BlockId, ConstId, GlobalId, InstId, LocalName, MetadataId, Span, TypeId,
    Value,
};
use super::instruction::{Inst, InstData};
use super::int::Int;
use super::metadata::Metadata;
use super::metadata_table::MetadataTable;
use super::types::Type;
use super::users::Users;
use crate::input::Helpers;
use crate::{DataLayout, Dialect, ParseError};

/// One file of IR.
#[derive(Debug, Default)]
pub struct Module {
    pub(crate) dialect: Dialect,
    pub(crate) is_bitcode: bool,
    pub(crate) triple: Option<String>,
    pub(crate) data_layout: Option<String>,
    pub(crate) types: Vec<Type>,
    pub(crate) constants: Vec<ConstantData>,
    pub(crate) globals: Vec<Global>,
    /// For each global.
    pub(crate) global_places: Vec<Place>,
    pub(crate) functions: Vec<FunctionData>,
    pub(crate) arguments: Vec<ArgumentData>,
    pub(crate) blocks: Vec<BlockData>,
    pub(crate) instructions: Vec<InstData>,
    pub(crate) calls: Vec<CallData>,
    pub(crate) inline_asm: Vec<InlineAsm>,
    pub(crate) attribute_sets: Vec<Attributes>,
    pub(crate) metadata: MetadataTable,
    pub(crate) named_metadata: Vec<(Box<[u8]>, Vec<MetadataId>)>,
    /// The names of attachments, in the order they print.
    pub(crate) attachment_kinds: Vec<Cow<'static, str>>,

    // The pools that spans point into.
    pub(crate) text: Vec<u8>,
    pub(crate) operands: Vec<Value>,
    pub(crate) masks: Vec<i32>,
    pub(crate) indices: Vec<u32>,
    pub(crate) incoming_blocks: Vec<BlockId>,
    pub(crate) parameter_attributes: Vec<AttributesId>,
    pub(crate) attachments: Vec<(u32, MetadataId)>,
    /// The nodes of debug records, each with the instruction that follows it.
    pub(crate) debug_records: Vec<(InstId, MetadataId)>,

    users: OnceLock<Users>,
    global_order: OnceLock<Vec<GlobalId>>,
    /// `first_equal` uses it up.
    pub(crate) head_start: Mutex<HeadStart>,
    first_equal: OnceLock<Vec<MetadataId>>,
}

impl Module {
    /// Reads text, bitcode, or the bitcode in an object file.
    pub fn parse(source: &[u8], dialect: impl Into<Dialect>) -> Result<Module, ParseError> {
        Ok(crate::input::read(source, dialect.into(), None)?.finish(None))
    }

    /// Like [`Self::parse`], but has a thread of the pool read the metadata.
    /// `on_triple` then gets the file's triple as soon as that is read, and can give the pool more work.
    pub fn parse_on_threads(
        source: &[u8],
        dialect: Dialect,
        pool: &ThreadPool,
        on_triple: &dyn Fn(&str),
    ) -> Result<Module, ParseError> {
        let helpers = (pool.current_num_threads() > 1).then_some(Helpers { pool, on_triple });
        Ok(crate::input::read(source, dialect, helpers)?.finish(helpers.map(|it| it.pool)))
    }

    /// The checks of `opt` that depend on the target. `source` is what was parsed.
    pub fn check_target(
        &self,
        source: &[u8],
        triple: &str,
        layout: &DataLayout,
    ) -> Result<(), ParseError> {
        crate::target_check::check(self, source, triple, layout)
    }

    /// The order in which LLVM numbers globals, their attributes and their metadata: variables,
    /// aliases, ifuncs and then functions, each as in its list of them.
    pub(crate) fn global_order(&self) -> &[GlobalId] {
        self.global_order.get_or_init(|| {
            let mut order = Vec::from_iter((0..self.globals.len() as u32).map(GlobalId));
            order.sort_by_cached_key(|&id| {
                let (global, place) = (self.global(id), self.global_places[id.index()]);
                (global.kind as u8, place, global.name_bytes())
            });
            order
        })
    }

    /// For each piece of metadata, the one that it shares its number with.
    pub(crate) fn first_equal(&self) -> &[MetadataId] {
        self.first_equal.get_or_init(|| {
            let head_start = self
                .head_start
                .lock()
                .map(|mut it| std::mem::take(&mut *it));
            first_equal(
                &self.metadata,
                self.is_bitcode,
                head_start.unwrap_or_default(),
            )
        })
    }

    /// Call it with each change to the metadata, before they are next asked for.
    pub(crate) fn forget_equal_nodes(&mut self) {
        self.head_start = Mutex::default();
        self.first_equal.take();
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// Bitcode has no lines. Each header of a function and each instruction counts as one.
    pub fn is_bitcode(&self) -> bool {
        self.is_bitcode
    }

    pub fn triple(&self) -> Option<&str> {
        self.triple.as_deref()
    }

    pub fn data_layout(&self) -> Option<&str> {
        self.data_layout.as_deref()
    }

    /// The value of an entry in `!llvm.module.flags`.
    pub fn flag(&self, name: &str) -> Option<Metadata<'_>> {
        let (_, flags) = self
            .named_metadata
            .iter()
            .find(|(name, _)| **name == *b"llvm.module.flags")?;
        flags.iter().find_map(|&flag| {
            let mut operands = self.metadata(flag).operands().skip(1);
            if operands.next()?.as_str()? == name {
                operands.next()
            } else {
                None
            }
        })
    }

    /// The value of an integer module flag, such as `PIC Level`.
    pub fn int_flag(&self, name: &str) -> Option<u64> {
        self.flag(name)?.as_constant()?.as_int()?.as_u64()
    }

    /// The functions that have a body, in source order.
    pub fn definitions(&self) -> impl Iterator<Item = Function<'_>> + Clone {
        self.functions()
            .filter(|function| !function.is_declaration())
    }

    /// Every function, defined or declared.
    pub fn functions(&self) -> impl Iterator<Item = Function<'_>> + Clone {
        self.functions
            .iter()
            .map(|data| Function { module: self, data })
    }

    /// `None` if the global is not a function.
    pub fn function(&self, id: GlobalId) -> Option<Function<'_>> {
        Some(Function {
            module: self,
            data: &self.functions[self.global(id).function? as usize],
        })
    }

    #[inline]
    pub fn global(&self, id: GlobalId) -> &Global {
        &self.globals[id.index()]
    }

    #[inline]
    pub fn block(&self, id: BlockId) -> Block<'_> {
        Block { module: self, id }
    }

    #[inline]
    pub fn inst(&self, id: InstId) -> Inst<'_> {
        Inst {
            module: self,
            data: &self.instructions[id.index()],
            id,
        }
    }

    #[inline]
    pub fn constant(&self, id: ConstId) -> Const<'_> {
        Const { module: self, id }
    }

    pub fn metadata(&self, id: MetadataId) -> Metadata<'_> {
        Metadata { module: self, id }
    }

    #[inline]
    pub fn ty(&self, id: TypeId) -> &Type {
        &self.types[id.index()]
    }

    /// The element of a vector type; any other type itself.
    #[inline]
    pub(crate) fn scalar_type(&self, id: TypeId) -> TypeId {
        match *self.ty(id) {
            Type::Vector { element, .. } => element,
            _ => id,
        }
    }

    /// The address space of a pointer type, or of a vector of pointers.
    pub fn address_space(&self, id: TypeId) -> Option<u32> {
        match *self.ty(self.scalar_type(id)) {
            Type::Ptr { address_space, .. } => Some(address_space),
            _ => None,
        }
    }

    /// A type as LLVM prints it.
    pub fn type_name(&self, id: TypeId) -> String {
        crate::print::type_name(self, id)
    }

    /// One more than the greatest [`InstId::index`].
    pub fn instruction_count(&self) -> usize {
        self.instructions.len()
    }

    #[inline(always)]
    pub fn type_of(&self, value: Value) -> TypeId {
        match value {
            Value::Inst(id) => self.instructions[id.index()].ty,
            Value::Arg(id) => self.arguments[id.index()].ty,
            Value::Const(id) => self.constants[id.index()].ty,
            Value::Global(id) => self.globals[id.index()].ty,
            Value::Block(_) => TypeId::LABEL,
            Value::Metadata(_) => TypeId::METADATA,
            Value::InlineAsm(id) => self.inline_asm[id.index()].ty,
        }
    }

    /// The instructions that have this instruction, argument, block or global as an operand: one
    /// entry for each use, in source order. Empty for any other value.
    pub fn users(&self, value: Value) -> &[InstId] {
        self.all_users().of(value)
    }

    pub(crate) fn all_users(&self) -> &Users {
        self.users.get_or_init(|| Users::new(self))
    }

    #[inline]
    pub fn as_inst(&self, value: Value) -> Option<Inst<'_>> {
        match value {
            Value::Inst(id) => Some(self.inst(id)),
            _ => None,
        }
    }

    /// `None` for a global too.
    #[inline]
    pub fn as_constant(&self, value: Value) -> Option<Const<'_>> {
        match value {
            Value::Const(id) => Some(self.constant(id)),
            _ => None,
        }
    }

    /// A scalar integer constant.
    pub fn as_int(&self, value: Value) -> Option<&Int> {
        self.as_constant(value)?.as_int()
    }

    /// An integer constant, or what every lane of a constant vector of integers holds.
    pub fn as_uniform_int(&self, value: Value) -> Option<&Int> {
        self.as_constant(value)?.scalar_or_splat()?.as_int()
    }

    pub fn argument_attributes(&self, id: ArgId) -> &Attributes {
        self.attributes(self.arguments[id.index()].attributes)
    }

    pub(crate) fn attributes(&self, id: AttributesId) -> &Attributes {
        &self.attribute_sets[id.index()]
    }

    pub(crate) fn attachment(&self, attachments: Span, kind: &str) -> Option<Metadata<'_>> {
        let mut attachments = self.attachments[attachments.range()].iter();
        let (_, node) =
            attachments.find(|(index, _)| self.attachment_kinds[*index as usize] == kind)?;
        Some(self.metadata(*node))
    }

    pub(crate) fn local_name(&self, name: LocalName) -> Cow<'_, str> {
        match name {
            LocalName::None => "".into(),
            LocalName::Number(number) => number.to_string().into(),
            LocalName::Text(span) => String::from_utf8_lossy(&self.text[span.range()]),
        }
    }
}
