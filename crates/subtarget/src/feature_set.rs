//! Features as small indices, and sets of them as bits.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

const WORD_BITS: usize = u64::BITS as usize;
const WORDS: usize = FeatureSet::CAPACITY / WORD_BITS;

/// A feature's position in its [`Catalog`](crate::Catalog).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FeatureId(u16);

impl FeatureId {
    /// Every catalog's features lie below this index. The rest of a set is free for its user.
    pub const CATALOG_LIMIT: usize = FeatureSet::CAPACITY - 48;

    /// # Panics
    /// If `index` is not below [`FeatureSet::CAPACITY`].
    pub const fn new(index: usize) -> Self {
        assert!(index < FeatureSet::CAPACITY, "feature index out of range");
        Self(index as u16)
    }

    /// One of the ids that no catalog uses, counted from zero.
    pub const fn derived(index: usize) -> Option<Self> {
        if index < FeatureSet::CAPACITY - Self::CATALOG_LIMIT {
            Some(Self::new(Self::CATALOG_LIMIT + index))
        } else {
            None
        }
    }

    pub const fn is_derived(self) -> bool {
        self.index() >= Self::CATALOG_LIMIT
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The remainder changes nothing, but spares each lookup its check of bounds.
    const fn word(self) -> usize {
        self.index() / WORD_BITS % WORDS
    }

    const fn bit(self) -> u64 {
        1 << (self.index() % WORD_BITS)
    }
}

/// A set of features. `|`, `&` and `-` are union, intersection and difference.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct FeatureSet([u64; WORDS]);

impl FeatureSet {
    pub const CAPACITY: usize = 512;
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub const fn has(&self, feature: FeatureId) -> bool {
        self.0[feature.word()] & feature.bit() != 0
    }

    #[inline]
    pub const fn insert(&mut self, feature: FeatureId) {
        self.0[feature.word()] |= feature.bit();
    }

    #[inline]
    pub const fn remove(&mut self, feature: FeatureId) {
        self.0[feature.word()] &= !feature.bit();
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn is_subset(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }

    #[inline]
    pub fn is_disjoint(&self, other: &Self) -> bool {
        (*self & *other).is_empty()
    }

    /// The members, in ascending order.
    pub fn iter(&self) -> impl Iterator<Item = FeatureId> + use<> {
        self.0.into_iter().enumerate().flat_map(|(word, mut bits)| {
            std::iter::from_fn(move || {
                let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
                bits &= bits - 1;
                Some(FeatureId::new(word * WORD_BITS + lowest))
            })
        })
    }

    #[inline]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| {
            operation(self.0[word], other.0[word])
        }))
    }
}

impl BitOr for FeatureSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |left, right| left | right)
    }
}

impl BitOrAssign for FeatureSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for FeatureSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |left, right| left & right)
    }
}

impl Sub for FeatureSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |left, right| left & !right)
    }
}

impl FromIterator<FeatureId> for FeatureSet {
    fn from_iter<I: IntoIterator<Item = FeatureId>>(features: I) -> Self {
        let mut set = Self::EMPTY;
        for feature in features {
            set.insert(feature);
        }
        set
    }
}

impl fmt::Debug for FeatureSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_set()
            .entries(self.iter().map(FeatureId::index))
            .finish()
    }
}
