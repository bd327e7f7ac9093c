//! Shuffles of long vectors, as shuffles of their registers or of their groups.

use costlit_cost_tables::Ty;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::super::groups::Group;
use super::SPLITS_SHUFFLES;
use crate::classify::{RegisterStep, ShuffleShape, register_steps};
use crate::context::Context;
use crate::cost::Cost;
use crate::query::Shuffle;

/// Where the length of a register is known, each can be made on its own. That is done only if it
/// takes few steps.
pub(super) fn of_known_length(group: &Group, query: &Shuffle) -> Option<Cost> {
    let Group { target, cx, .. } = *group;
    if !target.is_vlen_exact || !can_be_split(group, query) {
        return None;
    }
    let register = query.from.fixed(target.vlen / group.ty().lane_bits());
    let registers = (query.mask.len() as u32).div_ceil(register.lanes());
    let whole = match query.shape {
        ShuffleShape::Insert { .. } => query.to,
        _ => query.from,
    };
    if registers < 2 || whole.lanes() <= register.lanes() {
        return None;
    }
    let (cost, sources_read) = in_pieces(cx, query.mask, register);
    (sources_read <= registers.max(3)).then(|| cx.rule("register by register", cost))
}

pub(super) fn of_several_groups(group: &Group, query: &Shuffle) -> Option<Cost> {
    if group.legal.parts == 1 || !can_be_split(group, query) {
        return None;
    }
    let (cost, _) = in_pieces(group.cx, query.mask, query.from.fixed(group.ty().lanes()));
    Some(group.cx.rule(group.legal, cost))
}

fn can_be_split(group: &Group, query: &Shuffle) -> bool {
    group.cx.has(SPLITS_SHUFFLES)
        && !query.mask.is_empty()
        && query.from.scalar() == group.ty().scalar()
}

/// The cost of making each `piece` of the result, and how many pieces those steps read.
///
/// A piece that rearranges one source just as an earlier one does is a copy of that, and free.
fn in_pieces(cx: &Context, mask: &[i32], piece: Ty) -> (Cost, u32) {
    let (mut cost, mut read) = (Cost::FREE, 0);
    let mut made = FxHashSet::default();
    // A long mask has few different steps. These are by the number of their sources.
    let mut priced: [FxHashMap<SmallVec<[i32; 16]>, Cost>; 2] = Default::default();
    for lanes in mask.chunks(piece.lanes() as usize) {
        register_steps(lanes, piece.lanes(), |step| {
            let (shape, mask, sources) = match step {
                RegisterStep::Permute(_) if !made.insert(lanes) => return,
                RegisterStep::Permute(mask) => (ShuffleShape::OneSource, mask, 1),
                RegisterStep::Merge(mask) => (ShuffleShape::TwoSources, mask, 2),
            };
            read += sources;
            let priced = &mut priced[sources as usize - 1];
            cost += priced.get(mask).copied().unwrap_or_else(|| {
                let plain = Shuffle::new(shape, piece);
                let step = cx.shuffle(&Shuffle { mask, ..plain });
                if cx.remembers {
                    priced.insert(SmallVec::from_slice(mask), step);
                }
                step
            });
        });
    }
    (cost, read)
}
