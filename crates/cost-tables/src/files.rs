//! Each data file's path under `data/`, and its text.

#[cfg(not(feature = "live"))]
pub(crate) static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

#[cfg(feature = "live")]
pub(crate) static FILES: std::sync::LazyLock<Vec<(&str, &str)>> = std::sync::LazyLock::new(|| {
    let data = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/data"));
    let read = |name: String| {
        let text = std::fs::read_to_string(data.join(&name))?;
        Ok((&*name.leak(), &*text.leak()))
    };
    let files = crate::data_folder::names(data).and_then(|it| it.into_iter().map(read).collect());
    files.unwrap_or_else(|error| panic!("cannot read {}: {error}", data.display()))
});
