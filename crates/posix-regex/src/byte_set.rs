//! Sets of bytes.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ByteSet([u64; 4]);

impl ByteSet {
    /// What `.` matches.
    pub(crate) const DOT: Self = Self([!(1 << b'\n'), !0, !0, !0]);

    pub(crate) fn of(byte: u8) -> Self {
        let mut set = Self::default();
        set.insert(byte);
        set
    }

    pub(crate) fn insert(&mut self, byte: u8) {
        self.0[usize::from(byte >> 6)] |= 1 << (byte & 63);
    }

    #[inline]
    pub(crate) fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte >> 6)] >> (byte & 63) & 1 != 0
    }

    /// Every other byte, apart from the newline.
    pub(crate) fn negated(self) -> Self {
        Self(std::array::from_fn(|word| {
            !self.0[word] & Self::DOT.0[word]
        }))
    }

    pub(crate) fn in_both_cases(mut self) -> Self {
        for (lower, upper) in (b'a'..=b'z').zip(b'A'..=b'Z') {
            if self.contains(lower) || self.contains(upper) {
                self.insert(lower);
                self.insert(upper);
            }
        }
        self
    }

    /// How many bytes at the start of `text` are in the set.
    #[inline]
    pub(crate) fn span(&self, text: &[u8]) -> usize {
        let end = if *self == Self::DOT {
            memchr::memchr(b'\n', text)
        } else {
            text.iter().position(|&byte| !self.contains(byte))
        };
        end.unwrap_or(text.len())
    }
}
