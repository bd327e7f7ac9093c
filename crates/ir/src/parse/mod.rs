//! Text to module.

use crate::{DataLayout, Dialect, Module, ParseError};

pub(crate) fn module(source: &[u8], _: Dialect) -> Result<Module, ParseError> {
    Err(ParseError::at(
        source,
        0,
        "reading IR is not implemented".to_owned(),
    ))
}

pub(crate) fn check_target(
    _: &Module,
    _: &[u8],
    _: &str,
    _: &DataLayout,
) -> Result<(), ParseError> {
    Ok(())
}
