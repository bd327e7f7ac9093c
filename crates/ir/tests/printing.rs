//! Each `.txt` in `printing/` is what the real `opt` printed for the `.ll` beside it.

use costlit_ir::{DataLayout, Module, Printer};

use crate::{parse, printed, samples, two_threads};

#[test]
fn instructions_print_as_opt_prints_them() {
    let samples = samples();
    assert!(!samples.is_empty());
    for (path, dialect) in samples {
        let module = Module::parse(&std::fs::read(&path).unwrap(), dialect)
            .unwrap_or_else(|error| panic!("{}:{error}", path.display()));
        let (actual, expected) = (
            printed(&module),
            std::fs::read_to_string(path.with_extension("txt")).unwrap(),
        );
        for (actual, expected) in actual.lines().zip(expected.lines()) {
            assert_eq!(actual, expected, "in {}", path.display());
        }
        assert_eq!(
            actual.lines().count(),
            expected.lines().count(),
            "in {}",
            path.display()
        );
    }
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    for (path, dialect) in samples() {
        let clean = std::fs::read_to_string(&path).unwrap();
        let variants = [
            clean.replace('\n', "\r\n").into_bytes(),
            format!("; a comment\n{clean}")
                .replace('\n', "\r")
                .into_bytes(),
            clean.replace('\n', " \t\n").trim_end().into(),
            format!("\u{feff}{clean}").into_bytes(),
            // A tab keeps a vector type, a mask or a reference from the quick way of reading it.
            clean.replace(", !", ",\t!").into_bytes(),
            clean
                .replace("<i32 ", "<\ti32 ")
                .replace(" x ", " x\t")
                .into_bytes(),
            [b"; caf\xe9 \"\n", clean.as_bytes()].concat(),
        ];
        let print = |source: &[u8]| printed(&Module::parse(source, dialect).unwrap());
        for variant in variants {
            assert_eq!(
                print(&variant),
                print(clean.as_bytes()),
                "in {}",
                path.display()
            );
        }
    }
}

#[test]
fn a_used_printer_prints_what_a_fresh_one_does() {
    let layout = DataLayout::default();
    for (path, dialect) in samples() {
        let module = Module::parse(&std::fs::read(&path).unwrap(), dialect).unwrap();
        let all: Vec<_> = module
            .definitions()
            .flat_map(|function| function.instructions())
            .collect();
        let mut used = Printer::new(&module, &layout);
        for inst in all.iter().rev() {
            let (mut from_used, mut from_fresh) = (Vec::new(), Vec::new());
            used.instruction(inst.id(), &mut from_used);
            Printer::new(&module, &layout).instruction(inst.id(), &mut from_fresh);
            assert_eq!(from_used, from_fresh, "{inst:?} of {}", path.display());
        }
    }
}

