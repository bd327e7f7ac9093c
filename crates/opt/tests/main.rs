//! Command lines and IR in, text out. The reports are those of the real opt of each release.

use costlit_opt::{Call, Output, Release, Source, prints_only_costs};

const PASS: &str = "-passes=print<cost-model> -disable-output";
const LEGACY: &str = "-cost-model -analyze";
const LOAD: &str = "define void @f(ptr %p) {\n  %l = load i64, ptr %p\n  ret void\n}";
const TWO_FUNCTIONS: &str = "\
define void @f() noinline optnone { ret void }
define void @0() \"target-features\"=\"+zork\" { ret void }";

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn call(release: u32, line: &str) -> Call {
    Call::parse(&words(line), Release::from_number(release)).unwrap()
}

/// Standard output, standard error and the status.
fn run(release: u32, line: &str, ir: &str) -> (String, String, u8) {
    let Output {
        stdout,
        stderr,
        status,
        ..
    } = call(release, line).run(&Source::new("a.ll", ir.as_bytes()));
    (
        String::from_utf8(stdout).unwrap(),
        String::from_utf8(stderr).unwrap(),
        status,
    )
}

#[test]
fn prints_all_kinds_on_standard_error() {
    let report = "\
Printing analysis 'Cost Model Analysis' for function 'f':
Cost Model: Found costs of RThru:1 CodeSize:1 Lat:4 SizeLat:1 for:   %l = load i64, ptr %p, align 8
Cost Model: Found costs of RThru:0 CodeSize:1 Lat:1 SizeLat:1 for:   ret void
";
    for line in [
        "-passes=print<cost-model> -disable-output -mtriple=x86_64 -cost-kind=all",
        "--passes function(print<cost-model>) --disable-output=1 --mtriple x86_64 -cost-kind all -S -",
        "-p print<cost-model> -o /dev/null -mtriple=arm -mtriple=x86_64 --cost-kind=all",
    ] {
        assert_eq!(
            run(22, line, LOAD),
            (String::new(), report.to_owned(), 0),
            "{line}"
        );
    }
}

#[test]
fn llvm_12_prints_unknown_costs_on_standard_output() {
    let shuffle = "%s = shufflevector <4 x i32> %v, <4 x i32> %v, <3 x i32> <i32 5, i32 0, i32 2>";
    let ir = format!("define void @f(<4 x i32> %v) {{ {shuffle}\n ret void }}");
    let report = format!(
        "Printing analysis 'Cost Model Analysis' for function 'f':
Cost Model: Unknown cost for instruction:   {shuffle}
Cost Model: Found an estimated cost of 0 for instruction:   ret void\n"
    );
    assert_eq!(
        run(12, &format!("{LEGACY} -mtriple=x86_64"), &ir),
        (report, String::new(), 0)
    );
}

#[test]
fn llvm_14s_pass_has_its_own_header_and_skips_optnone() {
    let (_, report, _) = run(14, &format!("{PASS} -mtriple=armv7"), TWO_FUNCTIONS);
    let headers: Vec<&str> = report
        .lines()
        .filter(|line| line.contains("function"))
        .collect();
    assert_eq!(headers, ["Cost Model for function ''"]);
}

#[test]
fn a_warning_stands_before_the_function_that_causes_it() {
    let (_, report, _) = run(22, &format!("{PASS} -mtriple=armv7"), TWO_FUNCTIONS);
    let mut starts: Vec<&str> = report.lines().map(|line| &line[..6]).collect();
    starts.dedup();
    assert_eq!(starts, ["Printi", "Cost M", "'+zork", "Printi", "Cost M"]);
}

#[test]
fn march_changes_the_architecture_but_not_the_layout() {
    let (_, report, _) = run(22, &format!("{PASS} -mtriple=x86_64 -march=x86"), LOAD);
    assert!(
        report.contains("cost of 2 for instruction:   %l = load i64, ptr %p, align 8\n"),
        "{report}"
    );
}

#[test]
fn the_flags_choose_the_release() {
    let release = |line| Call::parse(&words(line), None).unwrap().release();
    assert_eq!(
        (release(PASS), release(LEGACY)),
        (Release::Llvm22, Release::Llvm14)
    );
}

#[test]
fn one_source_serves_several_layouts() {
    let source = Source::new("a.ll", LOAD.as_bytes());
    for triple in ["x86_64", "i686", "x86_64"] {
        let call = call(22, &format!("{PASS} -mtriple={triple}"));
        assert_eq!(
            call.run(&source),
            call.run(&Source::new("a.ll", LOAD.as_bytes()))
        );
    }
}

