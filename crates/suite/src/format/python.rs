//! Asks a Python format for its tests.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;

use crate::discovery::Folder;
use crate::python::{OsText, PythonConfig};
use crate::{Config, Part, Test};

#[derive(Deserialize)]
struct Found {
    number: usize,
    config: usize,
    path: OsText,
    path_in_suite: String,
}

/// The tests of a folder, or of one file in it.
pub(super) fn find(folder: &Folder, file: Option<&Path>) -> Result<Vec<Test>, String> {
    let Some(known) = &folder.config.python else {
        return Ok(Vec::new());
    };
    let mut path = folder.path_in_suite.clone();
    path.extend(file);
    let arguments =
        json!({ "config": known.number, "path": OsText::of(path), "is_folder": file.is_none() });
    let found: Vec<Found> =
        (known.python.call("find_tests", arguments)).map_err(|failure| failure.message)?;
    // A config that the format has made gets its settings when discovery ends.
    let config = |number| match number == known.number {
        true => folder.config.clone(),
        false => Arc::new(Config {
            name: folder.config.name.clone(),
            python: Some(PythonConfig {
                number,
                ..known.clone()
            }),
            ..Config::default()
        }),
    };
    let test = |found: Found| Test {
        suite: folder.suite.clone(),
        config: config(found.config),
        path: found.path.into(),
        path_in_suite: found.path_in_suite,
        part: Part::Found(found.number),
    };
    Ok(found.into_iter().map(test).collect())
}