#[test]
fn a_missing_alignment_follows_the_layout_of_each_printer() {
    let module = parse("define void @f(ptr %p) { load i64, ptr %p ret void }");
    let load = module
        .definitions()
        .next()
        .unwrap()
        .instructions()
        .next()
        .unwrap();
    for (layout, expected) in [
        ("", "  %1 = load i64, ptr %p, align 4"),
        ("i64:64", "  %1 = load i64, ptr %p, align 8"),
    ] {
        let mut out = Vec::new();
        Printer::new(&module, &DataLayout::parse(layout).unwrap()).instruction(load.id(), &mut out);
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}

#[test]
fn a_second_thread_lets_no_newer_node_through() {
    let source = "!0 = !{}\n!1 = !DISubrangeType(name: \"t\")\n";
    let dialect = costlit_release::Release::Llvm20.into();
    let error =
        Module::parse_on_threads(source.as_bytes(), dialect, &two_threads(), &|_| {}).unwrap_err();
    assert_eq!(error.message, "'DISubrangeType' is new in LLVM 21");
}

#[test]
fn a_second_thread_does_not_search_for_an_end_from_each_line() {
    for line in ["!0 = !DIFile(/*\n", "!0 = !DIFile(/*\"*/ name: (\"\n"] {
        let (source, pool) = (line.repeat(300_000), two_threads());
        let read = Module::parse_on_threads(source.as_bytes(), Default::default(), &pool, &|_| {});
        assert_eq!(read.unwrap_err().line, 1);
    }
}

#[test]
fn equal_tuples_merge_whichever_thread_reads_them() {
    let source = "define void @f() {\n  fence acquire, !a !0\n  ret void, !a !1\n}\n\
        !0 = !{!2}\n!1 = !{ !2 }\n!2 = !{i32 1}\n";
    let read = Module::parse_on_threads(
        source.as_bytes(),
        Default::default(),
        &two_threads(),
        &|_| {},
    );
    assert_eq!(printed(&read.unwrap()).matches("!a !0").count(), 2);
}

#[test]
fn loops_that_lose_their_locations_stay_apart_on_two_threads() {
    let source = "define void @f() {\n  br label %1, !llvm.loop !0\n  br label %1, !llvm.loop !1\n}\n\
        !0 = !{!2, !3, !3}\n!1 = !{!2, !3, !3}\n!2 = !DILocation(line: 1, scope: !3)\n!3 = !{}\n";
    let read = Module::parse_on_threads(
        source.as_bytes(),
        Default::default(),
        &two_threads(),
        &|_| {},
    );
    assert_eq!(printed(&read.unwrap()), printed(&parse(source)));
}

#[test]
fn a_second_thread_reads_only_what_is_a_definition() {
    let function = "define void @f() {\n  fence acquire, !a !0\n  ret void, !a !1\n}\n";
    for (definitions, expected) in [
        (
            "!0 = !{}\n/*\n!1 = !{}\n*/\n!1 = distinct !{}\n",
            "ret void, !a !1",
        ),
        ("!0 = !{}\n/*\n!1 = !{}\n*/\n", "is not defined"),
        ("!0 = !{!\"\n!1 = !{}\n\"}\n", "is not defined"),
        ("!0 = !{}\n!1 = !{}\n!1 = !{i8 0}\n", "defined twice"),
        ("!0 = !{}\n!1 = !{}\n!1 = !{}\n", "defined twice"),
        ("!0 = !{}\n!1 = !DIExpression(!2)\n", "is not defined"),
        (
            "!0 = !{!4000000000}\n!4000000000 = !{}\n!1 = !{}\n",
            "ret void, !a !1",
        ),
    ] {
        let source = [function, definitions].concat();
        let read = Module::parse_on_threads(
            source.as_bytes(),
            Default::default(),
            &two_threads(),
            &|_| {},
        );
        let shown = read.map_or_else(|error| error.message, |module| printed(&module));
        assert!(shown.contains(expected), "{shown} for {definitions}");
    }
}

#[test]
fn records_and_locations_read_the_same_with_other_spacing() {
    let mut records = 0;
    for (path, dialect) in samples() {
        let usual = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        records += usual.matches("#dbg_value(").count();
        let spaced = (usual.replace("#dbg_value(", "#dbg_value ("))
            .replace(", !dbg !", ",  !dbg !")
            .replace("!DILocation(line: ", "!DILocation( line :");
        let read = |text: &str| {
            let module = Module::parse(text.as_bytes(), dialect).unwrap();
            let instructions = module.definitions().flat_map(|it| it.instructions());
            (
                Vec::from_iter(instructions.map(|it| it.line())),
                printed(&module),
            )
        };
        assert_eq!(read(&spaced), read(&usual), "in {}", path.display());
    }
    assert!(records > 1);
}

#[test]
fn a_second_thread_changes_no_text_and_no_error() {
    let (mut random, pool) = (fastrand::Rng::with_seed(3), two_threads());
    for (path, dialect) in samples() {
        let clean = std::fs::read(&path).unwrap();
        let marks = Vec::from_iter((0..clean.len()).filter(|&at| clean[at] == b'!'));
        for round in 0..marks.len().min(40) {
            let mut source = clean.clone();
            if round > 0 {
                let near = random.choice(&marks).unwrap() + random.usize(..6);
                let at = near.min(source.len());
                source.insert(at, *random.choice(b"!\"(){},\n\r 1;").unwrap());
            }
            let shown = |read: Result<Module, costlit_ir::ParseError>| match read {
                Ok(module) => printed(&module),
                Err(error) => error.to_string(),
            };
            let together = Module::parse_on_threads(&source, dialect.into(), &pool, &|_| {});
            assert_eq!(
                shown(together),
                shown(Module::parse(&source, dialect)),
                "in {}",
                path.display()
            );
        }
    }
}
