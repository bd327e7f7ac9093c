//! Source text, inlined code, the vectorizer's remarks, and C++ names.

use std::sync::Arc;

use costlit_cost_report::{Detail, Question, Remarks, TextOptions};

use crate::{assert_has, json, on, plain, report};

const ITERATORS: &str = include_str!("compiled/iterators.ll");

fn showing(detail: Detail) -> TextOptions {
    let mut options = TextOptions::default();
    options.detail = Some(detail);
    options
}

#[test]
fn inlined_code_shows_its_own_line_under_its_call() {
    let mut report = report(ITERATORS, &Question::default());
    report.add_source_text(|_, file| {
        let text = include_str!("compiled/iterators.rs").replace('\n', "\r\n");
        (file.name == "iterators.rs")
            .then(|| text.into_bytes())
            .into_iter()
    });
    assert_has(
        &plain(&report, &showing(Detail::Lines)),
        "iterators.rs:6 values.iter_mut().for_each(|value| {\n\
         19 inlined from iterators.rs:7 *value = value.wrapping_mul(3);\n",
    );
}

#[test]
fn a_changed_source_file_is_not_shown() {
    let mut report = report(ITERATORS, &Question::default());
    report.add_source_text(|_, file| {
        (file.name == "iterators.rs")
            .then(|| b"other\n".repeat(20))
            .into_iter()
    });
    assert_has(
        &report.warnings()[0],
        "iterators.rs has changed since test.ll was compiled",
    );
    assert!(!plain(&report, &showing(Detail::Lines)).contains("other"));
}

fn with_remarks(text: &str) -> String {
    let mut remarks = Remarks::default();
    remarks.read("remarks", text.as_bytes()).unwrap();
    let mut question = Question::default();
    question.remarks = Some(Arc::new(remarks));
    let report = report(ITERATORS, &question);
    plain(&report, &showing(Detail::Loops)) + &report.warnings().concat()
}

#[test]
fn printed_remarks_find_their_loops() {
    let text = with_remarks(include_str!("compiled/iterators.remarks"));
    let (sum, triple) = text.split_once(" triple ").unwrap();
    assert_has(sum, "8 elements a trip\nremark: loop not vectorized");
    assert_has(sum, "cannot prove it is safe to reorder");
    assert_has(
        triple,
        "8 elements a trip\nremark: vectorized loop (vectorization width: 4,",
    );
    let of_clang =
        "x/macros.rs:180:28: remark: vectorized loop [-Rpass=loop-vectorize]\r\n  180 | for\r\n";
    assert_has(
        &with_remarks(of_clang),
        "a trip\nremark: vectorized loop macros.rs:180\n",
    );
    assert_has(
        &with_remarks("Compiling demo\n"),
        "none of the loop vectorizer's remarks",
    );
}

#[test]
fn saved_remarks_are_read_as_yaml() {
    let saved = "\
--- !Passed
Pass:            inline
Function:        triple
Args:
  - String:          not of loop-vectorize
...
--- !Missed
Pass:            loop-vectorize
DebugLoc:        { File: 'iterators.rs',
                   Line: 7, Column: 1 }
Function:        triple
Args:
  - String:          'it''s a call to '
  - Callee:          f
    DebugLoc:        { File: other.rs, Line: 1, Column: 0 }
  - String:          ': sorry'
...
";
    for text in [
        saved.to_owned(),
        format!("\u{feff}{}", saved.replace('\n', "\r\n")),
    ] {
        let shown = with_remarks(&text);
        assert_has(
            &shown,
            "a trip\nremark: it's a call to f: sorry iterators.rs:7\n",
        );
        assert_eq!(shown.matches("remark:").count(), 1);
    }
    let error = Remarks::default().read("bad.yaml", saved.replace("1 }", "1 ]").as_bytes());
    assert_has(&error.unwrap_err().to_string(), "bad.yaml:10: ");
}

#[test]
fn constrained_and_msvc_names_are_demangled() {
    let cases = [
        (
            "_Z6thriceIiQsr3stdE13is_integral_vIT_EES0_S0_",
            "thrice<int>(int)",
        ),
        ("_Z5halveITkSt14floating_pointfEDaT_", "halve<float>(float)"),
        (
            "_Z4convITkSt14convertible_toIlEiTnDaLi3EElT_",
            "conv<int, 3>(int)",
        ),
        (
            "_Z3bigIiET_S0_QaagtstS0_Li2ErQS0__Xplfp_fp_E",
            "big<int>(int)",
        ),
        (
            "_Z2TkITkNSt6ranges5rangeE3BoxEvT_PS1_",
            "Tk<Box>(Box, Box*)",
        ),
        ("_ZN3Box3getITk4LikeI3VecIiEEiEEvT_", "Box::get<...>(...)"),
        ("?g@@YAHH@Z", "g(int)"),
        ("?get@?$Box@H@ns@@QEBAHXZ", "ns::Box<int>::get(void) const"),
        ("?", "?"),
    ];
    for (symbol, name) in cases {
        let ir = format!("define void @\"{symbol}\"() {{\nret void\n}}");
        assert_eq!(
            json(&report(&ir, &on("x86_64")))["files"][0]["functions"][0]["name"],
            name
        );
    }
}
