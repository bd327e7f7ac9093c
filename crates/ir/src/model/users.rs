//! Who uses each instruction, argument, block and global.

use super::ids::{ConstId, InlineAsmId, InstId, MetadataId, Value};
use super::instruction::InstData;
use super::module::Module;

#[derive(Debug)]
pub(crate) struct Users {
    keys: Keys,
    /// Where each value's users start in `users`, with one more entry for the end.
    starts: Vec<u32>,
    users: Vec<InstId>,
}

impl Users {
    pub(crate) fn new(module: &Module) -> Self {
        let keys = Keys::new(module);
        let used = Vec::from_iter(module.operands.iter().map(|&value| keys.of(value)));
        let uses = |data: &InstData| &used[data.operands.range()];
        let mut starts = vec![0; keys.of_others as usize + 3];
        for &key in module.instructions.iter().flat_map(uses) {
            starts[key as usize + 2] += 1;
        }
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut users = vec![InstId(0); starts[starts.len() - 1] as usize];
        for (data, user) in module.instructions.iter().zip(0..) {
            for &key in uses(data) {
                let next = &mut starts[key as usize + 1];
                users[*next as usize] = InstId(user);
                *next += 1;
            }
        }
        Users {
            keys,
            starts,
            users,
        }
    }

    pub(crate) fn of(&self, value: Value) -> &[InstId] {
        match self.keys.of(value) as usize {
            key if key == self.keys.of_others as usize => &[],
            key => &self.users[self.starts[key] as usize..self.starts[key + 1] as usize],
        }
    }
}

/// Numbers the values that have users, kind after kind. All the others share the last key.
#[derive(Debug)]
struct Keys {
    of_arguments: u32,
    of_blocks: u32,
    of_globals: u32,
    of_others: u32,
}

impl Keys {
    fn new(module: &Module) -> Self {
        let of_arguments = module.instructions.len() as u32;
        let of_blocks = of_arguments + module.arguments.len() as u32;
        let of_globals = of_blocks + module.blocks.len() as u32;
        Self {
            of_arguments,
            of_blocks,
            of_globals,
            of_others: of_globals + module.globals.len() as u32,
        }
    }

    /// Nothing predicts the kind of an operand, so this has no branch.
    #[inline]
    fn of(&self, value: Value) -> u32 {
        let (kind, index) = match value {
            Value::Inst(id) => (0, id.0),
            Value::Arg(id) => (1, id.0),
            Value::Global(id) => (2, id.0),
            Value::Block(id) => (3, id.0),
            Value::Const(ConstId(id))
            | Value::Metadata(MetadataId(id))
            | Value::InlineAsm(InlineAsmId(id)) => (4, id),
        };
        let firsts = [
            0,
            self.of_arguments,
            self.of_globals,
            self.of_blocks,
            self.of_others,
        ];
        (firsts[kind] + index).min(self.of_others)
    }
}
