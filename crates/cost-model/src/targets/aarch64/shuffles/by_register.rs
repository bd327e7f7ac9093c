//! Shuffles whose result takes several registers.

use costlit_cost_tables::Ty;
use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::super::registers;
use super::{loaded_source, mask_of, patterns};
use crate::classify::ShuffleShape;
use crate::context::Context;
use crate::cost::Cost;
use crate::legalize::Legal;
use crate::query::Shuffle;

const SHUFFLES_BY_REGISTER: Behaviour = Behaviour::since(Release::Llvm18);
const SEES_STRUCTURE_ACCESSES: Behaviour = Behaviour::since(Release::Llvm19);
/// Registers of the result that are alike are made once.
const REUSES_REGISTERS: Behaviour = Behaviour::since(Release::Llvm21);
/// Of a register that is put together lane by lane, one lane that is poison or in its place needs no move.
const SPARES_A_LANE_IN_PLACE: Behaviour = Behaviour::until(Release::Llvm19);

/// The fields of the structures that `ld3`, `ld4`, `st3` and `st4` rearrange.
const STRUCTURE_FIELDS: [u32; 2] = [3, 4];

pub(super) fn price(cx: &Context, query: &Shuffle) -> Option<Cost> {
    let has_position = match query.shape {
        ShuffleShape::Splice { index } => index != 0,
        shape => shape.part().is_some(),
    };
    if has_position || !query.from.is_fixed() || !cx.has(SHUFFLES_BY_REGISTER) {
        return None;
    }
    let legal = cx.legalize(query.from);
    let is_split = legal.ty.is_vector()
        && !query.from.is_pointer()
        && !registers::changes_lane_width(&legal)
        && query.mask.len() > legal.ty.lanes() as usize;
    is_split.then(|| {
        beside_memory(cx, query, &legal).unwrap_or_else(|| each_register(cx, query, legal.ty))
    })
}

fn beside_memory(cx: &Context, query: &Shuffle, legal: &Legal) -> Option<Cost> {
    let mask = Some(mask_of(query, query.from)).filter(|_| cx.has(SEES_STRUCTURE_ACCESSES))?;
    let fits =
        |pattern: fn(_, _) -> bool| STRUCTURE_FIELDS.iter().any(|&fields| pattern(mask, fields));
    if let Some(load) = loaded_source(query).filter(|_| fits(patterns::deinterleaves)) {
        let cost = cx.number("one-shuffle") * (legal.parts / 4).max(1);
        return Some(cx.through("done by", load, cost));
    }
    let store = query.inst?.sole_use()?.being(Opcode::Store)?;
    fits(patterns::interleaves).then(|| {
        cx.through(
            "done by",
            store,
            cx.per_register(legal, cx.number("one-shuffle")),
        )
    })
}

/// One register of the result, as a shuffle of the registers that it reads.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Piece {
    sources: SmallVec<[u32; 4]>,
    mask: SmallVec<[i32; 16]>,
}

impl Piece {
    fn new(lanes: &[i32], width: u32) -> Self {
        let mut piece = Self::default();
        for &lane in lanes {
            let local = u32::try_from(lane).map_or(-1, |lane| {
                (piece.position_of(lane / width) * width + lane % width) as i32
            });
            piece.mask.push(local);
        }
        piece.mask.resize(width as usize, -1);
        piece
    }

    /// A poison lane passes for the last.
    fn has_lane_in_place(&self) -> bool {
        let width = self.mask.len() as i32;
        (0..)
            .zip(&self.mask)
            .any(|(to, &from)| from.rem_euclid(width) == to)
    }

    fn position_of(&mut self, source: u32) -> u32 {
        let known = self.sources.iter().position(|&known| known == source);
        known.unwrap_or_else(|| {
            self.sources.push(source);
            self.sources.len() - 1
        }) as u32
    }
}

fn each_register(cx: &Context, query: &Shuffle, register: Ty) -> Cost {
    let width = register.lanes();
    let ty = query.from.with_lanes(width);
    let mut made = FxHashSet::default();
    let mut cost = Cost::FREE;
    for lanes in query.mask.chunks(width as usize) {
        let piece = Piece::new(lanes, width);
        if cx.has(REUSES_REGISTERS) && made.contains(&piece) {
            continue;
        }
        let shuffle = |shape| {
            cx.shuffle(&Shuffle {
                mask: &piece.mask,
                inst: query.inst,
                ..Shuffle::new(shape, ty)
            })
        };
        cost += match piece.sources.len() {
            0 | 1 => shuffle(ShuffleShape::OneSource),
            2 => shuffle(ShuffleShape::TwoSources),
            _ => {
                let spared = cx.has(SPARES_A_LANE_IN_PLACE) && piece.has_lane_in_place();
                cx.rule(
                    "a move for each lane",
                    cx.number("one-shuffle") * (width - u32::from(spared)),
                )
            }
        };
        made.insert(piece);
    }
    cx.rule("one register at a time", cost)
}
