//! Reads the plain definitions of metadata on a second thread, while the first reads the functions.
//!
//! They are most of a file that has debug information, and need nothing that comes before them.
//! Nothing here explains a fault: a file that has one is read again without this help.

use super::debug_nodes::{OpenNodes, is_debug_node, plain_location};
use super::lexer::Lexer;
use super::metadata::SHORTEST_DEFINITION;
use super::{Parser, Result, fail};
use crate::build::room::reserve_metadata;
use crate::errand::Errand;
use crate::escape::unescape;
use crate::model::equal_nodes::HeadStart;
use crate::model::metadata_table::{Field, MetadataData, MetadataTable, NodeKind};
use crate::{Dialect, MetadataId};

/// With it, the parser names a numbered node by its number, as a key.
pub(super) struct Lookahead<'s> {
    pending: Option<Errand<'s, Scanned>>,
    scanned: Scanned,
    /// How many runs the parser has passed.
    passed: usize,
    /// The definitions that the parser has read itself, by their numbers.
    pub(super) others: Vec<(u32, MetadataId)>,
}

#[derive(Default)]
pub(super) struct Scanned {
    table: MetadataTable,
    /// By number, and null where there is none.
    defined: Vec<MetadataId>,
    /// How many null items it has kept for the definitions that it uses and has not read.
    kept: usize,
    runs: Vec<Run>,
    head_start: HeadStart,
}

/// Whole lines of the source that are each a definition.
struct Run {
    start: usize,
    end: usize,
    lines: u32,
}

pub(super) fn scan(source: &[u8], dialect: Dialect) -> Scanned {
    let line_with_mark =
        |from: usize| Some(from + memchr::memmem::find(&source[from..], b"\n!")? + 1);
    let mut next = line_with_mark(0);
    let mut scanner = Scanner {
        lexer: Lexer::new(source),
        dialect,
        open: OpenNodes::default(),
        scanned: Scanned::default(),
    };
    reserve_metadata(&mut scanner.scanned.table, source.len());
    while let Some(start) = next {
        scanner.run_at(start);
        next = match scanner.lexer.skip(b"/*") {
            // Searching for the end of an unclosed comment on each line would take quadratic time.
            true => None,
            // Not from the start of the line: so would an unclosed string.
            false => line_with_mark(scanner.lexer.position),
        };
    }
    scanner.scanned.resolve_keys(source);
    scanner.scanned.head_start = HeadStart::of_text(&scanner.scanned.table);
    scanner.scanned
}

impl Scanned {
    fn resolve_keys(&mut self, source: &[u8]) {
        let MetadataTable {
            items, operands, ..
        } = &mut self.table;
        for operand in operands {
            let Some(number) = operand.key() else {
                continue;
            };
            *operand = match slot(&mut self.defined, number, source) {
                Some(&mut id) if id != MetadataId::NULL => id,
                slot => {
                    let id = MetadataId(items.len() as u32);
                    self.kept += 1;
                    items.push(MetadataData::Null);
                    if let Some(slot) = slot {
                        *slot = id;
                    }
                    id
                }
            };
        }
    }
}

struct Scanner<'s> {
    lexer: Lexer<'s>,
    dialect: Dialect,
    open: OpenNodes,
    scanned: Scanned,
}

