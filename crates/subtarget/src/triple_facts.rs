//! What a triple decides by itself: the rows of `triples.txt`.

use crate::embedded::split_word;
use crate::{Catalog, Triple};

/// What a triple contributes to a subtarget. Each list is of names with spaces between them.
pub(crate) struct Defaults {
    pub(crate) is_64_bit: bool,
    /// The CPU when none is named.
    pub(crate) cpu: &'static str,
    /// The tuning CPU when no CPU is named.
    pub(crate) tune_cpu: &'static str,
    /// Features that are on for any CPU, until a feature string turns them off.
    pub(crate) features: &'static str,
    /// More of those, for the `generic` CPU alone.
    pub(crate) generic_features: &'static str,
    /// Features that end up off, whoever turns them on.
    pub(crate) unavailable: &'static str,
    /// Each `sm_` feature, and after it the oldest PTX that it is accepted with.
    pub(crate) least_ptx: &'static str,
    /// The wave size of a GPU that is left with none.
    pub(crate) wave_size: &'static str,
    /// Features without which Arm's `execute-only` is refused.
    pub(crate) execute_only_needs: &'static str,
}

impl Catalog {
    /// The target's own data layout for a triple. LLVM 22 gives it to a module that states none.
    pub fn data_layout(&self, triple: &Triple) -> Option<&'static str> {
        (triple.target() == Some(self.target())).then(|| self.triple_fact("layout", triple))
    }

    /// The same under a `-target-abi`, which may be empty.
    pub fn data_layout_for_abi(&self, triple: &Triple, abi: &str) -> Option<String> {
        let usual = self.data_layout(triple)?;
        let adjust = self.target().descriptor().abi_layout;
        Some(adjust(usual, abi).unwrap_or_else(|| usual.to_owned()))
    }

    pub(crate) fn defaults(&self, triple: &Triple) -> Defaults {
        Defaults {
            is_64_bit: triple.is_64_bit(),
            cpu: self.triple_fact("cpu", triple),
            tune_cpu: self.triple_fact("tune", triple),
            features: self.triple_fact("features", triple),
            generic_features: self.triple_fact("if-generic", triple),
            unavailable: self.triple_fact("unavailable", triple),
            least_ptx: self.triple_fact("least-ptx", triple),
            wave_size: self.triple_fact("wave-size", triple),
            execute_only_needs: self.triple_fact("exec-only", triple),
        }
    }

    /// The value of the last row of this kind that matches.
    fn triple_fact(&self, kind: &str, triple: &Triple) -> &'static str {
        let columns = triple.columns();
        let rows = self.triple_rows.iter().filter(|(own, _)| *own == kind);
        rows.rev()
            .find_map(|(_, row)| value_if_matching(row, &columns))
            .unwrap_or("")
    }
}

fn value_if_matching<'a>(row: &'a str, columns: &[&str]) -> Option<&'a str> {
    columns.iter().try_fold(row, |row, &column| {
        let (pattern, rest) = split_word(row);
        (pattern == "*" || pattern.split('|').any(|choice| choice == column)).then_some(rest)
    })
}
