//! The text of instructions other than calls.

use super::Writer;
use crate::dialect::{ALIGNED_ATOMICS, MISSING_IS_POISON};
use crate::model::ids::LocalName;
use crate::model::instruction::MemoryAccess;
use crate::model::metadata::DEBUG_KIND;
use crate::{Flags, Inst, Opcode, TypeId, Value, escape};

/// In the order they print.
const FLAG_WORDS: [(Flags, &str); 21] = [
    (Flags::ATOMIC, "atomic"),
    (Flags::WEAK, "weak"),
    (Flags::VOLATILE, "volatile"),
    (Flags::INALLOCA, "inalloca"),
    (Flags::SWIFTERROR, "swifterror"),
    (Flags::FAST, "fast"),
    (Flags::REASSOC, "reassoc"),
    (Flags::NNAN, "nnan"),
    (Flags::NINF, "ninf"),
    (Flags::NSZ, "nsz"),
    (Flags::ARCP, "arcp"),
    (Flags::CONTRACT, "contract"),
    (Flags::AFN, "afn"),
    (Flags::INBOUNDS.union(Flags::NUSW), "inbounds"),
    (Flags::NUSW, "nusw"),
    (Flags::NUW, "nuw"),
    (Flags::NSW, "nsw"),
    (Flags::EXACT, "exact"),
    (Flags::DISJOINT, "disjoint"),
    (Flags::NNEG, "nneg"),
    (Flags::SAMESIGN, "samesign"),
];

/// Starts a further line of one instruction.
pub(super) const CONTINUATION: &str = "\n          ";

