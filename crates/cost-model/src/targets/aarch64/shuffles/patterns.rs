//! The masks that one instruction carries out.

use costlit_cost_tables::Ty;
use costlit_release::{Behaviour, Release};

use crate::classify::Mask;
use crate::context::Context;

/// `zip`, `uzp` and `dup`.
const KNOWS_PERMUTATIONS: Behaviour = Behaviour::since(Release::Llvm19);
const KNOWS_BLOCK_REVERSALS: Behaviour = Behaviour::since(Release::Llvm21);
/// `trn` with poison lanes, and `zip` and `trn` that start in the second source.
const KNOWS_EVERY_ALTERNATION: Behaviour = Behaviour::since(Release::Llvm22);

/// The name of the instruction that gives `lanes` from one or two registers of type `register`.
pub(super) fn single_instruction(
    cx: &Context,
    lanes: &[i32],
    register: Ty,
) -> Option<&'static str> {
    let width = register.lanes();
    let mask = Mask { lanes, width };
    let follows = |wanted: &dyn Fn(u32) -> u32| mask.moves().all(|(to, from)| from == wanted(to));
    let knows_all = cx.has(KNOWS_EVERY_ALTERNATION);
    let alternates = |wanted: &dyn Fn(u32) -> u32| {
        (0..=u32::from(knows_all)).any(|first| follows(&|to| wanted(to) + (to + first) % 2 * width))
    };
    let reverses = |bits: u32| {
        let block = bits / register.lane_bits();
        cx.has(KNOWS_BLOCK_REVERSALS) && block > 1 && follows(&|to| to ^ (block - 1))
    };
    let halves = [0, 1].into_iter();
    if mask.is_all_poison() || !cx.has(KNOWS_PERMUTATIONS) {
        None
    } else if halves
        .clone()
        .any(|half| alternates(&|to| half * width / 2 + to / 2))
        && width > 1
    {
        Some("zip")
    } else if halves.clone().any(|odd| follows(&|to| 2 * to + odd)) {
        Some("uzp")
    } else if knows_all && halves.clone().any(|odd| alternates(&|to| to / 2 * 2 + odd)) && width > 1
    {
        Some("trn")
    } else if [16, 32, 64].into_iter().any(reverses) {
        Some("rev")
    } else {
        let first = lanes[0];
        lanes
            .iter()
            .all(|&lane| lane < 0 || lane == first)
            .then_some("dup")
    }
}

/// Whether each segment of `length` lanes is a copy of the first.
pub(super) fn repeats_first_segment(mask: Mask, length: u32) -> bool {
    mask.moves().all(|(to, from)| from == to % length)
}

/// Whether each segment of `length` lanes is filled with the same one of its own lanes.
pub(super) fn repeats_lane_of_each_segment(mask: Mask, length: u32) -> bool {
    let fills = |lane| {
        mask.moves()
            .all(|(to, from)| from == to / length * length + lane)
    };
    u32::try_from(mask.lanes[0]).is_ok_and(|lane| lane < length && fills(lane))
}

/// Whether `factor` runs of consecutive lanes take turns: `0,4,8,1,5,9`.
pub(super) fn interleaves(mask: Mask, factor: u32) -> bool {
    let length = mask.len() / factor;
    let is_run = |field: u32| {
        let lanes = mask.moves().filter(|(to, _)| to % factor == field);
        let mut starts = lanes.map(|(to, from)| i64::from(from) - i64::from(to / factor));
        let start = starts.next().unwrap_or(0);
        start >= 0
            && start + i64::from(length) <= 2 * i64::from(mask.width)
            && starts.all(|other| other == start)
    };
    mask.len().is_multiple_of(factor) && length.is_power_of_two() && (0..factor).all(is_run)
}

/// Whether the mask picks every `factor`th lane: `1,4,7,10`.
pub(super) fn deinterleaves(mask: Mask, factor: u32) -> bool {
    (0..factor).any(|field| mask.moves().all(|(to, from)| from == field + to * factor))
}
