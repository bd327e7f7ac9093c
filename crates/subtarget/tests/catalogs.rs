//! What the library assumes of its data files, which people may edit.

use std::fs;

use costlit_subtarget::{Catalog, FeatureId, FeatureSet, Release, Target};

fn catalogs() -> impl Iterator<Item = &'static Catalog> {
    Release::ALL.iter().copied().flat_map(Catalog::all)
}

/// The words of each line of a data file.
fn lines(catalog: &Catalog, file: &str) -> Vec<Vec<String>> {
    let (release, folder) = (catalog.release().number(), catalog.target().folder());
    let text = fs::read_to_string(format!(
        "{}/data/llvm-{release}/{folder}/{file}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap();
    let facts = text
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    facts
        .map(|line| line.split_whitespace().map(str::to_owned).collect())
        .collect()
}

#[test]
fn names_are_sorted_unique_and_few_enough() {
    for catalog in catalogs() {
        let name = (catalog.release(), catalog.target());
        assert!(
            catalog.features().is_sorted_by(|left, right| left < right),
            "{name:?}"
        );
        assert!(
            catalog.cpus().is_sorted_by(|left, right| left < right),
            "{name:?}"
        );
        assert!(
            (1..=FeatureId::CATALOG_LIMIT).contains(&catalog.features().len()),
            "{name:?}"
        );
    }
}

#[test]
fn every_name_that_is_used_is_defined() {
    for catalog in catalogs() {
        for (file, kind_at, names_from) in [
            ("features.txt", 1, 2),
            ("cpus.txt", 1, 2),
            ("triples.txt", 0, 7),
        ] {
            for words in lines(catalog, file) {
                for name in words.iter().skip(names_from) {
                    let is_defined = match words[kind_at].as_str() {
                        "layout" => true,
                        "cpu" | "tune" | "is" | "tuned-as" => catalog.cpus().any(|cpu| cpu == name),
                        _ => catalog.feature(name).is_some(),
                    };
                    assert!(is_defined, "{name} in {words:?}");
                }
            }
        }
    }
}

#[test]
fn implications_are_followed_to_any_depth() {
    let catalog = Catalog::get(Release::Llvm22, Target::X86).unwrap();
    let implied = catalog.implied(catalog.feature("ssse3").unwrap());
    let names = Vec::from_iter(
        implied
            .iter()
            .filter_map(|feature| catalog.feature_name(feature)),
    );
    assert_eq!(names, ["sse", "sse2", "sse3", "ssse3"]);
}

#[test]
fn sets_hold_derived_features_up_to_the_last() {
    let last = FeatureId::derived(47).unwrap();
    let members = [FeatureId::new(0), FeatureId::new(64), last];
    let (all, one) = (
        FeatureSet::from_iter(members),
        FeatureSet::from_iter([last]),
    );
    assert_eq!(Vec::from_iter(all.iter()), members);
    assert!(one.is_subset(&all) && !all.is_subset(&one) && (all - one).is_disjoint(&one));
    assert!(last.is_derived() && FeatureId::derived(48).is_none());
}
