//! Inline PTX, which costs as many instructions as it seems to hold.

use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};

use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;

/// Before, inline assembly costs what any call does.
const COUNTS_STATEMENTS: Behaviour = Behaviour::since(Release::Llvm21);

pub(super) fn price(cx: &Context, inst: Node) -> Option<Cost> {
    let call = inst.being(Opcode::Call)?.inst()?.as_call()?;
    let code = call.assembly().filter(|_| cx.has(COUNTS_STATEMENTS))?;
    let count = code.split(|&byte| byte == b';').filter(|it| is_charged(it));
    let cost = cx.number("assembly-instruction") * u32::try_from(count.count()).ok()?;
    Some(cx.rule("each instruction of the inline PTX", cost))
}

/// An instruction starts with its name or its predicate. Of the directives, only a pragma counts.
fn is_charged(statement: &[u8]) -> bool {
    let is_padding = |byte: &&u8| byte.is_ascii_whitespace() || b"{}\x0b".contains(byte);
    let first = statement.iter().find(|byte| !is_padding(byte));
    first.is_some_and(|&byte| byte == b'@' || byte.is_ascii_alphabetic())
        || statement.windows(7).any(|word| word == b".pragma")
}