impl<'m> Writer<'_, 'm> {
    pub(super) fn statement(&mut self, inst: Inst<'m>) {
        self.text("  ");
        if inst.data.name != LocalName::None {
            self.value(inst.value());
            self.text(" = ");
        }
        match inst.as_call() {
            Some(call) => self.call(call),
            None => {
                self.text(inst.opcode().name());
                self.flags(inst.flags());
                self.operands(inst);
            }
        }
        for &(kind, node) in inst.attachments() {
            self.attachment_kind(kind);
            // Nearly all have a number, and then need no look into the large table of metadata.
            if !self.numbered_node(node) {
                self.metadata(node);
            }
        }
        if inst.intrinsic() == Some("experimental.gc.relocate") {
            self.relocated_pointers(inst);
        }
    }

    fn attachment_kind(&mut self, kind: u32) {
        if kind == DEBUG_KIND {
            return self.text(", !dbg ");
        }
        self.text(", !");
        let name = &self.module.attachment_kinds[kind as usize];
        escape::push_metadata_name(self.out, name.as_bytes());
        self.text(" ");
    }

    pub(super) fn flags(&mut self, mut flags: Flags) {
        for &(flag, word) in &FLAG_WORDS {
            if flags.is_empty() {
                break;
            }
            if flags.contains(flag) {
                self.word(word);
                flags -= flag;
            }
        }
    }

    fn operands(&mut self, inst: Inst<'m>) {
        use Opcode::*;
        let (opcode, operands) = (inst.opcode(), inst.operands());
        if let Some(access) = inst.memory_access() {
            return self.memory_access(inst, access);
        }
        inst.predicate()
            .into_iter()
            .for_each(|predicate| self.word(predicate.keyword()));
        if opcode != Unreachable {
            self.text(" ");
        }
        match (opcode, operands) {
            (Ret, []) => self.text("void"),
            (Br, &[condition, not_taken, taken]) => self.typed_list(&[condition, taken, not_taken]),
            (Switch, _) => self.switch(operands),
            (IndirectBr, [address, destinations @ ..]) => {
                self.typed(*address);
                self.text(", ");
                self.bracketed(destinations);
            }
            (Phi, _) => self.phi(inst),
            (Alloca, _) => self.alloca(inst),
            (LandingPad, _) => self.landing_pad(inst),
            (CleanupRet | CatchRet | CatchSwitch | CleanupPad | CatchPad, _) => self.funclet(inst),
            (_, &[first, second]) if opcode.is_binary() || matches!(opcode, ICmp | FCmp) => {
                self.typed(first);
                self.text(", ");
                self.value(second);
            }
            (_, &[operand]) if opcode.is_cast() || opcode == VaArg => {
                self.typed(operand);
                self.text(if opcode == VaArg { ", " } else { " to " });
                self.ty(inst.ty());
            }
            _ => self.listed_operands(inst),
        }
    }

    fn listed_operands(&mut self, inst: Inst<'m>) {
        if let Some(source) = inst.source_type() {
            self.ty(source);
            self.text(", ");
        }
        self.typed_list(inst.operands());
        for &index in inst.indices() {
            self.text(", ");
            self.number(index);
        }
        if inst.opcode() == Opcode::ShuffleVector {
            self.mask(inst);
        }
    }

    pub(super) fn bracketed(&mut self, values: &[Value]) {
        self.text("[");
        self.typed_list(values);
        self.text("]");
    }

    fn mask(&mut self, inst: Inst<'m>) {
        let mask = inst.shuffle_mask();
        let missing = if self.has(MISSING_IS_POISON) {
            "poison"
        } else {
            "undef"
        };
        let scalable = self
            .module
            .ty(inst.ty())
            .shape()
            .is_some_and(|(_, scalable)| scalable);
        self.text(if scalable { ", <vscale x " } else { ", <" });
        self.number(mask.len());
        self.text(" x i32> ");
        if mask.iter().all(|&lane| lane == 0) {
            return self.text("zeroinitializer");
        }
        if mask.iter().all(|&lane| lane < 0) {
            return self.text(missing);
        }
        self.text("<");
        self.separated(mask, |writer, &lane| {
            writer.text("i32 ");
            match u32::try_from(lane) {
                Ok(lane) => writer.number(lane),
                Err(_) => writer.text(missing),
            }
        });
        self.text(">");
    }

    fn switch(&mut self, operands: &[Value]) {
        self.typed_list(&operands[..2]);
        self.text(" [");
        for case in operands[2..].chunks(2) {
            self.text("\n    ");
            self.typed_list(case);
        }
        self.text("\n  ]");
    }

    fn phi(&mut self, inst: Inst<'m>) {
        self.ty(inst.ty());
        self.text(" ");
        self.separated(
            inst.operands().iter().zip(inst.incoming_blocks()),
            |writer, (&value, &block)| {
                writer.text("[ ");
                writer.value(value);
                writer.text(", ");
                writer.value(Value::Block(block));
                writer.text(" ]");
            },
        );
    }

    fn alloca(&mut self, inst: Inst<'m>) {
        self.ty(inst.source_type().unwrap_or(TypeId::VOID));
        let count = inst.operand(0);
        if !self
            .module
            .as_int(count)
            .is_some_and(|count| count.is_one() && count.width() == 32)
        {
            self.text(", ");
            self.typed(count);
        }
        self.alignment(inst);
        if let Some(address_space @ 1..) = self.module.address_space(inst.ty()) {
            self.text(&format!(", addrspace({address_space})"));
        }
    }

    fn memory_access(&mut self, inst: Inst<'m>, access: &MemoryAccess) {
        let opcode = inst.opcode();
        access
            .operation
            .into_iter()
            .for_each(|operation| self.word(operation.name()));
        self.text(if opcode == Opcode::Fence { "" } else { " " });
        if opcode == Opcode::Load {
            self.ty(inst.ty());
            self.text(", ");
        }
        self.typed_list(inst.operands());
        if !access.scope.is_empty() {
            self.text(" syncscope(");
            self.pooled(access.scope);
            self.text(")");
        }
        access
            .ordering
            .into_iter()
            .chain(access.failure_ordering)
            .for_each(|ordering| self.word(ordering.name()));
        if self.has(ALIGNED_ATOMICS) || matches!(opcode, Opcode::Load | Opcode::Store) {
            self.alignment(inst);
        }
    }

    fn alignment(&mut self, inst: Inst<'m>) {
        if let Some(bytes) = inst.align(self.layout) {
            self.text(", align ");
            self.number(bytes);
        }
    }

    fn landing_pad(&mut self, inst: Inst<'m>) {
        self.ty(inst.ty());
        if inst.flags().contains(Flags::CLEANUP) {
            self.text(CONTINUATION);
            self.text("cleanup");
        }
        for &clause in inst.operands() {
            self.text(CONTINUATION);
            let is_filter = matches!(
                self.module.ty(self.module.type_of(clause)),
                crate::Type::Array { .. }
            );
            self.text(if is_filter { "filter " } else { "catch " });
            self.typed(clause);
        }
    }

    /// The instructions of Windows exception handling.
    fn funclet(&mut self, inst: Inst<'m>) {
        let opcode = inst.opcode();
        let (parent, rest) = match (opcode, inst.operands()) {
            (Opcode::CatchPad | Opcode::CleanupPad, [rest @ .., parent])
            | (_, [parent, rest @ ..]) => (*parent, rest),
            _ => return,
        };
        self.text(if matches!(opcode, Opcode::CatchRet | Opcode::CleanupRet) {
            "from "
        } else {
            "within "
        });
        self.value(parent);
        self.text(" ");
        match opcode {
            Opcode::CatchRet => {
                self.text("to ");
                self.typed_list(rest);
            }
            Opcode::CleanupRet => self.unwind_destination(rest),
            Opcode::CatchSwitch => {
                let (destination, handlers) = rest.split_at(usize::from(
                    !inst.flags().contains(Flags::UNWINDS_TO_CALLER),
                ));
                self.bracketed(handlers);
                self.text(" ");
                self.unwind_destination(destination);
            }
            _ => self.bracketed(rest),
        }
    }

    fn unwind_destination(&mut self, destination: &[Value]) {
        self.text(if destination.is_empty() {
            "unwind to caller"
        } else {
            "unwind "
        });
        self.typed_list(destination);
    }
}
