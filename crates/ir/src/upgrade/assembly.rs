//! `asm goto`, whose labels were also its last arguments up to LLVM 14.

use crate::Value;
use crate::build::call::CallSite;

/// Returns the constraints with those of the labels marked as such.
pub(crate) fn drop_label_arguments(site: &mut CallSite, constraints: &[u8]) -> Vec<u8> {
    let blocks = site
        .other_operands
        .iter()
        .filter(|operand| matches!(operand, Value::Block(_)));
    let mut labels = blocks.count().saturating_sub(1);
    site.arguments
        .truncate(site.arguments.len().saturating_sub(labels));
    let mut constraints =
        Vec::from_iter(constraints.split(|&byte| byte == b',').map(<[u8]>::to_vec));
    for constraint in constraints.iter_mut().rev() {
        let is_clobber = constraint.starts_with(b"~");
        if labels > 0 && !is_clobber {
            constraint.insert(0, b'!');
            labels -= 1;
        }
    }
    constraints.join(&b',')
}
