//! What a cost model asks of a module.

use costlit_ir::{DebugLocation, Inst, Int, Linkage, Module, Value};

use crate::parse;

const SOURCE: &str = r#"
@g = internal thread_local global i32 0, align 16
define amdgpu_kernel void @f(i32 %x, ptr %p) vscale_range(2) #0 {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%square, %loop]
  %square = mul i32 %i, %i
  %v = call <2 x half> @llvm.masked.load(ptr @g, i32 8, <2 x i1> <i1 true, i1 poison>, <2 x half> splat (half 0.25))
  %n = load i32, ptr %p, !range !{i32 1, i32 9}
  br i1 true, label %end, label %loop
end:
  ret void
}
attributes #0 = { optsize "target-cpu"="gfx900" }
!llvm.module.flags = !{!0}
!0 = !{i32 8, !"PIC Level", i32 2}
"#;

fn named<'m>(module: &'m Module, name: &str) -> Inst<'m> {
    module
        .definitions()
        .flat_map(|function| function.instructions())
        .find(|inst| inst.name() == name)
        .unwrap()
}

#[test]
fn a_module_is_shared_between_threads() {
    let module = parse(SOURCE);
    let users =
        std::thread::scope(|scope| scope.spawn(|| named(&module, "i").users().len()).join());
    assert_eq!(users.unwrap(), 2);
}

#[test]
fn functions_and_flags() {
    let module = parse(SOURCE);
    let function = module.definitions().next().unwrap();
    assert_eq!(
        (function.attr("target-cpu"), function.has_attr("optsize")),
        (Some("gfx900"), true)
    );
    assert_eq!(
        (function.calling_convention(), function.vscale_range()),
        ("amdgpu_kernel", Some((2, Some(2))))
    );
    assert_eq!(module.int_flag("PIC Level"), Some(2));
}

#[test]
fn uses_and_edges() {
    let module = parse(SOURCE);
    let (phi, square) = (named(&module, "i"), named(&module, "square"));
    assert_eq!(
        (square.sole_use(), phi.sole_use(), square.line()),
        (Some(phi), None, 8)
    );
    let names = |blocks: Vec<_>| {
        blocks
            .into_iter()
            .map(|id| module.block(id).name())
            .collect::<Vec<_>>()
    };
    assert_eq!(names(phi.block().successors().collect()), ["end", "loop"]);
    assert_eq!(
        names(phi.block().predecessors().collect()),
        ["entry", "loop"]
    );
    assert_eq!(names(phi.incoming_blocks().to_vec()), ["entry", "loop"]);
}

#[test]
fn calls_and_their_constants() {
    let module = parse(SOURCE);
    let call = named(&module, "v").as_call().unwrap();
    assert_eq!(
        (
            call.intrinsic(),
            call.argument_align(0, &Default::default())
        ),
        (Some("masked.load"), Some(8))
    );
    assert!(call.has_attr("nounwind"));
    let [
        Value::Global(global),
        Value::Const(mask),
        Value::Const(fallback),
    ] = *call.arguments()
    else {
        panic!("{:?}", call.arguments())
    };
    let global = module.global(global);
    assert_eq!(
        (
            global.linkage,
            global.dso_local,
            global.thread_local,
            global.align
        ),
        (Linkage::Internal, true, true, Some(16))
    );
    assert_eq!(
        Vec::from_iter(module.constant(mask).lanes().map(|lane| lane.is_poison())),
        [false, true]
    );
    assert_eq!(
        module.constant(fallback).splat().unwrap().as_f64(),
        Some(0.25)
    );
}

#[test]
fn attachments() {
    let module = parse(SOURCE);
    let range = named(&module, "n").attachment("range").unwrap();
    let bounds: Vec<_> = range
        .operands()
        .map(|bound| bound.as_constant()?.as_int()?.as_i64())
        .collect();
    assert_eq!(bounds, [Some(1), Some(9)]);
}

#[test]
fn debug_locations() {
    let module = parse(include_str!("printing/debug-info.22.ll"));
    let expected = DebugLocation {
        file: "a (!1), b.c".to_owned(),
        directory: "/src".to_owned(),
        line: 3,
        column: 9,
    };
    assert_eq!(named(&module, "y").debug_location(), Some(expected));
}

#[test]
fn integers_agree_with_native_ones() {
    for byte in 0..=u8::MAX {
        let int = Int::new(8, byte.into());
        assert_eq!(
            (int.as_i128(), int.as_u64()),
            (Some((byte as i8).into()), Some(byte.into()))
        );
        assert_eq!(int.is_power_of_two(), byte.is_power_of_two(), "for {byte}");
        assert_eq!(
            int.is_negated_power_of_two(),
            byte > 127 && byte.wrapping_neg().is_power_of_two(),
            "for {byte}"
        );
        assert_eq!(
            (int.active_bits(), int.trailing_zeros()),
            (8 - byte.leading_zeros(), byte.trailing_zeros())
        );
    }
    assert_eq!(
        (Int::new(200, -1).as_u128(), Int::new(128, -1).as_u128()),
        (None, Some(u128::MAX))
    );
}

#[test]
fn undef_and_poison_of_one_type_stay_apart() {
    let module = parse(
        "define void @f() {\n%a = add i8 undef, poison\n%b = add i8 poison, undef\nret void\n}",
    );
    let [a, b] = ["a", "b"].map(|name| named(&module, name).operands());
    let is_poison = |&value: &Value| module.as_constant(value).unwrap().is_poison();
    assert_eq!([&a[0], &a[1]].map(is_poison), [false, true]);
    assert_eq!(a, [b[1], b[0]]);
}
