; The fields of these debug nodes hold tuples that instructions have too, so the numbers show their order.
; The verifier would refuse these nodes, so opt ran with -disable-verify.

define void @DISubrange() {
  fence acquire, !a !16
  fence acquire, !count !0
  fence acquire, !lowerBound !1
  fence acquire, !stride !2
  fence acquire, !upperBound !3
  ret void
}
!16 = distinct !DISubrange(count: !0, lowerBound: !1, stride: !2, upperBound: !3)

define void @DIDerivedType() {
  fence acquire, !a !17
  fence acquire, !annotations !0
  fence acquire, !baseType !1
  fence acquire, !extraData !2
  fence acquire, !file !3
  fence acquire, !offset !4
  fence acquire, !scope !5
  fence acquire, !size !6
  ret void
}
!17 = distinct !DIDerivedType(tag: DW_TAG_member, annotations: !0, baseType: !1, extraData: !2, file: !3, offset: !4, scope: !5, size: !6)

define void @DICompositeType() {
  fence acquire, !a !18
  fence acquire, !allocated !0
  fence acquire, !annotations !1
  fence acquire, !associated !2
  fence acquire, !baseType !3
  fence acquire, !bitStride !4
  fence acquire, !dataLocation !5
  fence acquire, !discriminator !6
  fence acquire, !elements !7
  fence acquire, !file !8
  fence acquire, !offset !9
  fence acquire, !rank !10
  fence acquire, !scope !11
  fence acquire, !size !12
  fence acquire, !specification !13
  fence acquire, !templateParams !14
  fence acquire, !vtableHolder !15
  ret void
}
!18 = distinct !DICompositeType(tag: DW_TAG_structure_type, allocated: !0, annotations: !1, associated: !2, baseType: !3, bitStride: !4, dataLocation: !5, discriminator: !6, elements: !7, file: !8, offset: !9, rank: !10, scope: !11, size: !12, specification: !13, templateParams: !14, vtableHolder: !15)

define void @DICompileUnit() {
  fence acquire, !a !19
  fence acquire, !enums !0
  fence acquire, !file !1
  fence acquire, !globals !2
  fence acquire, !imports !3
  fence acquire, !macros !4
  fence acquire, !retainedTypes !5
  ret void
}
!19 = distinct !DICompileUnit(language: DW_LANG_C99, enums: !0, file: !1, globals: !2, imports: !3, macros: !4, retainedTypes: !5)

define void @DISubprogram() {
  fence acquire, !a !20
  fence acquire, !annotations !0
  fence acquire, !containingType !1
  fence acquire, !declaration !2
  fence acquire, !file !3
  fence acquire, !retainedNodes !4
  fence acquire, !scope !5
  fence acquire, !templateParams !6
  fence acquire, !thrownTypes !7
  fence acquire, !type !8
  fence acquire, !unit !9
  ret void
}
!20 = distinct !DISubprogram(annotations: !0, containingType: !1, declaration: !2, file: !3, retainedNodes: !4, scope: !5, templateParams: !6, thrownTypes: !7, type: !8, unit: !9)

define void @DILexicalBlock() {
  fence acquire, !a !21
  fence acquire, !file !0
  fence acquire, !scope !1
  ret void
}
!21 = distinct !DILexicalBlock(file: !0, scope: !1)

define void @DILexicalBlockFile() {
  fence acquire, !a !22
  fence acquire, !file !0
  fence acquire, !scope !1
  ret void
}
!22 = distinct !DILexicalBlockFile(discriminator: 0, file: !0, scope: !1)

define void @DITemplateValueParameter() {
  fence acquire, !a !23
  fence acquire, !type !0
  fence acquire, !value !1
  ret void
}
!23 = distinct !DITemplateValueParameter(type: !0, value: !1)

define void @DIGlobalVariable() {
  fence acquire, !a !24
  fence acquire, !annotations !0
  fence acquire, !declaration !1
  fence acquire, !file !2
  fence acquire, !scope !3
  fence acquire, !templateParams !4
  fence acquire, !type !5
  ret void
}
!24 = distinct !DIGlobalVariable(name: "g", annotations: !0, declaration: !1, file: !2, scope: !3, templateParams: !4, type: !5)

