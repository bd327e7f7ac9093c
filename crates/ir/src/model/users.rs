//! Who uses each instruction, argument, block and global.

use super::ids::{InstId, Value};
use super::module::Module;

#[derive(Debug)]
pub(crate) struct Users {
    /// Where each value's users start in `users`, with one more entry for the end.
    starts: Vec<u32>,
    users: Vec<InstId>,
}

impl Users {
    pub(crate) fn new(module: &Module) -> Self {
        let uses = || {
            module
                .instructions
                .iter()
                .enumerate()
                .flat_map(|(user, data)| {
                    let operands = module.operands[data.operands.range()].iter();
                    operands
                        .filter_map(move |&value| Some((key(module, value)?, InstId(user as u32))))
                })
        };
        let keys = module.instructions.len()
            + module.arguments.len()
            + module.blocks.len()
            + module.globals.len();
        let mut starts = vec![0; keys + 2];
        uses().for_each(|(used, _)| starts[used + 2] += 1);
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut users = vec![InstId(0); starts[keys + 1] as usize];
        uses().for_each(|(used, user)| {
            users[starts[used + 1] as usize] = user;
            starts[used + 1] += 1;
        });
        Users { starts, users }
    }

    pub(crate) fn of(&self, module: &Module, value: Value) -> &[InstId] {
        match key(module, value) {
            Some(key) => &self.users[self.starts[key] as usize..self.starts[key + 1] as usize],
            None => &[],
        }
    }
}

fn key(module: &Module, value: Value) -> Option<usize> {
    let arguments = module.instructions.len();
    let blocks = arguments + module.arguments.len();
    match value {
        Value::Inst(id) => Some(id.index()),
        Value::Arg(id) => Some(arguments + id.index()),
        Value::Block(id) => Some(blocks + id.index()),
        Value::Global(id) => Some(blocks + module.blocks.len() + id.index()),
        _ => None,
    }
}
