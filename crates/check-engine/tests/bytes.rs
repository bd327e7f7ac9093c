//! Line ends, encodings and empty texts.

use crate::assert_statuses;

#[test]
fn line_ends() {
    assert_statuses(&[
        (
            "",
            "CHECK: one{{$}}\r\nCHECK-NEXT: two\r\n",
            "one\r\ntwo\r\n",
            0,
        ),
        ("--strict-whitespace", "CHECK: one{{$}}\n", "one\r\n", 0),
        ("", "CHECK: one\nCHECK-SAME: two\n", "one\rtwo\n", 1),
        ("", "CHECK: one\nCHECK-NEXT: two\n", "one\r\rtwo\n", 1),
        ("", "CHECK: one\nCHECK-NEXT: two{{$}}", "one\ntwo", 0),
        ("", "CHECK: one\nCHECK-EMPTY:\n", "one", 1),
        ("", "CHECK: one\nCHECK-EMPTY:", "one\n\n", 2),
    ]);
}

#[test]
fn text_is_bytes() {
    let rows: &[(&str, &[u8], &[u8], u8)] = &[
        ("", b"CHECK: caf\xe9\n", b"caf\xe9\n", 0),
        ("", b"CHECK: ([[V:.]]) [[V]]\n", b"(\xff) \xff\n", 0),
        ("--ignore-case", b"CHECK: \xc9\n", b"\xe9\n", 1),
        ("", b"CHECK: x\0y\n", b"x\0y\n", 0),
        ("", b"CHECK: x\0y\n", b"x\0z\n", 1),
        ("", b"CHECK: x{{[[:cntrl:]]}}y\n", b"x\0y\n", 1),
        ("", b"\xef\xbb\xbfCHECK: x\n", b"x\n", 0),
    ];
    assert_statuses(rows);
}

#[test]
fn empty_texts() {
    assert_statuses(&[
        ("", "CHECK-NOT: x\n", "", 2),
        ("--allow-empty", "CHECK-NOT: x\n", "", 0),
        ("--allow-empty", "CHECK: {{^$}}\n", "", 0),
        ("--allow-empty", "CHECK: x\n", "", 1),
        ("", "", "x\n", 2),
    ]);
}
