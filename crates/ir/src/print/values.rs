//! The text of operands.

use super::{Writer, numbers, types};
use crate::dialect::{
    INRANGE_BOUNDS, PRINTS_SPLAT_KEYWORD, SPLATS_HAVE_WIDE_INDEX, SPLATS_START_FROM_POISON,
};
use crate::model::ids::LocalName;
use crate::model::metadata_table::{MetadataData, NodeKind};
use crate::{
    Const, ConstId, Constant, ConstantExpr, GlobalId, MetadataId, Opcode, Type, TypeId, Value,
    escape,
};

impl Writer<'_, '_> {
    pub(super) fn typed(&mut self, value: Value) {
        self.ty(self.module.type_of(value));
        self.out.push(b' ');
        self.value(value);
    }

    /// With their types, between commas.
    pub(super) fn typed_list(&mut self, values: &[Value]) {
        self.separated(values, |writer, &value| writer.typed(value));
    }

    pub(super) fn value(&mut self, value: Value) {
        let module = self.module;
        match value {
            Value::Inst(id) => self.local(module.instructions[id.index()].name),
            Value::Arg(id) => self.local(module.arguments[id.index()].name),
            Value::Block(id) => self.local(module.blocks[id.index()].name),
            Value::Const(id) => self.constant(module.constant(id)),
            Value::Global(id) => self.global(id),
            Value::Metadata(id) => self.metadata(id),
            Value::InlineAsm(id) => self.pooled(module.inline_asm[id.index()].text),
        }
    }

    pub(super) fn metadata(&mut self, id: MetadataId) {
        let table = &self.module.metadata;
        match table[id] {
            MetadataData::Null | MetadataData::UnreadString(_) | MetadataData::Undefined { .. } => {
                self.text("null")
            }
            MetadataData::Value(value) => self.typed(value),
            MetadataData::String(text) => {
                self.text("!");
                escape::push_quoted(self.out, table.text(text));
            }
            MetadataData::Expression { elements, .. } => {
                self.text("!DIExpression(");
                for &byte in table
                    .text(elements)
                    .iter()
                    .filter(|byte| !byte.is_ascii_whitespace())
                {
                    self.out.push(byte);
                    self.text(if byte == b',' { " " } else { "" });
                }
                self.text(")");
            }
            MetadataData::Node(node) if node.kind == NodeKind::ArgumentList => {
                self.text("!DIArgList(");
                let operands = table.operands_of(id).iter();
                let values = operands.filter(|&&operand| !table[operand].is_node());
                self.separated(values.collect::<Vec<_>>(), |writer, &operand| {
                    writer.metadata(operand)
                });
                self.text(")");
            }
            MetadataData::Node(_) => {
                if !self.numbered_node(id) {
                    self.text("<badref>");
                }
            }
        }
    }

    /// False, with nothing written, for metadata that has no number.
    pub(super) fn numbered_node(&mut self, id: MetadataId) -> bool {
        let number = self.nodes.number(self.inst, id);
        if let Some(number) = number {
            self.text("!");
            self.number(number);
        }
        number.is_some()
    }

    fn local(&mut self, name: LocalName) {
        self.out.push(b'%');
        match name {
            LocalName::None => {}
            LocalName::Number(number) => self.number(number),
            LocalName::Text(text) => self.pooled(text),
        }
    }

    fn global(&mut self, id: GlobalId) {
        let global = self.module.global(id);
        self.out.push(b'@');
        match global.name_bytes() {
            [] => self.number(global.number),
            name => escape::push_name(self.out, name),
        }
    }

