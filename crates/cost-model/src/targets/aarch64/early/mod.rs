//! The rules that later releases replaced as a whole.

pub(super) mod division;

use costlit_release::{Behaviour, Release};

/// Only some divisions by a uniform constant are cheaper than those by a variable.
pub(super) const DIVISION: Behaviour = Behaviour::until(Release::Llvm20);
