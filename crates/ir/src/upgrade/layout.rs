//! What LLVM adds to the data layout of bitcode, which may be older than a change to its target.

use crate::build::Builder;
use crate::data;

impl Builder {
    /// The order of the parts may differ from LLVM's, and changes no size.
    pub(crate) fn upgraded_layout(&self, written: &str) -> String {
        let mut parts = Vec::from_iter(written.split_terminator('-'));
        let triple = self.module.triple().unwrap_or("");
        for (first, rule) in data::rows(include_str!("../../data/layout-upgrades.txt")) {
            let mut words = rule.split_ascii_whitespace();
            let [Some(targets), Some(needed), Some(old), Some(new)] =
                [(); 4].map(|()| words.next())
            else {
                continue;
            };
            let has = |start: &str| parts.iter().any(|part| part.starts_with(start));
            if !first
                .parse()
                .is_ok_and(|first| self.module.dialect.is_since(first))
                || !targets.split(',').any(|target| triple.starts_with(target))
                || needed != "_" && !has(needed)
            {
                continue;
            }
            match old.strip_prefix('!') {
                Some(missing) if !has(missing) => parts.push(new),
                _ => parts
                    .iter_mut()
                    .filter(|part| **part == old)
                    .for_each(|part| *part = new),
            }
        }
        parts.join("-")
    }
}
