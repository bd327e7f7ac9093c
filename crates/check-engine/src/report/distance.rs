//! Edit distances from one text to many, by Myers's bit-vector method.

const WORD: usize = u64::BITS as usize;

/// Greater distances are not told apart, so only a band of the table is filled.
const MAX_DISTANCE: usize = 64;

pub(super) struct EditDistance {
    length: usize,
    /// For each byte value, one bit for each place where the text has it.
    places: Vec<u64>,
    /// For each 64 rows of the table's latest column, where it rises and where it falls.
    column: Vec<(u64, u64)>,
}

impl EditDistance {
    pub(super) fn new(text: &[u8]) -> Self {
        let words = text.len().div_ceil(WORD);
        let mut places = vec![0; 256 * words];
        for (index, &byte) in text.iter().enumerate() {
            places[usize::from(byte) * words + index / WORD] |= 1 << (index % WORD);
        }
        Self {
            length: text.len(),
            places,
            column: vec![(0, 0); words],
        }
    }

    /// The distance, or `MAX_DISTANCE` if that is less.
    pub(super) fn to(&mut self, other: &[u8]) -> usize {
        let words = self.column.len();
        self.column.fill((u64::MAX, 0));
        for (index, &byte) in other.iter().enumerate() {
            let places = &self.places[usize::from(byte) * words..][..words];
            let (mut carry_gain, mut carry_loss) = (1, 0);
            let band = self
                .column
                .iter_mut()
                .zip(places)
                .take((index + MAX_DISTANCE) / WORD + 1);
            for ((rises, falls), &equal) in band.skip(index.saturating_sub(MAX_DISTANCE) / WORD) {
                let vertical = equal | *falls;
                let equal = equal | carry_loss;
                let horizontal = ((equal & *rises).wrapping_add(*rises) ^ *rises) | equal;
                let (gains, losses) = (*falls | !(horizontal | *rises), *rises & horizontal);
                let (shifted_gains, shifted_losses) =
                    (gains << 1 | carry_gain, losses << 1 | carry_loss);
                (carry_gain, carry_loss) = (gains >> (WORD - 1), losses >> (WORD - 1));
                *rises = shifted_losses | !(vertical | shifted_gains);
                *falls = shifted_gains & vertical;
            }
        }
        let mut distance = other.len();
        for (word, (rises, falls)) in self.column.iter().enumerate() {
            let rows = u64::MAX >> ((word + 1) * WORD).saturating_sub(self.length);
            distance += (rises & rows).count_ones() as usize;
            distance -= (falls & rows).count_ones() as usize;
        }
        distance.min(MAX_DISTANCE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_plain_method() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..150 {
            let one: String = (0..random.usize(..300))
                .map(|_| random.char('a'..='f'))
                .collect();
            let mut other = one.clone();
            for _ in 0..random.usize(..4) {
                let start = random.usize(..=other.len());
                let end = other.len().min(start + random.usize(..50));
                other.replace_range(start..end, &"x".repeat(random.usize(..30)));
            }
            let distance = EditDistance::new(one.as_bytes()).to(other.as_bytes());
            assert_eq!(
                distance,
                strsim::levenshtein(&one, &other).min(MAX_DISTANCE),
                "{one} and {other}"
            );
        }
    }
}