    fn constant(&mut self, constant: Const<'_>) {
        match (constant.kind(), self.module.ty(constant.ty())) {
            (Constant::Int(int), Type::Int(1)) => {
                self.text(if int.is_zero() { "false" } else { "true" })
            }
            (Constant::Int(int), _) => numbers::push_decimal(self.out, int),
            (&Constant::Float(bits), &Type::Float(kind)) => {
                self.text(&numbers::float_text(kind, bits))
            }
            (Constant::Zero, Type::Ptr { .. }) => self.text("null"),
            (Constant::Zero, Type::Token) => self.text("none"),
            (Constant::Zero | Constant::Float(_), _) => self.text("zeroinitializer"),
            (Constant::Undef, _) => self.text("undef"),
            (Constant::Poison, _) => self.text("poison"),
            (&Constant::Splat(lane), _) => self.splat(constant.ty(), lane),
            (Constant::Aggregate(members), Type::Vector { .. }) => {
                self.members(("<", ">"), members)
            }
            (Constant::Aggregate(members), Type::Struct { packed, .. }) => {
                self.members(types::struct_brackets(*packed, false), members)
            }
            (Constant::Aggregate(members), _) => self.members(("[", "]"), members),
            (Constant::PtrAuth(operands), _) => self.members(("ptrauth (", ")"), operands),
            (Constant::Bytes(bytes), _) => {
                self.text("c");
                escape::push_quoted(self.out, bytes);
            }
            (&Constant::Global(id), _) => self.global(id),
            (&Constant::DsoLocalEquivalent(id), _) => {
                self.marked_global("dso_local_equivalent ", id)
            }
            (&Constant::NoCfi(id), _) => self.marked_global("no_cfi ", id),
            (Constant::BlockAddress { function, block }, _) => {
                self.marked_global("blockaddress(", *function);
                [", %", block, ")"]
                    .into_iter()
                    .for_each(|text| self.text(text));
            }
            (Constant::Expr(expression), _) => self.expression(expression, constant.ty()),
        }
    }

    fn marked_global(&mut self, marker: &str, id: GlobalId) {
        self.text(marker);
        self.global(id);
    }

    fn members(&mut self, (open, close): (&str, &str), members: &[ConstId]) {
        self.text(open);
        self.separated(members, |writer, &member| {
            writer.typed(Value::Const(member))
        });
        self.text(close);
    }

    fn splat(&mut self, ty: TypeId, lane: ConstId) {
        let (lanes, scalable) = self.module.ty(ty).shape().unwrap_or_default();
        if self.has(PRINTS_SPLAT_KEYWORD)
            && matches!(
                self.module.constant(lane).kind(),
                Constant::Int(_) | Constant::Float(_)
            )
        {
            return self.members(("splat (", ")"), &[lane]);
        }
        if !scalable {
            return self.members(("<", ">"), &vec![lane; lanes as usize]);
        }
        let missing = if self.has(SPLATS_START_FROM_POISON) {
            " poison"
        } else {
            " undef"
        };
        let index = if self.has(SPLATS_HAVE_WIDE_INDEX) {
            "i64"
        } else {
            "i32"
        };
        let vector = self.module.type_name(ty);
        self.text(&format!(
            "shufflevector ({vector} insertelement ({vector}{missing}, "
        ));
        self.typed(Value::Const(lane));
        self.text(&format!(
            ", {index} 0), {vector}{missing}, <vscale x {lanes} x i32> zeroinitializer)"
        ));
    }

    fn expression(&mut self, expression: &ConstantExpr, ty: TypeId) {
        self.text(expression.opcode.name());
        self.flags(expression.flags);
        expression
            .predicate
            .into_iter()
            .for_each(|predicate| self.word(predicate.keyword()));
        let mut marked_operand = None;
        match expression.in_range {
            Some((start, end)) if self.has(INRANGE_BOUNDS) => {
                self.text(&format!(" inrange({start}, {end})"))
            }
            in_range => marked_operand = in_range.map(|(operand, _)| operand as usize),
        }
        self.text(" (");
        if let Some(source) = expression.source_type {
            self.ty(source);
            self.text(", ");
        }
        self.separated(
            expression.operands.iter().enumerate(),
            |writer, (index, &operand)| {
                writer.text(if marked_operand == Some(index) {
                    "inrange "
                } else {
                    ""
                });
                writer.typed(Value::Const(operand));
            },
        );
        if Opcode::is_cast(expression.opcode) {
            self.text(" to ");
            self.ty(ty);
        }
        self.text(")");
    }
}