#[test]
fn threads_and_pieces_change_nothing() {
    let function = |index: usize| {
        let own = format!("!{} = !{{!{}, i32 {index}}}\n", index + 1, index % 7);
        let statement = match index % 100 {
            0 => "call i1 @llvm.type.test(ptr null, metadata !OWN)",
            1..25 => "call void @long() cold, !a !OWN",
            25..50 => "call void @long() nounwind\ncall void @long() cold",
            _ => "",
        };
        let body = statement.replace("OWN", &(index + 1).to_string()) + "\nret";
        LOAD.replace("@f", &format!("@f{index}"))
            .replace("ret", &body)
            + "\n"
            + &own
    };
    let long = format!(
        "!0 = !{{}}\ndefine void @long() {{\n{}ret void\n}}\n",
        String::from_iter(
            (0..5_000).map(|it| format!("call void @long() \"{}\", !a !3\n", it / 300))
        )
    );
    let plain = long + &String::from_iter((0..17_000).map(function));
    let with_warning =
        plain.clone() + "define void @last() \"target-features\"=\"+nil\" { ret void }";
    let with_error = plain.clone() + "define void @last() \"target-cpu\"=\"nil\" { ret void }";
    let call = call(22, &format!("{PASS} -mtriple=x86_64"));
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads);
    for (ir, is_in_pieces, pool) in [
        (&plain, true, pool(1)),
        (&plain, true, pool(3)),
        (&plain, true, pool(3).use_current_thread()),
        (&with_warning, false, pool(3)),
        (&with_error, false, pool(3)),
    ] {
        let source = Source::new("a.ll", ir.as_bytes());
        let (mut pieces, pool) = (Vec::new(), pool.build().unwrap());
        call.run_in_pieces(&source, &pool, &mut |piece| pieces.push(piece.clone()));
        let whole = call.run(&source);
        assert_eq!(pieces.len() > 1, is_in_pieces);
        assert!(pieces.iter().all(|piece| piece.status == whole.status));
        assert!(
            pieces
                .iter()
                .flat_map(|piece| &piece.stderr)
                .eq(&whole.stderr)
        );
    }
}

#[test]
fn errors_name_the_file_and_the_place() {
    let (_, message, status) = run(22, PASS, "define void @f() {\n  ret i32 %x\n}");
    assert!(message.starts_with("a.ll:2:") && status == 1, "{message}");
    let unmodelled = "define void @f() {\n  %x = mul i8 1, 2\n  ret void\n}";
    let (report, message, status) = run(4, &format!("{LEGACY} -mtriple=arm"), unmodelled);
    assert!(
        message.starts_with("a.ll:2: error:") && message.contains("mul"),
        "{message}"
    );
    assert_eq!((report.as_str(), status), ("", 1));
}

#[test]
fn what_is_not_modelled_is_named() {
    let refusals = [
        (
            22,
            "PASS -mtripel=arm",
            "the flag '-mtripel' is not modelled; did you mean '-mtriple'?",
        ),
        (22, "PASS -mcpu", "the flag '-mcpu' needs a value"),
        (
            22,
            "PASS -fp-contract=maybe",
            "takes one of fast, on, off, not 'maybe'",
        ),
        (22, "PASS a.ll b.ll", "more than one input file"),
        (
            22,
            "-passes=sroa,print<cost-model> -disable-output",
            "the pass 'sroa' is not modelled",
        ),
        (22, "-passes=print<cost-model> -S", "add -disable-output"),
        (22, "LEGACY", "LLVM 22 has no '-cost-model'"),
        (22, "", "no costs are asked for"),
        (
            14,
            "LEGACY -cost-kind=all",
            "LLVM 14 has no '-cost-kind=all'",
        ),
        (
            14,
            "LEGACY -disable-output",
            "-analyze conflicts with -disable-output",
        ),
        (
            14,
            "LEGACY -loop-vectorize",
            "'-loop-vectorize' is not modelled",
        ),
        (12, "LEGACY -debugger-tune=dbx", "LLVM 12 has no"),
        (12, "LEGACY -scalable-vectorization=on", "LLVM 12 has no"),
        (14, "LEGACY -denormal-fp-math=dynamic", "LLVM 14 has no"),
        (14, "LEGACY -vector-library=ArmPL", "LLVM 14 has no"),
        (21, "PASS -vector-library=LIBMVEC-X86", "LLVM 21 has no"),
        (12, "PASS", "LLVM 12 has no '-passes=print<cost-model>'"),
    ];
    for (release, line, expected) in refusals {
        let line = line.replace("PASS", PASS).replace("LEGACY", LEGACY);
        let error = Call::parse(&words(&line), Release::from_number(release)).unwrap_err();
        assert!(error.to_string().contains(expected), "{line}: {error}");
    }
}

#[test]
fn tells_calls_that_only_print_costs() {
    for line in [PASS, LEGACY, "-cost-model -analyze -S -o - -unheard-of"] {
        assert!(prints_only_costs(&words(line)), "{line}");
    }
    for line in [
        "-passes=print<cost-model> -S",
        "-passes=sroa -disable-output",
        "-analyze",
        "--version",
    ] {
        assert!(!prints_only_costs(&words(line)), "{line}");
    }
}

