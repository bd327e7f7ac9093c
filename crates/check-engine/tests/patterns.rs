//! Corners of FileCheck's behaviour that its manual does not describe.

use crate::assert_statuses;

#[test]
fn a_regex_of_nothing_is_invalid() {
    assert_statuses(&[
        ("", "CHECK: {{x{0} }}\n", " \n", 0),
        ("", "CHECK: {{(x{0})}}\n", "x\n", 2),
        ("-DV=", "CHECK: [[V]]\n", "x\n", 1),
        ("-DV=", "CHECK: [[V]]x\n", "x\n", 0),
    ]);
}

#[test]
fn a_later_bar_makes_each_regex_a_group() {
    assert_statuses(&[
        ("", "CHECK: {{x}}{{(y)\\1}}\n", "xyy\n", 0),
        ("", "CHECK: {{x}}{{(y)\\1}}|\n", "xyx|\n", 0),
        (
            "",
            "CHECK: {{(.)(.)(.)(.)(.)(.)(.)(.)}}[[V:k]][[V]]\n",
            "12345678kk\n",
            0,
        ),
        (
            "",
            "CHECK: {{(.)(.)(.)(.)(.)(.)(.)(.)}}[[V:k]][[V]]|\n",
            "12345678kk|\n",
            2,
        ),
    ]);
}

/// FileCheck finds no match in any of these.
#[test]
fn regexes_follow_posix_where_filecheck_does_not() {
    assert_statuses(&[
        ("", "CHECK: [[V:^x]] [[V]]\n", "x x\n", 0),
        ("", "CHECK: [[V:x?|y]]z\nCHECK: <[[V]]>\n", "yz <y>\n", 0),
        ("", "CHECK: {{x{}}1\n", "x{1\n", 0),
        ("", "CHECK: {{x[[:>:]]$}}\n", "x\n", 0),
    ]);
}

#[test]
fn variables_defined_twice() {
    assert_statuses(&[
        ("-DV=x -DV=y", "CHECK: [[V]]\n", "x\n", 0),
        ("", "CHECK: [[V:.]][[V:.]]\nCHECK: <[[V]]>\n", "xy <y>\n", 0),
        (
            "",
            "CHECK: [[#N:]]\nCHECK: [[#N:]] [[#N+1]]\n",
            "1\n5 2\n",
            0,
        ),
        ("", "CHECK: [[#N]]\nCHECK: [[#%x,N:]]\n", "1\n", 2),
    ]);
}

#[test]
fn numbers() {
    assert_statuses(&[
        ("", "CHECK: [[#1-2]]\n", "-1\n", 1),
        ("", "CHECK-NOT: [[#div(1,0)]]\n", "x\n", 1),
        ("", "CHECK: <[[#0x + 0o17]]>\n", "<15>\n", 0),
        ("", "CHECK: [[#0x]]\n", "0\n", 2),
        (
            "--ignore-case",
            "CHECK: [[#%#x,N:]]\nCHECK: <[[#%u,N]]>\n",
            "0X1F <0>\n",
            0,
        ),
        ("", "CHECK-LABEL: f[[#N:]]\nCHECK: [[#N+1]]\n", "f1 2\n", 0),
    ]);
}

#[test]
fn the_longest_prefix_settles_a_word() {
    assert_statuses(&[
        ("-check-prefixes=P,P-NEXT", "P: x\nP-NEXT: y\n", "x y\n", 0),
        (
            "-check-prefixes=P,P-N -allow-unused-prefixes",
            "P: x\nP-NEXT: absent\n",
            "x\n",
            0,
        ),
    ]);
}

#[test]
fn a_malformed_implicit_pattern_is_used_as_far_as_it_goes() {
    assert_statuses(&[
        ("-implicit-check-not={{", "CHECK: x\n", "x y\n", 0),
        ("-implicit-check-not=y{{", "CHECK: x\n", "x y\n", 1),
    ]);
}
