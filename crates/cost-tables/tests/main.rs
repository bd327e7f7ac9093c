//! The built-in data is sound, and a user's cost file is read or refused with a cause.

use costlit_cost_tables::{Cell, CostKind, Family, Key, Op, Rows, Scope, Tables, Ty, UserRows};
use costlit_subtarget::{FeatureSet, Release, Target};

#[test]
fn every_builtin_row_parses_and_can_be_reached() {
    for tables in Tables::all() {
        for family in Family::all() {
            tables
                .family(family)
                .check_reachable(tables.facts().names())
                .unwrap();
        }
    }
}

#[test]
fn types_read_back_as_they_are_written() {
    for text in [
        "i1", "i129", "p64", "bf16", "ppcf128", "v3f32", "v128i8", "nxv2i64", "v4p32",
    ] {
        assert_eq!(text.parse::<Ty>().unwrap().to_string(), text);
    }
    for text in [
        "",
        "i0",
        "v0i8",
        "v4",
        "4i32",
        "f33",
        "i32x",
        "v99999999999i8",
    ] {
        assert!(text.parse::<Ty>().is_err(), "{text}");
    }
}

fn multiply_latency(file: &[u8], features: &[&str]) -> Option<(Cell, u32)> {
    let names = Tables::get(Release::Llvm22, Some(Target::X86))
        .unwrap()
        .facts()
        .names();
    let mut set = FeatureSet::EMPTY;
    features
        .iter()
        .for_each(|name| set.insert(names.id(name).unwrap()));
    let key = Key {
        scope: Scope::Legal,
        op: Op::Mul,
        class: "",
        ty: Ty::I32.fixed(4),
        from: None,
    };
    let rows = UserRows::parse("my.rows", file).unwrap();
    let found = rows
        .table(Release::Llvm22, Some(Target::X86))?
        .find(&key, &set)?;
    Some((found.cells[CostKind::Latency as usize], found.place.line))
}

#[test]
fn the_first_row_that_applies_wins() {
    let file = b"target x86\nlegal mul - v4i32 avx2,!xop 1 2 =3 4\nlegal mul - v4i32 sse2 7/lane\n";
    assert_eq!(
        multiply_latency(file, &["sse2", "avx2"]),
        Some((Cell::Whole(3), 2))
    );
    assert_eq!(
        multiply_latency(file, &["sse2", "avx2", "xop"]),
        Some((Cell::PerLane(7), 3))
    );
    assert_eq!(multiply_latency(file, &[]), None);
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let file = b"\xef\xbb\xbftarget X86 \r\n# caf\xe9\r\nlegal\tmul\t-\tv4i32\t*\t5  # mine";
    assert_eq!(multiply_latency(file, &[]), Some((Cell::Each(5), 3)));
}

#[test]
fn a_bad_row_gets_its_file_line_and_cause() {
    let cases: [(&[u8], &str); 12] = [
        (
            b"target x86\nlegal shl unifrom-const v4i32 * 1",
            "my.rows:2: unknown class `unifrom-const`; did you mean `uniform-const`?",
        ),
        (
            b"target x86\nlegal ctlz rotate i32 * 1",
            "my.rows:2: unknown class `rotate`; `ctlz` has zero-poison",
        ),
        (
            b"target x86\nlegal load aligned i32 * 1",
            "my.rows:2: unknown class `aligned`; `load` has none",
        ),
        (
            b"legal mul - i32 * 1",
            "my.rows:1: a line such as `target x86` must come before rows",
        ),
        (
            b"target x68",
            "my.rows:1: unknown target `x68`; did you mean `x86`?",
        ),
        (
            b"target x86\nlegal mull - i32 * 1",
            "my.rows:2: unknown operation `mull`; did you mean `mul`?",
        ),
        (
            b"target x86\nlegal mul - i32 avx512bx 1",
            "my.rows:2: unknown feature `avx512bx`; did you mean",
        ),
        (
            b"target x86\nlegal mul - int * 1",
            "my.rows:2: `int` is not a type",
        ),
        (
            b"target x86\nlegal mul - i32 * 1 2",
            "my.rows:2: expected one cost, or four",
        ),
        (
            b"target x86\nlegal mul - i32 * -4",
            "my.rows:2: `-4` is not a cost",
        ),
        (
            b"target x86\nlegal mul - i32 sse2 1\nlegal mul - i32 avx2 2",
            "my.rows:3: this row is never used: the row on line 2 always wins",
        ),
        (b"\xff\xfet\0", "my.rows:1: this file is UTF-16"),
    ];
    for (file, expected) in cases {
        let message = UserRows::parse("my.rows", file).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn a_lone_carriage_return_ends_a_line() {
    let error = UserRows::parse("costs", b"# mine\rtarget x86\r\nlegal add\r").unwrap_err();
    assert_eq!(error.line, 3);
}

#[test]
fn a_row_names_sets_and_is_hidden_only_if_all_its_keys_are() {
    let file = b"target x86\nlegal add - v4i32 * 1\nlegal add,mul const,- v8i16,v4i32 * 6";
    assert_eq!(multiply_latency(file, &[]), Some((Cell::Each(6), 3)));
    let hidden = UserRows::parse(
        "my.rows",
        b"target x86\nlegal or,xor - i8 * 1\nlegal xor - i8 * 2",
    );
    assert_eq!(hidden.unwrap_err().line, 3);
}
