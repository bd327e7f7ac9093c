//! Finds, runs and judges lit tests.
