//! The kinds of generated test.

mod costs;
pub(crate) mod functions;

use crate::style::Style;

/// Where several fit a test, the first is its style.
pub(crate) const STYLES: &[&dyn Style] = &[&costs::Costs];
