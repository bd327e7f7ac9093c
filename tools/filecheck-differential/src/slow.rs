//! Shapes of check file on which the real FileCheck takes seconds.

use crate::Case;

pub struct SlowShape {
    pub name: &'static str,
    pub case: Case,
    /// The exit status of a FileCheck that runs to the end.
    pub status: u8,
}

pub fn slow_shapes() -> Vec<SlowShape> {
    let shape = |name, status, (check, input): (String, String)| SlowShape {
        name,
        case: Case {
            flags: Vec::new(),
            check: check.into(),
            input: input.into(),
        },
        status,
    };
    vec![
        shape("3,000 regex DAG lines", 0, regex_dag_lines(3000)),
        shape("500 captures in one directive", 0, captures(500)),
        shape("a failing 2,000-byte literal", 1, long_literal(2000, 50)),
        shape("1,000 failing LABEL blocks", 1, failing_blocks(1000, 100)),
        shape("a failing back-reference", 1, backreference(400)),
    ]
}

fn joined(count: usize, part: impl FnMut(usize) -> String) -> String {
    (0..count).map(part).collect()
}

fn regex_dag_lines(count: usize) -> (String, String) {
    let check = joined(count, |index| {
        format!("CHECK-DAG: store {{{{r[0-9]+}}}}, slot{index};\n")
    });
    let input = joined(count, |index| {
        format!("store r{}, slot{};\n", index % 16, count - 1 - index)
    });
    (check, input)
}

fn captures(count: usize) -> (String, String) {
    let pattern = joined(count, |index| format!(" [[V{index}:[a-z0-9]+]],"));
    (
        format!("CHECK:{pattern}\n"),
        joined(count, |index| format!("value{index}, ")) + "\n",
    )
}

fn long_literal(length: usize, lines: usize) -> (String, String) {
    let mut random = fastrand::Rng::with_seed(0);
    let line = joined(length - 1, |_| random.lowercase().into());
    (
        format!("CHECK: {line}!\n"),
        format!("{line}?\n").repeat(lines),
    )
}

fn failing_blocks(count: usize, lines: usize) -> (String, String) {
    let check = joined(count, |index| {
        format!(
            "CHECK-LABEL: function{index}:\nCHECK: %result = call i64 @missing(ptr %argument, i64 {index})\n"
        )
    });
    let body = joined(lines, |line| {
        format!("  %value{line} = add nsw i64 %argument, {line}\n")
    });
    (
        check,
        joined(count, |index| format!("function{index}:\n{body}")),
    )
}

fn backreference(length: usize) -> (String, String) {
    (
        "CHECK: [[A:.+]],{{.*}},{{.*}},[[A]];\n".to_owned(),
        "a,".repeat(length / 2 - 1) + "b;\n",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shape_gets_its_verdict() {
        for shape in slow_shapes() {
            assert_eq!(shape.case.run().status, shape.status, "{}", shape.name);
        }
    }
}
