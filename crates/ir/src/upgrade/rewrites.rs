//! The old intrinsics in `data/rewritten-intrinsics.txt`.

use std::sync::LazyLock;

use super::ByStem;
use super::expansion::Expansion;
use crate::build::call::CallSite;
use crate::build::{Builder, Result, Typed};
use crate::intrinsic_table::Row;
use crate::{Dialect, Opcode, data};

/// The rest of a row.
pub(super) type Rewrite = &'static str;

pub(super) const REFUSE: Rewrite = "refuse";

/// `name` is without `llvm.`.
pub(super) fn rewrite_for(dialect: Dialect, name: &str) -> Option<Rewrite> {
    static ROWS: LazyLock<ByStem<Rewrite>> = LazyLock::new(|| {
        ByStem::new(data::rows(include_str!(
            "../../data/rewritten-intrinsics.txt"
        )))
    });
    let &(_, rewrite) = ROWS
        .like(name)
        .find(|&&(old, _)| match old.strip_suffix('*') {
            Some(start) => name.starts_with(start) && Row::named(dialect, name).is_none(),
            None => name == old,
        })?;
    let is_still_there = |row: &Row| Row::named(Dialect::default(), row.name).is_none();
    (!Row::find(dialect, name).is_some_and(is_still_there)).then_some(rewrite)
}

impl Builder {
    /// Returns what stands for the call's result.
    pub(super) fn rewrite(&mut self, rewrite: Rewrite, site: &CallSite) -> Result<Typed> {
        let mut expansion = Expansion {
            builder: self,
            result: site.result,
            offset: site.offset,
        };
        let mut words = rewrite.split(' ');
        match (words.next(), words.next(), &site.arguments[..]) {
            (Some("cast"), Some(opcode), [only])
                if let Some(opcode) = Opcode::from_name(opcode) =>
            {
                expansion.cast(opcode, only.operand, site.result)
            }
            (Some("call"), Some(name), old) => {
                let argument = |word: &str| match word.split_once(':') {
                    Some((ty, value)) => Some(
                        expansion
                            .builder
                            .int_operand(ty[1..].parse().ok()?, value.parse().ok()?),
                    ),
                    None => Some(old.get(word[1..].parse::<usize>().ok()?)?.operand),
                };
                match words.map(argument).collect::<Option<Vec<_>>>() {
                    Some(arguments) => expansion.call(name, &arguments),
                    None => expansion.not_modelled(),
                }
            }
            _ => expansion.not_modelled(),
        }
    }
}
