//! Keeps the search linear. Looking to the end of the output for each line that is not there would
//! be quadratic, so every byte that is looked at is paid for.

/// Enough for any test of ordinary size to be searched whole.
const FREE_BYTES: usize = 32 << 20;
/// How often each byte of the output may be looked at besides.
const FREE_PASSES: usize = 16;
const LEAST_REACH: usize = 1 << 10;

/// The bytes that may still be looked at.
#[derive(Clone, Copy)]
pub(super) struct Allowance(usize);

impl Allowance {
    pub(super) fn new(output_bytes: usize) -> Self {
        Self(FREE_BYTES + FREE_PASSES * output_bytes)
    }

    pub(super) fn earn(&mut self, output_bytes: usize) {
        self.0 += FREE_PASSES * output_bytes;
    }

    pub(super) fn spend(&mut self, bytes: usize) {
        self.0 = self.0.saturating_sub(bytes);
    }

    /// How far one search may look.
    pub(super) fn reach(self) -> usize {
        LEAST_REACH.max(self.0 / 8)
    }
}
