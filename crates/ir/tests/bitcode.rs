//! Bitcode and objects. `bitcode/make.sh` makes the files, and asks the real `opt` for each `.txt`.

use std::path::{Path, PathBuf};

use costlit_ir::Module;
use costlit_release::Release;

use crate::{printed, two_threads};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/bitcode")
        .join(name)
}

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(path(name)).unwrap()
}

fn text(name: &str) -> String {
    String::from_utf8(bytes(name)).unwrap()
}

fn read(name: &str) -> Module {
    Module::parse(&bytes(name), Release::Llvm22).unwrap_or_else(|error| panic!("{name}:{error}"))
}

fn refusal(bytes: &[u8]) -> String {
    let error = Module::parse(bytes, Release::Llvm22).unwrap_err();
    assert_eq!((error.line, &*error.source_line), (0, ""), "{error}");
    error.message
}

fn bitcode_files() -> Vec<String> {
    let entries = std::fs::read_dir(path("")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names = Vec::from_iter(names.filter(|name| name.ends_with(".bc")));
    assert!(!names.is_empty());
    names.sort();
    names
}

#[test]
fn instructions_print_as_opt_prints_them() {
    for name in bitcode_files() {
        let (actual, expected) = (printed(&read(&name)), text(&name.replace(".bc", ".txt")));
        for (actual, expected) in actual.lines().zip(expected.lines()) {
            assert_eq!(actual, expected, "in {name}");
        }
        assert_eq!(
            actual.lines().count(),
            expected.lines().count(),
            "in {name}"
        );
    }
}

#[test]
fn a_release_with_typed_pointers_keeps_them() {
    let module = Module::parse(&bytes("typed-pointers.14.bc"), Release::Llvm14).unwrap();
    assert_eq!(printed(&module), text("../printing/typed-pointers.14.txt"));
    let error = Module::parse(&bytes("rare.22.bc"), Release::Llvm14).unwrap_err();
    assert!(error.message.contains("typed pointers"), "{error}");
}

#[test]
fn source_locations_are_those_of_the_text() {
    let locations = |name| {
        let module = read(name);
        let instructions = module
            .definitions()
            .flat_map(|function| function.instructions());
        Vec::from_iter(instructions.map(|inst| {
            let calls = std::iter::successors(inst.attachment("dbg"), |node| node.inlined_at());
            Vec::from_iter(calls.map(|node| (node.location(), node.source_md5())))
        }))
    };
    let from_text = locations("loops.22.ll");
    assert!(from_text.iter().any(|calls| calls.len() > 1));
    assert_eq!(locations("loops.22.bc"), from_text);
}

#[test]
fn an_old_data_layout_is_upgraded() {
    assert!(
        read("loops.14.bc")
            .data_layout()
            .unwrap()
            .contains("i128:128")
    );
    assert_eq!(
        read("loops.22.bc").data_layout(),
        read("loops.22.ll").data_layout()
    );
}

#[test]
fn bitcode_is_found_in_each_kind_of_object() {
    for name in ["fat-lto.o", "elf.o", "mach-o.o", "coff.o"] {
        assert_eq!(printed(&read(name)), printed(&read("add.ll")), "in {name}");
    }
}

#[test]
fn other_files_are_named() {
    let two_modules = bytes("rare.22.bc").repeat(2);
    for (bytes, expected) in [
        (&bytes("plain.o")[..], "this ELF file holds no LLVM bitcode"),
        (
            &bytes("elf.o")[..200],
            "this ELF file is cut short or damaged",
        ),
        (&two_modules, "the file holds several modules"),
        (b"!<arch>\n/      ", "it is an archive"),
        (b"\x1f\x8b\x08\0", "compressed with gzip"),
        (b"\x01\x02\x03\x1b[2J\xfe", "this is a binary file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "this is a binary file"),
        (b"\xff\xfe;\0", "this file is UTF-16"),
        (b"\xfe\xff\0;", "this file is UTF-16"),
        (b"d\0e\0", "this file is UTF-16"),
    ] {
        let message = refusal(bytes);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_file_that_is_cut_short_says_so() {
    for name in ["debug-info.22.bc", "shapes.22.bc"] {
        let whole = bytes(name);
        // A wrapper ends with padding.
        for length in (4..whole.len() - 16).step_by(3) {
            let message = refusal(&whole[..length]);
            assert!(message.contains("cut short"), "{length}: {message}");
        }
    }
}

/// Set `COSTLIT_MUTATIONS` for a longer run.
#[test]
fn damaged_bitcode_never_panics() {
    let rounds = std::env::var("COSTLIT_MUTATIONS").map_or(150, |rounds| rounds.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    for name in bitcode_files() {
        let whole = bytes(&name);
        for _ in 0..rounds {
            let (mut damaged, at) = (whole.clone(), random.usize(4..whole.len()));
            damaged[at] ^= random.u8(1..4) << random.u8(..7);
            let outcome =
                std::panic::catch_unwind(|| match Module::parse(&damaged, Release::Llvm22) {
                    Ok(module) => drop(printed(&module)),
                    Err(error) => assert_eq!(error.line, 0),
                });
            assert!(outcome.is_ok(), "{name} with {} at byte {at}", damaged[at]);
        }
    }
}

#[test]
fn a_second_thread_changes_no_text_and_no_error() {
    let (mut random, pool) = (fastrand::Rng::with_seed(2), two_threads());
    let shown = |read: Result<Module, costlit_ir::ParseError>| {
        read.map_or_else(|error| error.message, |module| printed(&module))
    };
    for name in bitcode_files() {
        for round in 0..20 {
            let mut source = bytes(&name);
            let at = random.usize(4..source.len());
            source[at] ^= u8::from(round > 0) << random.u8(..8);
            let together = Module::parse_on_threads(&source, Default::default(), &pool, &|_| {});
            let alone = Module::parse(&source, Release::Llvm22);
            assert_eq!(shown(together), shown(alone), "in {name} at byte {at}");
        }
    }
}

/// Packs numbers, each with its width.
fn packed(fields: &[(u64, usize)]) -> Vec<u8> {
    let bits = fields
        .iter()
        .flat_map(|&(value, width)| (0..width).map(move |bit| value >> bit & 1));
    let mut bits = Vec::from_iter(bits);
    bits.resize(bits.len().next_multiple_of(32), 0);
    let byte = |bits: &[u64]| {
        bits.iter()
            .rev()
            .fold(0, |byte, &bit| byte << 1 | bit as u8)
    };
    bits.chunks(8).map(byte).collect()
}

#[test]
fn a_small_file_cannot_ask_for_much_text() {
    let message = refusal(&bytes("long-text.bitcode"));
    assert!(message.contains("print as more than"), "{message}");
}

#[test]
fn a_few_bits_cannot_ask_for_much_memory() {
    // An abbreviation for an array of literal zeros, and then an array of 32^`digits` of them.
    let file = |digits| {
        let abbreviation = [(2, 3), (2, 5), (0, 1), (3, 3), (1, 1), (0, 8)];
        let record = [&[(4, 3)][..], &vec![(32, 6); digits], &[(1, 6)]].concat();
        let body = packed(&[&abbreviation[..], &record].concat());
        let header = packed(&[(1, 2), (8, 8), (3, 4), (0, 18), (body.len() as u64 / 4, 32)]);
        [b"BC\xc0\xde", &header[..], &body].concat()
    };
    assert!(refusal(&file(5)).contains("past the limit of 1048576 items"));
    assert!(refusal(&file(9)).contains("more than 67108864 fields"));
}