define void @DILocalVariable() {
  fence acquire, !a !25
  fence acquire, !annotations !0
  fence acquire, !file !1
  fence acquire, !scope !2
  fence acquire, !type !3
  ret void
}
!25 = distinct !DILocalVariable(annotations: !0, file: !1, scope: !2, type: !3)

define void @DIObjCProperty() {
  fence acquire, !a !26
  fence acquire, !file !0
  fence acquire, !type !1
  ret void
}
!26 = distinct !DIObjCProperty(file: !0, type: !1)

define void @DIImportedEntity() {
  fence acquire, !a !27
  fence acquire, !elements !0
  fence acquire, !entity !1
  fence acquire, !file !2
  fence acquire, !scope !3
  ret void
}
!27 = distinct !DIImportedEntity(tag: DW_TAG_imported_module, elements: !0, entity: !1, file: !2, scope: !3)

define void @DIModule() {
  fence acquire, !a !28
  fence acquire, !file !0
  fence acquire, !scope !1
  ret void
}
!28 = distinct !DIModule(name: "m", file: !0, scope: !1)

define void @DIMacroFile() {
  fence acquire, !a !29
  fence acquire, !file !0
  fence acquire, !nodes !1
  ret void
}
!29 = distinct !DIMacroFile(line: 1, file: !0, nodes: !1)

define void @DIGlobalVariableExpression() {
  fence acquire, !a !30
  fence acquire, !expr !0
  fence acquire, !var !1
  ret void
}
!30 = distinct !DIGlobalVariableExpression(expr: !0, var: !1)

define void @DILabel() {
  fence acquire, !a !31
  fence acquire, !file !0
  fence acquire, !scope !1
  ret void
}
!31 = distinct !DILabel(name: "l", line: 1, file: !0, scope: !1)

define void @DIStringType() {
  fence acquire, !a !32
  fence acquire, !size !0
  fence acquire, !stringLength !1
  fence acquire, !stringLengthExpression !2
  fence acquire, !stringLocationExpression !3
  ret void
}
!32 = distinct !DIStringType(size: !0, stringLength: !1, stringLengthExpression: !2, stringLocationExpression: !3)

define void @DICommonBlock() {
  fence acquire, !a !33
  fence acquire, !declaration !0
  fence acquire, !file !1
  fence acquire, !scope !2
  ret void
}
!33 = distinct !DICommonBlock(declaration: !0, file: !1, scope: !2)

define void @DIGenericSubrange() {
  fence acquire, !a !34
  fence acquire, !count !0
  fence acquire, !lowerBound !1
  fence acquire, !stride !2
  fence acquire, !upperBound !3
  ret void
}
!34 = distinct !DIGenericSubrange(count: !0, lowerBound: !1, stride: !2, upperBound: !3)

define void @DISubrangeType() {
  fence acquire, !a !35
  fence acquire, !baseType !0
  fence acquire, !bias !1
  fence acquire, !file !2
  fence acquire, !lowerBound !3
  fence acquire, !scope !4
  fence acquire, !size !5
  fence acquire, !stride !6
  fence acquire, !upperBound !7
  ret void
}
!35 = distinct !DISubrangeType(baseType: !0, bias: !1, file: !2, lowerBound: !3, scope: !4, size: !5, stride: !6, upperBound: !7)

define void @GenericDINode() {
  fence acquire, !a !90
  fence acquire, !first !0, !second !1, !third !2
  ret void
}
!90 = distinct !GenericDINode(tag: DW_TAG_entry_point, header: "h", operands: {!2, !0, !1})

!0 = distinct !{}
!1 = distinct !{}
!2 = distinct !{}
!3 = distinct !{}
!4 = distinct !{}
!5 = distinct !{}
!6 = distinct !{}
!7 = distinct !{}
!8 = distinct !{}
!9 = distinct !{}
!10 = distinct !{}
!11 = distinct !{}
!12 = distinct !{}
!13 = distinct !{}
!14 = distinct !{}
!15 = distinct !{}
