//! Limits on what bitcode prints as. It writes a type, a constant or a name once and then counts on
//! it, so a small file can stand for a text that no memory holds.

use super::{Result, fail};
use crate::model::ids::LocalName;
use crate::model::metadata_table::MetadataData;
use crate::{AttributeValue, Attributes, ConstId, Constant, Inst, Module, Type, Value, limits};

/// About how many bytes a keyword or a number takes.
const WORD: u64 = 4;

pub(super) fn check(module: &Module, file_bytes: usize, offset: usize) -> Result<()> {
    let mut sizes = Sizes {
        module,
        types: Vec::new(),
        constants: Vec::new(),
        attributes: Vec::new(),
    };
    // Each is made after its parts. Only a named struct is not, and it prints as its name.
    for ty in &module.types {
        sizes.types.push(sizes.ty(ty));
    }
    let mut depths = Vec::new();
    for constant in &module.constants {
        let deepest = parts(&constant.kind)
            .iter()
            .map(|part| depths[part.index()])
            .max();
        depths.push(deepest.map_or(0, |depth: u32| depth + 1));
        sizes
            .constants
            .push(sizes.constant(&constant.kind, module.ty(constant.ty)));
    }
    if depths.iter().any(|&depth| depth > limits::NESTING) {
        return fail(
            offset,
            format!(
                "a constant is nested more than {} deep, which is the limit",
                limits::NESTING
            ),
        );
    }
    sizes.attributes = module
        .attribute_sets
        .iter()
        .map(|set| sizes.attribute_set(set))
        .collect();
    let limit = limits::PRINTED_BYTES + limits::PRINTED_BYTES_PER_BYTE * file_bytes as u64;
    if sizes.instructions() > limit {
        return fail(
            offset,
            format!(
                "its instructions print as more than {limit} bytes, which is the limit for a file of this size"
            ),
        );
    }
    Ok(())
}

struct Sizes<'m> {
    module: &'m Module,
    types: Vec<u64>,
    /// Without their own type.
    constants: Vec<u64>,
    attributes: Vec<u64>,
}

fn sum(sizes: impl IntoIterator<Item = u64>) -> u64 {
    sizes.into_iter().fold(WORD, u64::saturating_add)
}

fn parts(constant: &Constant) -> &[ConstId] {
    match constant {
        Constant::Splat(lane) => std::slice::from_ref(lane),
        Constant::Aggregate(members) | Constant::PtrAuth(members) => members,
        Constant::Expr(expression) => &expression.operands,
        _ => &[],
    }
}

impl Sizes<'_> {
    fn ty(&self, ty: &Type) -> u64 {
        let name = match ty {
            Type::Struct {
                name: Some(name), ..
            } => return name.len() as u64,
            Type::Target { name, integers, .. } => name.len() + integers.len(),
            _ => 0,
        };
        sum(ty
            .parts()
            .map(|part| self.types[part.index()])
            .chain([name as u64]))
    }

    fn constant(&self, constant: &Constant, ty: &Type) -> u64 {
        let own = match constant {
            Constant::Int(int) => 16 * (int.words().len() as u64 - 1),
            Constant::Bytes(bytes) => bytes.len() as u64,
            Constant::Global(id) | Constant::NoCfi(id) | Constant::DsoLocalEquivalent(id) => {
                self.module.global(*id).name.len() as u64
            }
            Constant::BlockAddress { function, block } => {
                (self.module.global(*function).name.len() + block.len()) as u64
            }
            Constant::Expr(expression) => sum(expression
                .source_type
                .map(|source| self.types[source.index()])),
            Constant::Splat(lane)
                if !matches!(
                    self.module.constant(*lane).kind(),
                    Constant::Int(_) | Constant::Float(_)
                ) =>
            {
                let (lanes, _) = ty.shape().unwrap_or_default();
                self.constants[lane.index()].saturating_mul(lanes.into())
            }
            _ => 0,
        };
        sum(parts(constant)
            .iter()
            .map(|&part| self.operand(Value::Const(part)))
            .chain([own]))
    }

    fn attribute_set(&self, set: &Attributes) -> u64 {
        sum(set.iter().map(|attribute| {
            let value = match &attribute.value {
                AttributeValue::Type(ty) => self.types[ty.index()],
                AttributeValue::Arguments(text) | AttributeValue::String(text) => text.len() as u64,
                _ => 0,
            };
            value.saturating_add(attribute.name.len() as u64)
        }))
    }

    /// All of them, by the pools that hold their parts.
    fn instructions(&self) -> u64 {
        let module = self.module;
        let types = |inst: Inst<'_>| {
            sum(inst
                .source_type()
                .into_iter()
                .chain([inst.ty()])
                .map(|ty| self.types[ty.index()]))
        };
        let scope = |inst: Inst<'_>| {
            inst.memory_access()
                .map_or(0, |access| access.scope.range().len() as u64)
        };
        let instructions = module.definitions().flat_map(|it| it.instructions());
        let blocks = module.incoming_blocks.iter().map(|&it| Value::Block(it));
        let kinds = module.attachments.iter().map(|&(kind, _)| kind as usize);
        let results = module.calls.iter().map(|call| &call.result_attributes);
        let sets = module.parameter_attributes.iter().chain(results);
        let bundles = module.calls.iter().flat_map(|call| &call.bundles);
        sum([
            sum(instructions.map(|inst| types(inst).saturating_add(scope(inst)))),
            sum((module.operands.iter().copied().chain(blocks)).map(|it| self.operand(it))),
            sum(kinds.map(|kind| module.attachment_kinds[kind].len() as u64)),
            sum(sets.map(|set| self.attributes[set.index()])),
            sum(bundles.map(|bundle| bundle.tag.range().len() as u64)),
        ])
    }

    fn operand(&self, value: Value) -> u64 {
        let module = self.module;
        let name = |name| match name {
            LocalName::Text(text) => text.range().len() as u64,
            _ => 0,
        };
        let own = match value {
            Value::Inst(id) => name(module.instructions[id.index()].name),
            Value::Arg(id) => name(module.arguments[id.index()].name),
            Value::Block(id) => name(module.blocks[id.index()].name),
            Value::Const(id) => self.constants[id.index()],
            Value::Global(id) => module.global(id).name.len() as u64,
            Value::InlineAsm(id) => module.inline_asm[id.index()].text.range().len() as u64,
            Value::Metadata(id) => match module.metadata[id] {
                MetadataData::String(text) | MetadataData::Expression { elements: text, .. } => {
                    text.range().len() as u64
                }
                MetadataData::Value(value) => self.operand(value),
                MetadataData::Node(node) => node.operands.range().len() as u64,
                _ => 0,
            },
        };
        own.saturating_add(self.types[module.type_of(value).index()])
    }
}
