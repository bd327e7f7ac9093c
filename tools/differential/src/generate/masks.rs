//! Shuffle masks of every shape.

use super::constants::vector;
use super::dice::Dice;
use super::types::Element;

/// For each lane of the result, the lane of the two operands that it takes.
pub(crate) type Mask = Vec<Option<u32>>;

const SHAPES: [(u32, &str); 24] = [
    (3, "identity"),
    (7, "broadcast"),
    (3, "lane-splat"),
    (7, "reverse"),
    (3, "block-reverse"),
    (7, "blend"),
    (5, "transpose"),
    (5, "zip"),
    (5, "unzip"),
    (6, "splice"),
    (3, "rotate"),
    (8, "extract"),
    (6, "insert"),
    (3, "concat"),
    (3, "widen"),
    (5, "replicate"),
    (4, "interleave"),
    (4, "deinterleave"),
    (4, "in-block"),
    (8, "one-source"),
    (8, "two-source"),
    (4, "resize"),
    (3, "repeat"),
    (2, "straddle"),
];

/// A mask over operands of `lanes` lanes. The shape `any` also swaps operands and pokes holes.
pub(crate) fn mask(dice: &mut Dice, shape: &str, lanes: u32) -> Mask {
    if shape != "any" {
        return exact(dice, shape, lanes);
    }
    let shape = dice.weighted(&SHAPES);
    let mut mask = exact(dice, shape, lanes);
    if dice.percent(8) {
        for lane in mask.iter_mut().flatten() {
            *lane = (*lane + lanes) % (2 * lanes);
        }
    }
    if dice.percent(15) {
        let chance = dice.pick(&[15, 15, 50, 90]);
        mask.iter_mut()
            .filter(|_| dice.percent(chance))
            .for_each(|lane| *lane = None);
    }
    mask
}

pub(crate) fn spell(mask: &Mask, hole: &str) -> String {
    let lane = |lane: &Option<u32>| lane.map_or_else(|| hole.to_owned(), |lane| lane.to_string());
    let lanes: Vec<String> = mask.iter().map(lane).collect();
    format!(
        "<{} x i32> {}",
        mask.len(),
        vector(Element::Int(32), &lanes)
    )
}

fn exact(dice: &mut Dice, shape: &str, lanes: u32) -> Mask {
    let of = |length: u32, source: &mut dyn FnMut(u32) -> u32| -> Mask {
        (0..length.max(1))
            .map(|lane| Some(source(lane) % (2 * lanes)))
            .collect()
    };
    let (start, parity) = (dice.below(lanes), dice.below(2));
    let block = dice.pick(&[2, 4, 8]).min(lanes);
    let factor = dice.pick(&[2, 2, 2, 3, 3, 4, 4, 5, 8]);
    let part = (lanes / dice.pick(&[2, 2, 2, 4, 4, 8, 3])).max(1);
    let aligned = dice.below(lanes / part) * part;
    let part_start = if dice.percent(75) {
        aligned
    } else {
        dice.below(lanes - part + 1)
    };
    match shape {
        "identity" => of(lanes, &mut |lane| lane),
        "broadcast" => of(if dice.percent(85) { lanes } else { lanes * 2 }, &mut |_| 0),
        "lane-splat" => of(lanes, &mut |_| start),
        "reverse" => of(lanes, &mut |lane| lanes - 1 - lane),
        "block-reverse" => of(lanes, &mut |lane| {
            lane / block * block + block - 1 - lane % block
        }),
        "blend" => of(lanes, &mut |lane| lane + lanes * dice.below(2)),
        "transpose" => of(lanes, &mut |lane| lane / 2 * 2 + parity + lane % 2 * lanes),
        "zip" => of(lanes, &mut |lane| {
            lane / 2 + parity * lanes / 2 + lane % 2 * lanes
        }),
        "unzip" => of(lanes, &mut |lane| lane * 2 + parity),
        "splice" => of(lanes, &mut |lane| lane + start),
        "rotate" => of(lanes, &mut |lane| (lane + start) % lanes),
        "extract" => of(part, &mut |lane| lane + part_start),
        "low-half" => of(lanes / 2, &mut |lane| lane),
        "high-half" => of(lanes / 2, &mut |lane| lane + lanes / 2),
        "insert" => of(lanes, &mut |lane| match lane.checked_sub(part_start) {
            Some(inner) if inner < part => lanes + inner,
            _ => lane,
        }),
        "concat" => of(lanes * 2, &mut |lane| lane),
        "widen" => (0..lanes * block)
            .map(|lane| (lane < lanes).then_some(lane))
            .collect(),
        "replicate" => of(lanes * factor, &mut |lane| lane / factor),
        "interleave" => {
            let group = (2 * lanes / factor.max(2 + parity).min(4)).max(1);
            let factor = 2 * lanes / group;
            of(group * factor, &mut |lane| {
                lane / factor + lane % factor * group
            })
        }
        "deinterleave" => of(lanes / factor, &mut |lane| lane * factor + start % factor),
        "repeat" => {
            let length = if parity == 0 { block } else { part };
            let first = dice.pick(&[0, 0, start]);
            let stride = dice.pick(&[1, 1, factor]);
            of(lanes, &mut |lane| first + lane % length * stride)
        }
        "straddle" => {
            let first = lanes - 1 - dice.below(part);
            of(part, &mut |lane| first + lane)
        }
        "in-block" => {
            let order: Vec<u32> = (0..block).map(|_| dice.below(block)).collect();
            of(lanes, &mut |lane| {
                lane / block * block + order[(lane % block) as usize]
            })
        }
        "one-source" if parity == 0 => of(lanes, &mut |_| dice.below(lanes)),
        "one-source" => {
            let mut mask = of(lanes, &mut |lane| lane);
            dice.shuffle(&mut mask);
            mask
        }
        "two-source" => of(lanes, &mut |_| dice.below(2 * lanes)),
        "resize" => of(dice.pick(&[1, 2, 3, 4, 6, 8, 16]), &mut |_| {
            dice.below(lanes << parity)
        }),
        _ => panic!("'{shape}' is no shape of shuffle"),
    }
}
