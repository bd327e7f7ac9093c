//! Edit distances from one text to many, by Myers's bit-vector method.

const WORD: usize = u64::BITS as usize;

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

    pub(super) fn to(&mut self, other: &[u8]) -> usize {
        let words = self.column.len();
        self.column.fill((u64::MAX, 0));
        for &byte in other {
            let places = &self.places[usize::from(byte) * words..][..words];
            let (mut carry_gain, mut carry_loss) = (1, 0);
            for ((rises, falls), &equal) in self.column.iter_mut().zip(places) {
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
        distance
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_plain_method() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut text = || -> String {
            (0..random.usize(..150))
                .map(|_| random.char('a'..='c'))
                .collect()
        };
        for _ in 0..200 {
            let (one, other) = (text(), text());
            let distance = EditDistance::new(one.as_bytes()).to(other.as_bytes());
            assert_eq!(
                distance,
                strsim::levenshtein(&one, &other),
                "{one} and {other}"
            );
        }
    }
}
