//! Debug records. They are never printed, but their nodes take numbers.
//!
//! Optimized code has more of them than instructions, so the usual ones are read without tokens.

use costlit_text::length_before;

use super::lexer::{Kind, Lexer};
use super::{Parser, Result};

/// The number and the offset of a record's variable, and of its location.
type References = [(u32, usize); 2];

impl<'s> Parser<'s> {
    /// `#dbg_value(...)`
    pub(super) fn debug_record(&mut self) -> Result<()> {
        if !matches!(
            self.token.text,
            b"dbg_value" | b"dbg_declare" | b"dbg_assign" | b"dbg_label" | b"dbg_declare_value"
        ) {
            return self.expected("a debug record");
        }
        self.refuse_newer_keyword()?;
        let mut lexer = self.lexer.clone();
        let plain = plain_record(&mut lexer);
        if let Some((operand, references)) = plain
            && self.locals.described.contains(operand)
        {
            self.add_references(references, lexer);
            return Ok(());
        }
        self.advance();
        self.expect(b'(')?;
        let start = self.offset();
        if self.token.kind == Kind::Word {
            self.typed_value()?;
            if let Some((operand, references)) = plain
                && self.at(b',')
                && self.lexer.source[start..self.offset()].as_ptr_range() == operand.as_ptr_range()
            {
                self.locals.described.insert(operand);
                self.add_references(references, lexer);
                return Ok(());
            }
        } else if !self.at(b')') {
            self.record_operand()?;
        }
        while self.eat(b',') {
            self.record_operand()?;
        }
        self.expect(b')')
    }

    fn record_operand(&mut self) -> Result<()> {
        if self.token.kind == Kind::Word {
            return self.typed_value().map(drop);
        }
        let node = self.metadata_operand()?;
        self.builder.add_to_debug_record(node);
        Ok(())
    }

    /// Ends a plain record, and takes those that follow it with operands that are known.
    fn add_references(&mut self, mut references: References, mut past_record: Lexer<'s>) {
        loop {
            for (number, offset) in references {
                let node = self.node_numbered(number, offset);
                self.builder.add_to_debug_record(node);
            }
            self.lexer = past_record.clone();
            past_record.line += 1;
            if past_record.skip(b"\n    #dbg_value")
                && let Some((operand, next)) = plain_record(&mut past_record)
                && self.locals.described.contains(operand)
            {
                references = next;
            } else {
                break;
            }
        }
        self.advance();
    }
}

/// Passes `(OPERAND, !1, !DIExpression(...), !2)`. The expression takes no number, so it need not
/// be kept. The operand is only what stands before the first comma.
#[inline(always)]
fn plain_record<'s>(lexer: &mut Lexer<'s>) -> Option<(&'s [u8], References)> {
    lexer.skip(b"(").then_some(())?;
    let rest = &lexer.source[lexer.position..];
    let operand = &rest[..length_before(*b",\n\r#", rest)];
    lexer.position += operand.len();
    let variable = lexer.plain_reference(b", ")?;
    (lexer.skip(b", !DIExpression(") && lexer.skip_plain_fields()).then_some(())?;
    let location = lexer.plain_reference(b", ")?;
    lexer.skip(b")").then_some((operand, [variable, location]))
}
