//! For each place of an alignment, what the cheapest way from there to the goal costs.

use super::edits::{Edit, Edits, Place, Token};

/// The rest of an alignment that cannot be finished. Costs can still be added to it.
const IMPOSSIBLE: u32 = u32::MAX / 2;

pub(super) struct Distances {
    /// For each item, a row of all offsets, and another for the middle of an insertion.
    costs: Vec<u32>,
    offsets: usize,
}

impl Distances {
    /// Takes time and memory for every item at every offset.
    pub(super) fn new(edits: &Edits) -> Self {
        let (items, offsets) = (edits.item_count(), edits.offset_count());
        // The goal comes last.
        let mut costs = vec![0; 2 * (items + 1) * offsets + 1];
        let tokens = [false, true].map(|is_after_block| edits.tokens_to_cut(is_after_block));
        for item in (0..=items).rev() {
            let (own, later) = costs[2 * item * offsets..].split_at_mut(2 * offsets);
            let (plain, inserting) = own.split_at_mut(offsets);
            let tokens = &tokens[usize::from(edits.is_after_block(item))];
            let mut rows = Rows {
                edits,
                item,
                plain,
                inserting,
            };
            if item == items {
                rows.end();
            } else if edits.is_wildcard(item) {
                rows.pass_wildcard(&later[..offsets], tokens);
                continue;
            } else {
                rows.advance(&later[..offsets], tokens);
            }
            rows.inserting.copy_from_slice(rows.plain);
            tokens
                .iter()
                .rev()
                .for_each(|&(at, token)| rows.insert(at, token));
        }
        Self { costs, offsets }
    }

    pub(super) fn of(&self, place: Place) -> u32 {
        let row = 2 * place.item as usize + usize::from(place.is_inserting);
        self.costs[row * self.offsets + place.at as usize]
    }
}

/// Those of one item.
struct Rows<'r, 's, 'a> {
    edits: &'r Edits<'s, 'a>,
    item: usize,
    plain: &'r mut [u32],
    inserting: &'r mut [u32],
}

impl Rows<'_, '_, '_> {
    fn end(&mut self) {
        for (at, cost) in self.plain.iter_mut().enumerate() {
            *cost = self.edits.ending(at).unwrap_or(IMPOSSIBLE);
        }
    }

    /// At most offsets the item can only be dropped.
    fn advance(&mut self, next: &[u32], tokens: &[(usize, Token)]) {
        let Self {
            edits, item, plain, ..
        } = self;
        let (dropped, late_from) = edits.dropping(*item);
        for (at, (cost, next)) in plain.iter_mut().zip(next).enumerate() {
            *cost = next + dropped[usize::from(at >= late_from)];
        }
        edits.each_match(*item, |start, end| {
            plain[start] = plain[start].min(next[end])
        });
        for &(at, token) in tokens {
            edits.replace(*item, at, token, &mut |edit: Edit| {
                plain[at] = plain[at].min(edit.cost + next[edit.to.at as usize]);
            });
        }
    }

    fn pass_wildcard(&mut self, next: &[u32], mut tokens: &[(usize, Token)]) {
        let mut further = IMPOSSIBLE;
        for at in (0..next.len()).rev() {
            self.plain[at] = next[at].min(further);
            self.inserting[at] = self.plain[at];
            if let [earlier @ .., (start, token)] = tokens
                && *start == at
            {
                self.insert(at, *token);
                tokens = earlier;
            }
            further = self.plain[at];
        }
    }

    #[inline]
    fn insert(&mut self, at: usize, (class, length): Token) {
        if let Some([first, further]) = self.edits.inserting(self.item, class) {
            let rest = self.inserting[at + length];
            self.plain[at] = self.plain[at].min(first + rest);
            self.inserting[at] = self.inserting[at].min(further + rest);
        }
    }
}
