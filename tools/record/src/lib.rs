//! Recorded answers of a real opt that hold each row and fact of the cost tables.
//!
//! A [`Witness`] is one instruction with opt's costs. It holds a line of the tables if the model
//! gives other costs once that line is changed. A [`Ledger`] lists the lines that none holds yet,
//! and a [`Record`] is a file of witnesses under `answers/`.

mod ledger;
mod record;
mod witness;

pub use ledger::{Ledger, Part};
pub use record::Record;
pub use witness::Witness;

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use costlit_cost_tables::Tables;
    use rayon::prelude::*;

    use super::*;

    #[test]
    fn the_model_gives_each_recorded_answer_and_needs_each_row_and_fact_for_one() {
        let parts = Tables::all().flat_map(|tables| [(tables, Part::Rows), (tables, Part::Facts)]);
        let records: Vec<_> = parts
            .map(|(tables, part)| Record::load(tables, part).unwrap())
            .filter(|record| !record.is_empty())
            .collect();
        assert!(records.len() >= 9, "the answers are missing");
        let outcomes: Vec<_> = records
            .par_iter()
            .map(|record| record.replay().unwrap())
            .collect();

        let wrong: Vec<_> = outcomes
            .iter()
            .flat_map(|(_, wrong)| wrong)
            .cloned()
            .collect();
        assert!(
            wrong.is_empty(),
            "costs differ from opt's:\n{}",
            wrong.join("\n")
        );

        // Targets share the generic facts, and one witness for each of those is enough.
        let held: BTreeSet<_> = outcomes
            .iter()
            .flat_map(|(ledger, _)| ledger.held())
            .collect();
        let open: BTreeSet<_> = outcomes
            .iter()
            .flat_map(|(ledger, _)| ledger.open())
            .collect();
        let dead: Vec<_> = open.difference(&held).map(ToString::to_string).collect();
        assert!(
            dead.is_empty(),
            "no recorded answer depends on these lines (see docs/cost-files.md):\n{}",
            dead.join("\n")
        );
    }
}