impl Scanner<'_> {
    /// Leaves the lexer in the first line that is no plain definition.
    fn run_at(&mut self, start: usize) {
        let (mut end, mut lines) = (start, 0);
        self.lexer.position = start;
        while self.definition().is_some() {
            (end, lines) = (self.lexer.position, lines + 1);
        }
        if lines > 0 {
            self.scanned.runs.push(Run { start, end, lines });
        }
    }

    fn definition(&mut self) -> Option<()> {
        let (line, extent) = (self.lexer.line, self.scanned.table.extent());
        let definition = self.numbered_node().filter(|_| {
            self.lexer.line == line && (self.lexer.skip(b"\n") || self.lexer.skip(b"\r\n"))
        });
        let Scanned { table, defined, .. } = &mut self.scanned;
        if let Some((number, data)) = definition
            && let Some(slot @ &mut MetadataId::NULL) = slot(defined, number, self.lexer.source)
        {
            *slot = table.add(data);
            return Some(());
        }
        table.truncate(extent);
        None
    }

    fn numbered_node(&mut self) -> Option<(u32, MetadataData)> {
        let number = self.lexer.plain_number(b"!")?;
        self.lexer.skip(b" = ").then_some(())?;
        let distinct = self.lexer.skip(b"distinct ");
        let data = match plain_location(&mut self.lexer, &mut self.scanned.table, keyed) {
            Some(location) => MetadataData::Node(location),
            None if self.lexer.skip(b"!{") => self.tuple()?,
            None => self.debug_node()?,
        };
        Some((number, data.distinct_if(distinct)))
    }

    fn tuple(&mut self) -> Option<MetadataData> {
        let (lexer, table) = (&mut self.lexer, &mut self.scanned.table);
        let start = table.operands.len();
        while !lexer.skip(b"}") {
            (table.operands.len() == start || lexer.skip(b", ")).then_some(())?;
            let operand = match lexer.plain_number(b"!") {
                Some(number) => MetadataId::keyed(number),
                None if lexer.skip(b"null") => MetadataId::NULL,
                None => table.add_string(&unescape(lexer.plain_string(b"!")?)),
            };
            table.push_operand(Field::Other, operand);
        }
        Some(MetadataData::Node(table.node_since(start, NodeKind::Tuple)))
    }

    fn debug_node(&mut self) -> Option<MetadataData> {
        let name = self.lexer.plain_word(b"!")?;
        let is_known = is_debug_node(name) && self.dialect.later_release_with(name).is_none();
        (is_known && self.lexer.skip(b"(")).then_some(())?;
        let (node, table) = (self.open.open(name), &mut self.scanned.table);
        let is_whole = self.open.read_fields(&node, &mut self.lexer, table, keyed);
        Some(self.open.close(node, table)).filter(|_| is_whole)
    }
}

fn keyed(_: &mut MetadataTable, number: u32, _: usize) -> MetadataId {
    MetadataId::keyed(number)
}

/// `None` if the number is one that the source cannot reach without gaps.
#[inline]
fn slot<'d>(
    defined: &'d mut Vec<MetadataId>,
    number: u32,
    source: &[u8],
) -> Option<&'d mut MetadataId> {
    let index = number as usize;
    if (defined.len()..source.len() / SHORTEST_DEFINITION).contains(&index) {
        defined.resize(index + 1, MetadataId::NULL);
    }
    defined.get_mut(index)
}

impl<'s> Lookahead<'s> {
    pub(super) fn new(scan: Errand<'s, Scanned>) -> Self {
        Self {
            pending: Some(scan),
            scanned: Scanned::default(),
            passed: 0,
            others: Vec::new(),
        }
    }

    fn wait(&mut self) {
        if let Some(pending) = self.pending.take() {
            self.scanned = pending.wait().unwrap_or_default();
        }
    }
}

impl Parser<'_> {
    /// Passes the run of definitions that starts at this token, and tells whether there was one.
    pub(super) fn pass_scanned(&mut self) -> bool {
        let Some(lookahead) = &mut self.lookahead else {
            return false;
        };
        lookahead.wait();
        let next = lookahead.scanned.runs.get(lookahead.passed);
        let Some(run) = next.filter(|run| run.start == self.token.start) else {
            return false;
        };
        lookahead.passed += 1;
        self.lexer.position = run.end;
        self.lexer.line += run.lines;
        self.advance();
        true
    }

    pub(super) fn join_scanned(&mut self) -> Result<()> {
        let Some(mut lookahead) = self.lookahead.take() else {
            return Ok(());
        };
        lookahead.wait();
        let Scanned {
            table,
            mut defined,
            kept,
            runs,
            head_start,
        } = lookahead.scanned;
        // A run that the parser did not come to may be inside a string or a comment.
        let mut is_sound = lookahead.passed == runs.len();
        let mut moves = Vec::new();
        for (number, id) in lookahead.others {
            let id = id.behind(table.items.len());
            match slot(&mut defined, number, self.lexer.source) {
                Some(slot @ &mut MetadataId::NULL) => *slot = id,
                Some(&mut slot) => moves.push((id, slot)),
                None => is_sound = false,
            }
        }
        self.builder.join_metadata(table, head_start, |number| {
            let id = *defined.get(number as usize).unwrap_or(&MetadataId::NULL);
            is_sound &= id != MetadataId::NULL;
            id
        });
        let table = &mut self.builder.module.metadata;
        is_sound &= moves.len() == kept;
        for (own, kept) in moves {
            table.items.swap(own.index(), kept.index());
            is_sound &= matches!(table[own], MetadataData::Null);
        }
        match is_sound {
            true => Ok(()),
            false => fail(0, "the scanned metadata does not fit the rest"),
        }
    }
}
