//! What each fault adds to a reading. The likelier the fault, the less.

use super::trail::{Footing, Node, Outcome};

/// Readings that differ by less than this are equally good.
pub(super) const MARGIN: u64 = 5;
/// A reading that is this far behind is given up.
pub(super) const HOPELESS: u64 = 330;
/// What it seems to cost to pass over the lines that one check would usually account for.
pub(super) const PASSING_A_CHECK: u64 = 30;

pub(super) const CHANGED: u64 = 50;
const REPLACED: u64 = 105;
const MISSING: u64 = 110;
/// Less than any change, or a neighbour of the NOT would be blamed instead.
const FORBIDDEN: u64 = 40;
const ADDED: u64 = 40;
const EACH_ADDED_LINE: u64 = 3;
const MOST_FOR_ADDED: u64 = 125;
const PREEMPTED: u64 = CHANGED;
const ON_OTHER_LINE: u64 = 70;
const TOO_FEW: u64 = 50;
const UNDER_MISSING_LABEL: u64 = 15;

/// For one step, apart from its NOTs.
pub(super) fn of_match(node: &Node) -> u64 {
    let added = match node.added.len() as u64 {
        0 => 0,
        lines => MOST_FOR_ADDED.min(ADDED + EACH_ADDED_LINE * lines),
    };
    added
        + match &node.outcome {
            Outcome::Matched => 0,
            Outcome::Changed(fit) => {
                let cost = u64::from(fit.cost);
                (CHANGED + cost.min(30 + cost / 4)).min(REPLACED - MARGIN)
            }
            Outcome::Replaced => REPLACED,
            Outcome::Missing => MISSING,
            Outcome::OnOtherLine => ON_OTHER_LINE,
            Outcome::Preempted(_) => PREEMPTED,
            Outcome::TooFew(lacking) => (TOO_FEW + u64::from(*lacking)).min(REPLACED),
            Outcome::Untried if node.state.footing == Footing::Lost => UNDER_MISSING_LABEL,
            Outcome::Untried => 0,
        }
}

pub(super) fn of_exclusions(node: &Node) -> u64 {
    FORBIDDEN * u64::from(!node.forbidden.is_empty())
}
