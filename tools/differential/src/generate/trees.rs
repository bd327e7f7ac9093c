//! Reduction trees of shuffles and operators, as LLVM 12 recognises them, and near misses.

use super::builder::Builder;
use super::masks::{Mask, spell};
use super::types::Type;

/// What may be wrong with one level of a tree.
#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    WrongLane,
    FilledHole,
    ForeignOperand,
    MissingLevel,
    OtherStyle,
    SecondSource,
}

impl Builder<'_> {
    /// Emits a tree over a vector of type `ty`, and names its root.
    pub(super) fn reduction_tree(&mut self, ty: Type) -> String {
        use Flaw::*;
        let levels = ty.lane_count().next_power_of_two().ilog2();
        let flaws = [
            WrongLane,
            FilledHole,
            ForeignOperand,
            MissingLevel,
            OtherStyle,
            SecondSource,
        ];
        let flaw = if self.dice.percent(35) {
            self.dice.pick(&flaws)
        } else {
            None
        };
        let flawed_level = self.dice.below(levels);
        let pairwise = self.dice.percent(50);
        let operation = match ty.is("fp") {
            true => self
                .dice
                .pick(&["fadd", "fadd", "fadd fast", "fmul reassoc"]),
            false => self
                .dice
                .pick(&["add", "add", "add nsw", "mul", "and", "xor"]),
        };
        let mut root = self.argument(ty);
        for level in (0..levels).rev() {
            let flaw = if level == flawed_level { flaw } else { None };
            if flaw != MissingLevel {
                let pairwise = pairwise != (flaw == OtherStyle);
                let [left, right] = self.tree_operands(ty, root, 1 << level, pairwise, flaw);
                root = self.emit(ty, format!("{operation} {ty} {left}, {right}"));
            }
        }
        root
    }

    fn tree_operands(
        &mut self,
        ty: Type,
        input: String,
        live: u32,
        pairwise: bool,
        flaw: Flaw,
    ) -> [String; 2] {
        let lanes = ty.lane_count();
        let mask = |first: u32, stride: u32| -> Mask {
            (0..lanes)
                .map(|lane| (lane < live).then_some(first + lane * stride))
                .collect()
        };
        let mut upper = if pairwise { mask(1, 2) } else { mask(live, 1) };
        match flaw {
            Flaw::WrongLane => upper[self.dice.below(live) as usize] = Some(self.dice.below(lanes)),
            Flaw::FilledHole => upper[lanes as usize - 1] = Some(self.dice.below(lanes)),
            _ => {}
        }
        let second = if flaw == Flaw::SecondSource {
            self.argument(ty)
        } else {
            "undef".to_owned()
        };
        let shuffle = |builder: &mut Self, source: &str, mask: &Mask| {
            let mask = spell(mask, "undef");
            builder.emit(
                ty,
                format!("shufflevector {ty} {source}, {ty} {second}, {mask}"),
            )
        };
        let right = shuffle(self, &input, &upper);
        let mut left = if flaw == Flaw::ForeignOperand {
            self.argument(ty)
        } else {
            input
        };
        // The last level of a pairwise tree may leave out its left shuffle, which moves nothing.
        if pairwise && !self.dice.percent(if live == 1 { 40 } else { 3 }) {
            left = shuffle(self, &left, &mask(0, 2));
        }
        if self.dice.percent(25) {
            [right, left]
        } else {
            [left, right]
        }
    }
}