#[test]
fn warns_of_an_output_file_that_is_not_written() {
    let (_, stderr, status) = run(22, &format!("{PASS} -o -"), LOAD);
    let warning = "WARNING: The -o (output filename) option is ignored when\n\
                   the --disable-output option is used.\nPrinting analysis";
    assert!(stderr.starts_with(warning), "{stderr}");
    assert_eq!(status, 0);
}

#[test]
fn what_the_rules_would_get_wrong_is_an_error_that_names_it() {
    for (flags, instruction, cause) in [
        (
            "-mtriple=x86_64 -mattr=+soft-float",
            "sitofp i32 1 to float",
            "(soft-float)",
        ),
        (
            "-mtriple=aarch64 -mattr=-fp-armv8",
            "fneg fp128 poison",
            "(128-bit floats without an FPU)",
        ),
        (
            "-mtriple=aarch64 -mattr=+sve,-neon",
            "sdiv <8 x i16> poison, poison",
            "+sve,-neon)",
        ),
        (
            "-mtriple=thumbv8.1m.main -mattr=+mve.fp,+neon",
            "fdiv <1 x half> poison, poison",
            "(NEON and MVE together)",
        ),
        (
            "-mtriple=amdgcn",
            "call <1 x i1> @llvm.get.active.lane.mask(i8 0, i8 1)",
            "(a mask of one lane)",
        ),
    ] {
        let ir = format!("define void @f() {{\n%r = {instruction}\nret void\n}}");
        let call = Call::parse(
            &words(&format!(
                "-passes=print<cost-model> -disable-output {flags}"
            )),
            None,
        );
        let output = call.unwrap().run(&Source::new("a.ll", ir.as_bytes()));
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status, 1, "{message}");
        assert!(
            message.starts_with("a.ll:2: error: ") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn llvm_14_refuses_a_least_vector_length_below_the_extensions() {
    let ir = "define void @f() {\n%r = add <4 x i32> undef, undef\nret void\n}";
    let with = |flag| {
        run(
            14,
            &format!("{LEGACY} -mtriple=riscv64 -mattr=+v {flag}"),
            ir,
        )
    };
    let (_, message, status) = with("-riscv-v-vector-bits-min=64");
    assert!(status == 1 && message.contains("zvl"), "{message}");
    assert_eq!(with("-riscv-v-vector-bits-max=64").2, 0);
}

#[test]
fn the_largest_types_overflow_no_count() {
    let (huge, bytes) = ("<65536 x i8388608>", "<65536 x i8>");
    let ir = format!(
        "define void @f({huge} %a, {bytes} %b) {{
            shufflevector {huge} %a, {huge} undef, <65536 x i32> zeroinitializer
            extractelement {huge} %a, i32 1
            trunc {huge} %a to {bytes}
            sext {bytes} %b to {huge}
            %c = icmp eq {bytes} %b, %b
            select <65536 x i1> %c, {huge} %a, {huge} %a
            ret void
        }}"
    );
    for target in ["s390x -mcpu=z13", "thumbv8.1m.main -mattr=+mve"] {
        let (report, _, status) = run(12, &format!("{LEGACY} -mtriple={target}"), &ir);
        assert_eq!((status, report.lines().count()), (0, 8), "{target}");
    }
}

#[test]
fn a_target_that_is_not_modelled_suggests_a_real_opt() {
    for (triple, release) in [("sparcv9", 22), ("amdgcn", 4)] {
        let printer = if release == 22 {
            "-passes=print<cost-model> -disable-output"
        } else {
            "-cost-model -analyze"
        };
        let call = Call::parse(
            &words(&format!("{printer} -mtriple={triple}")),
            Release::from_number(release),
        );
        let output = call
            .unwrap()
            .run(&Source::new("a.ll", b"define void @f() { ret void }"));
        assert!(String::from_utf8_lossy(&output.stderr).contains("--opt PATH"));
    }
}

#[test]
fn a_row_reaches_the_costs_that_follow_from_it() {
    let rows =
        costlit_cost_model::UserRows::parse("my.rows", b"target aarch64\nlegal mul - i32 * 101");
    let line = "-passes=print<cost-model> -disable-output -mtriple=aarch64";
    let mut call = Call::parse(&words(line), None).unwrap();
    call.settings_mut().user_rows = Some(rows.unwrap().into());
    let ir = b"define void @f(i32 %a) {\n%q = sdiv i32 %a, 7\n%p = sdiv i32 %a, 8\nret void\n}";
    let report = String::from_utf8(call.run(&Source::new("a.ll", ir)).stderr).unwrap();
    assert!(
        report.contains("cost of 104 for instruction:   %q"),
        "{report}"
    );
    assert!(
        report.contains("cost of 4 for instruction:   %p"),
        "{report}"
    );
}
