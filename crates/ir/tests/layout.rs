//! The expected figures are what `opt -passes=instcombine` folds offsets to, and the alignments
//! that `opt -S` fills in.

use costlit_ir::{DataLayout, Module, TypeId};

use crate::parse;

const LAYOUT: &str = "E-p1:32:32-p7:160:256:256:32-i64:64-f80:128-v96:128-n8:32-A5-ni:7";

fn with_type(text: &str) -> (Module, TypeId) {
    let module = parse(&format!("declare void @f({text})"));
    let argument = module
        .functions()
        .next()
        .unwrap()
        .arguments()
        .next()
        .unwrap();
    let ty = module.type_of(costlit_ir::Value::Arg(argument));
    (module, ty)
}

#[test]
fn sizes_and_alignments() {
    let layout = DataLayout::parse(LAYOUT).unwrap();
    let cases = [
        ("i1", [1, 1, 1]),
        ("i24", [4, 4, 4]),
        ("i129", [24, 8, 8]),
        ("x86_fp80", [16, 16, 16]),
        ("ptr addrspace(1)", [4, 4, 4]),
        ("ptr addrspace(2)", [8, 8, 8]),
        ("<3 x i32>", [16, 16, 16]),
        ("<5 x i16>", [16, 16, 16]),
        ("<9 x i1>", [2, 2, 2]),
        ("[3 x i24]", [12, 4, 4]),
        ("{ i8, i32, i8 }", [12, 4, 8]),
        ("<{ i8, i32 }>", [5, 1, 8]),
    ];
    for (text, expected) in cases {
        let (module, ty) = with_type(text);
        let measured = [
            layout.alloc_size(&module, ty),
            layout.abi_align(&module, ty),
            layout.preferred_align(&module, ty),
        ];
        assert_eq!(measured, expected, "for {text}");
    }
}

#[test]
fn field_offsets() {
    let (module, ty) = with_type("{ i8, i64, <{ i8, i16 }>, i16 }");
    let offsets =
        |layout: DataLayout| [0, 1, 2, 3, 4].map(|field| layout.field_offset(&module, ty, field));
    assert_eq!(
        offsets(DataLayout::default()),
        [Some(0), Some(4), Some(12), Some(16), None]
    );
    assert_eq!(
        offsets(DataLayout::parse(LAYOUT).unwrap()),
        [Some(0), Some(8), Some(16), Some(20), None]
    );
}

#[test]
fn properties() {
    let layout = DataLayout::parse(LAYOUT).unwrap();
    assert!(layout.is_big_endian() && layout.is_non_integral(7));
    assert_eq!(
        (
            layout.pointer_bits(7),
            layout.index_bits(7),
            layout.index_bits(1)
        ),
        (160, 32, 32)
    );
    assert_eq!(
        (layout.native_integer_bits(), layout.alloca_address_space()),
        (&[8, 32][..], 5)
    );
}

#[test]
fn a_malformed_part_is_named() {
    assert_eq!(
        DataLayout::parse("e-i32:24").unwrap_err().to_string(),
        "malformed specification 'i32:24' in the data layout"
    );
}
