//! Bad input gets a message and a place.

use costlit_ir::{DataLayout, Module};
use costlit_release::Release;

use crate::{parse, printed};

fn error(source: impl AsRef<[u8]>) -> String {
    let error = Module::parse(source.as_ref(), Release::Llvm22).unwrap_err();
    format!("{}:{}: {}", error.line, error.column, error.message)
}

fn in_function(body: &str) -> String {
    format!("define void @f(i32 %x, ptr %p, <2 x i8> %v) {{\n{body}\nret void\n}}")
}

#[test]
fn an_error_shows_its_line_with_a_caret() {
    let error = Module::parse(
        in_function("\t%y = add i64 %x, 1\r").as_bytes(),
        Release::Llvm22,
    )
    .unwrap_err();
    let expected =
        "2:15: error: '%x' has the type 'i32', not 'i64'\n\t%y = add i64 %x, 1\n\t             ^";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn bad_instructions_are_refused() {
    let cases = [
        ("add i32 %y, 1", "2:9: '%y' is not defined"),
        (
            "add i8 %y, 1\n%y = add i32 1, 1",
            "2:8: '%y' has the type 'i32', not 'i8'",
        ),
        ("%x = add i32 1, 1", "2:1: '%x' is defined twice"),
        (
            "%5 = add i32 1, 1\n%4 = add i32 1, 1",
            "3:1: '%4' is out of order: the next number is 6",
        ),
        (
            "%y = store i32 0, ptr %p",
            "2:1: this instruction has no result to name",
        ),
        (
            "frobnicate i32 %x",
            "2:1: expected an instruction, found 'frobnicate'",
        ),
        (
            "fadd i32 %x, %x",
            "2:6: this operation takes floats, not 'i32'",
        ),
        (
            "fadd float 0.1, 1.0",
            "2:12: 'float' cannot hold this constant exactly",
        ),
        ("zext i32 %x to i8", "2:6: zext cannot turn 'i32' into 'i8'"),
        ("load i32, i32 %x", "2:6: expected a pointer, not 'i32'"),
        (
            "load i32, ptr %p, align 3",
            "2:25: an alignment must be a power of two, 4294967296 at most",
        ),
        (
            "insertelement <2 x i8> %v, i32 %x, i32 0",
            "2:15: expected the type 'i8', not 'i32'",
        ),
        (
            "add <2 x i8> %v, <i8 1>",
            "2:18: '<2 x i8>' has 2 members, not 1",
        ),
        (
            "shufflevector <2 x i8> %v, <2 x i8> %v, <1 x i32> <i32 4>",
            "2:41: each lane of this mask must be poison or a number below 4",
        ),
        (
            "extractvalue { i8 } undef, 1",
            "2:28: '{ i8 }' has no member 1",
        ),
        ("br label %nowhere", "2:10: '%nowhere' is not defined"),
        ("call void @g()", "2:11: '@g' is not defined"),
        ("alloca %t", "2:8: the type '%t' is not defined"),
        (
            "add i32 1, 1, !note !3",
            "2:21: this metadata is not defined",
        ),
        ("ret i32 0", "2:5: expected the type 'void', not 'i32'"),
        ("call void asm \"", "2:15: this string is never closed"),
    ];
    for (body, expected) in cases {
        assert_eq!(error(in_function(body)), expected, "for {body}");
    }
}

#[test]
fn an_upgrade_that_is_not_modelled_is_named() {
    let unknown = error(in_function(
        "call void @llvm.x86.avx.movnt.ps.256(ptr %p, <8 x float> undef)",
    ));
    assert!(
        unknown.contains("'llvm.x86.avx.movnt.ps.256'") && unknown.contains("not modelled"),
        "{unknown}"
    );
    let mistyped = error(in_function("call i32 @llvm.smax.i32(i32 %x)"));
    assert!(
        mistyped.contains("'llvm.smax' cannot have the type 'i32 (i32)'"),
        "{mistyped}"
    );
}

#[test]
fn the_old_dialects_check_what_a_pointer_points_to() {
    let old = |source: &str| {
        Module::parse(source.as_bytes(), Release::Llvm14)
            .unwrap_err()
            .message
    };
    assert_eq!(
        old("define void @f(i8* %p) { load i32, i8* %p ret void }"),
        "expected a pointer to 'i32', not 'i8*'"
    );
    assert!(old("declare void @f(ptr)").contains("typed pointers"));
}

#[test]
fn llvm_18_declares_an_unknown_intrinsic_only_if_its_calls_agree() {
    let read = |second: &str| {
        let calls = format!("call i32 @llvm.mine()\ncall {second} @llvm.mine()");
        Module::parse(in_function(&calls).as_bytes(), Release::Llvm18)
    };
    assert_eq!(read("i32").unwrap().instruction_count(), 3);
    let error = read("i64").unwrap_err();
    assert_eq!(
        (error.line, &*error.message),
        (2, "'@llvm.mine' is not defined")
    );
}

/// A module that declares an intrinsic, and calls it. An argument with no value is `undef`.
fn calling(result: &str, name: &str, arguments: &[&str]) -> String {
    let (types, arguments): (Vec<_>, Vec<_>) = (arguments.iter())
        .map(|&argument| match argument.split_once(' ') {
            Some((ty, value)) if value.parse::<u32>().is_ok() => (ty, argument.to_owned()),
            _ => (argument, format!("{argument} undef")),
        })
        .unzip();
    let (types, arguments) = (types.join(", "), arguments.join(", "));
    format!(
        "declare {result} @llvm.{name}({types})
        define void @f() {{ call {result} @llvm.{name}({arguments}) ret void }}"
    )
}

#[test]
fn older_releases_verify_calls_of_intrinsics() {
    use Release::{Llvm12, Llvm14, Llvm21};
    let (vector, mask) = ("<4 x i32>", "<4 x i1>");
    let load =
        |pointer, align| calling(vector, "masked.load.v4i32", &[pointer, align, mask, vector]);
    let scatter = |pointers, align| {
        calling(
            "void",
            "masked.scatter.v4i32",
            &[vector, pointers, align, mask],
        )
    };
    let expand = |pointer| calling(vector, "masked.expandload.v4i32", &[pointer, mask, vector]);
    let step = calling(mask, "experimental.stepvector.v4i1", &[]);
    let later = calling(vector, "x86.avx2.vpdpwsud.128", &[vector; 3]);
    let made_up = calling(vector, "x86.avx2.mine", &[vector; 3]);
    for (release, source, refusal) in [
        (Llvm14, load("<4 x i32>*", "i32 4"), None),
        (
            Llvm14,
            load("i32*", "i32 4"),
            Some("a pointer to its vector"),
        ),
        (Llvm12, load("<4 x i32>*", "i32 3"), Some("power of two")),
        (Llvm21, load("ptr", "i32 0"), Some("power of two")),
        (Llvm21, scatter("<4 x ptr>", "i32 0"), None),
        (Llvm12, scatter("<4 x i32*>", "i32 4"), None),
        (Llvm12, scatter("<4 x i8*>", "i32 4"), Some("each lane")),
        (Llvm14, scatter("<2 x i32*>", "i32 4"), Some("each lane")),
        (Llvm14, expand("i32 addrspace(1)*"), None),
        (Llvm14, expand("<4 x i32>*"), Some("a pointer to one lane")),
        (Llvm12, calling("i8", "bswap.i8", &["i8"]), Some("even")),
        (Llvm14, step, Some("at least 8 bits")),
        (Llvm14, later, None),
        (Llvm14, made_up, Some("no intrinsic of this release")),
    ] {
        match (Module::parse(source.as_bytes(), release), refusal) {
            (Ok(_), None) => {}
            (Err(error), Some(cause)) if error.message.contains(cause) => {}
            (outcome, _) => panic!("{release}: {:?} for\n{source}", outcome.err()),
        }
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let many = 100_000;
    let chain = |link: fn(usize) -> String| (1..many).map(link).collect::<String>();
    let cases = [
        (
            format!("@g = global {}", "[1 x ".repeat(many)),
            "nested more than 128",
        ),
        (
            format!("@g = global i64 {}", "add (i64 ".repeat(many)),
            "nested more than 128",
        ),
        (
            format!("!0 = {}", "!{".repeat(many)),
            "nested more than 128",
        ),
        (
            format!("!0 = {}", "!DIFile(a: ".repeat(many)),
            "nested more than 128",
        ),
        (
            format!(
                "%t0 = type i8\n{}",
                chain(|n| format!("%t{n} = type [1 x %t{}]\n", n - 1))
            ),
            "past the limit",
        ),
        (
            format!(
                "%t0 = type {{}}\n{}",
                chain(|n| format!("%t{n} = type {{ %t{} }}\n", n - 1))
            ),
            "nested more than 128",
        ),
        (
            format!(
                "%t0 = type i8\n{}",
                chain(|n| format!("%t{n} = type [1 x {{%t{0}, %t{0}}}]\n", n - 1))
            ),
            "this alias is past the limit of 1024 parts",
        ),
        ("%t = type { [1 x %t] }".to_owned(), "contains itself"),
        (
            "@g = global <65537 x i1> undef".to_owned(),
            "1 to 65536 lanes",
        ),
        ("@g = global i8388609 0".to_owned(), "1 to 8388608 bits"),
        (
            format!("@g = global i8 {}", "9".repeat(many)),
            "20000 digits",
        ),
    ];
    for (source, expected) in cases {
        assert!(error(&source).contains(expected), "{}", error(&source));
    }
}

#[test]
fn a_long_chain_of_metadata_is_no_nesting() {
    let chain: String = (0..100_000)
        .map(|n| format!("!{n} = !{{!{}}}\n", n + 1))
        .collect();
    let source = format!(
        "{}\n{chain}!100000 = !{{}}",
        in_function("fence seq_cst, !a !0, !b !100000")
    );
    assert_eq!(
        printed(&parse(&source)),
        "  fence seq_cst, !a !0, !b !100000\n  ret void\n"
    );
}

#[test]
fn amdgpu_wants_its_stack_in_address_space_five() {
    let source = in_function("alloca i8, addrspace(5)\n  alloca i8");
    let check =
        |triple| parse(&source).check_target(source.as_bytes(), triple, &DataLayout::default());
    assert_eq!(check("x86_64--"), Ok(()));
    assert_eq!(check("amdgcn--").unwrap_err().source_line, "  alloca i8");
}

#[test]
fn a_pointer_mask_is_as_wide_as_an_index() {
    let source = in_function("call ptr @llvm.ptrmask(ptr %p, i32 %x)");
    let check = |layout| {
        parse(&source).check_target(source.as_bytes(), "", &DataLayout::parse(layout).unwrap())
    };
    assert_eq!(check("p:32:32"), Ok(()));
    assert!(check("").unwrap_err().message.contains("64 bits"));
}

#[test]
fn any_line_end_counts_once() {
    for end in ["\n", "\r\n", "\r"] {
        let source = ["; one", "define void @f() {", "  rot", "}"].join(end);
        let error = Module::parse(source.as_bytes(), Release::Llvm22).unwrap_err();
        assert_eq!(
            (error.line, error.column, &*error.source_line),
            (3, 3, "  rot")
        );
        let module = crate::parse(&source.replace("rot", "ret void"));
        let mut instructions = module
            .definitions()
            .flat_map(|function| function.instructions());
        assert_eq!(instructions.next().unwrap().line(), 3);
    }
}

/// The real `opt` refuses each of these.
#[test]
fn ill_typed_intrinsics_are_refused() {
    const TYPE: &str = "cannot have the type";
    for (call, expected) in [
        ("i32 @llvm.vector.reduce.add(<2 x float> undef)", TYPE),
        ("float @llvm.vector.reduce.add(<2 x float> undef)", TYPE),
        ("i32 @llvm.vector.reduce.add(<2 x i8> %v)", TYPE),
        ("i32 @llvm.sqrt(i32 %x)", TYPE),
        ("float @llvm.ctpop(float 0.0)", TYPE),
        (
            "{ <2 x i8>, i1 } @llvm.sadd.with.overflow(<2 x i8> %v, <2 x i8> %v)",
            TYPE,
        ),
        (
            "<2 x i8> @llvm.masked.load(ptr %p, <4 x i1> undef, <2 x i8> %v)",
            TYPE,
        ),
        (
            "<2 x i8> @llvm.masked.gather(<4 x ptr> undef, <2 x i1> undef, <2 x i8> %v)",
            TYPE,
        ),
        ("<2 x i64> @llvm.lrint(float 0.0)", TYPE),
        (
            "<8 x i8> @llvm.vector.interleave2(<2 x i8> %v, <2 x i8> %v)",
            TYPE,
        ),
        (
            "<2 x i32> @llvm.aarch64.neon.smull(<2 x i8> %v, <2 x i8> %v)",
            TYPE,
        ),
        (
            "i32 @llvm.smul.fix(i32 %x, i32 %x, i32 %x)",
            "argument 3 of",
        ),
        (
            "i32 @llvm.smul.fix(i32 %x, i32 %x, i32 32)",
            "below the width",
        ),
        ("<2 x i8> @llvm.bswap(<2 x i8> %v)", "even number of bytes"),
        ("i1 @llvm.scmp(i32 %x, i32 %x)", "at least 2 bits"),
        (
            "<1 x i8> @llvm.vector.extract(<2 x i8> %v, i64 2)",
            "subvector",
        ),
        (
            "<2 x i8> @llvm.vp.zext(<2 x i8> %v, <2 x i1> undef, i32 %x)",
            "takes the types",
        ),
    ] {
        let message = error(in_function(&format!("call {call}")));
        assert!(message.contains(expected), "{call}: {message}");
    }
}

#[test]
fn a_struct_of_scalable_vectors_has_no_addresses() {
    let message = error(in_function(
        "getelementptr { <vscale x 1 x i8> }, ptr %p, i64 1",
    ));
    assert!(message.contains("fields at fixed offsets"), "{message}");
}
