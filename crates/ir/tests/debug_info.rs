//! Malformed debug information is dropped. The real `opt` drops it for each of these faults too.

use crate::{parse, printed};

const WELL_FORMED: &str = r#"
define void @f() !dbg !3 {
  call void @g(), !dbg !5
  ret void, !dbg !5
}
define void @g() !dbg !6 {
  ret void
}
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", scope: !2, unit: !1)
!4 = distinct !DILexicalBlock(scope: !3)
!5 = !DILocation(line: 1, scope: !4)
!6 = distinct !DISubprogram(name: "g", unit: !1)
!7 = !DICompositeType(tag: DW_TAG_class_type, identifier: "C")
"#;

#[test]
fn malformed_debug_information_is_dropped() {
    assert!(printed(&parse(WELL_FORMED)).contains("!dbg"));
    for (right, wrong) in [
        ("\"g\", unit: !1", "\"g\""),
        ("@g() !dbg !6", "@g() !dbg !3"),
        ("@g(), !dbg !5", "@g()"),
        ("(scope: !3)", "(scope: !6)"),
        // On this one, opt hangs.
        ("(scope: !3)", "(scope: !4)"),
        ("line: 1, scope: !4", "line: 1, scope: !7"),
        ("scope: !2, unit", "scope: !7, unit"),
    ] {
        let text = printed(&parse(&WELL_FORMED.replace(right, wrong)));
        assert!(!text.contains("!dbg"), "with '{wrong}' for '{right}'");
    }
}
