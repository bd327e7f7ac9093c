use costlit_subtarget::{Catalog, Release, Target, Triple};

fn describe(triple: &Triple) -> String {
    format!(
        "{} {} {} {}",
        triple.arch(),
        triple.os(),
        triple.environment(),
        triple.object_format()
    )
}

#[test]
fn triples_are_read_as_llvm_reads_them() {
    let mut differences = Vec::new();
    for expected in include_str!("recorded/triples.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let text = expected.split(' ').next().unwrap();
        let triple = Triple::parse(text).unwrap();
        let verbatim = Triple::parse_verbatim(text)
            .map_or("unknown unknown unknown elf".to_owned(), |triple| {
                describe(&triple)
            });
        let layout = Catalog::get(Release::Llvm22, triple.target().unwrap())
            .unwrap()
            .data_layout(&triple)
            .unwrap();
        let actual = format!("{text} | {} | {verbatim} | {layout}", describe(&triple));
        if actual != expected {
            differences.push(format!("-{expected}\n+{actual}"));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn an_empty_or_unknown_architecture_is_no_target() {
    for text in ["", "unknown", "unknown-unknown-unknown"] {
        assert_eq!(Triple::parse(text).unwrap().target(), None);
    }
}

#[test]
fn other_architectures_are_named_in_the_error() {
    for (text, arch) in [
        ("r600--", "'r600'"),
        ("mips64-linux-gnu", "'mips64'"),
        ("armé", "'armé'"),
    ] {
        let message = Triple::parse(text).unwrap_err().to_string();
        assert!(
            message.contains(arch) && message.contains("not modelled"),
            "{message}"
        );
    }
}

#[test]
fn the_first_word_gives_mode_order_and_version() {
    let triple = Triple::parse("thumbebv7-apple-ios6.1").unwrap();
    assert_eq!(triple.target(), Some(Target::Arm));
    assert!(triple.is_thumb() && triple.is_big_endian() && !triple.is_64_bit());
    assert_eq!((triple.sub_arch(), triple.os_version()), ("v7a", [6, 1, 0]));
}
