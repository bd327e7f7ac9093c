//! Parses a pattern with `{{regexes}}` and `[[substitution blocks]]`.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::numeric_block::Syntax;
use super::{Cursor, Parser, Problem};
use crate::canonical::is_blank;
use crate::pattern::{Definition, Piece, Regex, Substitution, Template, Value, Variable};
use crate::{Kind, Verdict};

/// The last group that a regex can refer back to.
const LAST_REFERABLE_GROUP: usize = 9;

impl<'a> Parser<'a> {
    /// Returns as much as was parsed, even if there is a problem.
    pub(crate) fn template(
        &mut self,
        cursor: Cursor<'a>,
        kind: Kind,
        line: Option<usize>,
    ) -> (Template<'a>, Result<(), Problem>) {
        let template = Template {
            pieces: Vec::with_capacity(8),
            line,
            ..Template::default()
        };
        let mut reader = Reader {
            parser: self,
            template,
            group_count: 0,
            defined: FxHashMap::default(),
            last_bar: memchr::memrchr(b'|', cursor.rest).map(|bar| cursor.offset + bar),
        };
        let outcome = reader.line(cursor, kind);
        (reader.template, outcome)
    }
}

impl Template<'_> {
    /// Whether a template that was cut short by a problem has closed all its groups.
    pub(super) fn has_closed_groups(&self) -> bool {
        !matches!(self.pieces.last(), Some(Piece::OpenGroup))
    }
}

struct Reader<'p, 'a> {
    parser: &'p mut Parser<'a>,
    template: Template<'a>,
    group_count: usize,
    /// The offset of the pattern's last `|`.
    last_bar: Option<usize>,
    /// Where each name is in the template's definitions.
    defined: FxHashMap<&'a [u8], usize>,
}

type Parsed = Result<(), Problem>;

impl<'a> Reader<'_, 'a> {
    fn line(&mut self, cursor: Cursor<'a>, kind: Kind) -> Parsed {
        let options = self.parser.options;
        if !options.match_full_lines || kind == Kind::Not {
            return self.pieces(cursor);
        }
        let (opening, closing) = if options.strict_whitespace {
            ("^", "$")
        } else {
            ("^ *", " *$")
        };
        self.push_regex(opening.as_bytes(), cursor)?;
        self.pieces(cursor)?;
        self.push_regex(closing.as_bytes(), cursor)
    }

    fn pieces(&mut self, mut cursor: Cursor<'a>) -> Parsed {
        while !cursor.is_empty() {
            let length = text_length(cursor.rest);
            if length > 0 {
                self.push(Piece::Text(cursor.take(length).rest));
            } else if cursor.starts_with("{{") {
                self.regex_block(&mut cursor)?;
            } else {
                let mut block = substitution_block(&mut cursor)?;
                if block.eat("#") {
                    self.numeric_block(block, Syntax::Full)?;
                } else {
                    self.string_block(block)?;
                }
            }
        }
        Ok(())
    }

    fn push(&mut self, piece: Piece<'a>) {
        self.template.pieces.push(piece);
    }

    fn regex(&mut self, text: &[u8], place: Cursor<'_>) -> Result<Rc<Regex>, Problem> {
        let regex = self
            .parser
            .regex(text)
            .map_err(|error| place.problem(format!("invalid regex: {error}")))?;
        self.group_count += regex.fragment.group_count();
        Ok(regex)
    }

    fn push_regex(&mut self, text: &[u8], place: Cursor<'_>) -> Parsed {
        let regex = self.regex(text, place)?;
        self.push(Piece::Regex(regex));
        Ok(())
    }

    fn regex_block(&mut self, cursor: &mut Cursor<'a>) -> Parsed {
        let Some(length) = cursor.rest.windows(2).position(|pair| pair == b"}}") else {
            return Err(cursor.problem("found start of regex string with no end '}}'"));
        };
        let mut text = cursor.take(length);
        text.take(2);
        cursor.take(2);
        // A bar here or anywhere later makes a group, which counts towards the nine.
        if self.last_bar.is_none_or(|bar| bar < text.offset) {
            return self.push_regex(text.rest, text);
        }
        self.open_group();
        let regex = self.regex(text.rest, text)?;
        self.template.pieces.pop();
        self.push(Piece::Parenthesized(regex));
        Ok(())
    }

    fn string_block(&mut self, block: Cursor<'a>) -> Parsed {
        let colon = block.find(b':');
        let head = &block.rest[..colon.unwrap_or(block.rest.len())];
        if let Some(blank) = head.iter().position(|&byte| is_blank(byte)) {
            return Err(Problem::new(block.offset + blank, "unexpected whitespace"));
        }
        let mut rest = block;
        let name = rest.variable_name()?;
        let is_pseudo = name.starts_with("@");
        match colon {
            Some(_) if !is_pseudo && rest.eat(":") => self.string_definition(name, rest),
            Some(_) => Err(name.problem("invalid name in string variable definition")),
            None if is_pseudo => self.numeric_block(block, Syntax::LegacyLine),
            None if rest.is_empty() => self.string_use(name),
            None => Err(name.problem("invalid name in string variable use")),
        }
    }

    fn string_definition(&mut self, name: Cursor<'a>, regex: Cursor<'a>) -> Parsed {
        if self.parser.names.is_number(name.rest) {
            return Err(name.problem(format!(
                "numeric variable with name '{name}' already exists"
            )));
        }
        let variable = Variable::String(self.parser.names.define_string(name.rest));
        let group = self.open_group();
        if !regex.is_empty() {
            self.push_regex(regex.rest, regex)?;
        }
        self.define(Definition {
            name: name.rest,
            group,
            variable,
        });
        Ok(())
    }

    fn string_use(&mut self, name: Cursor<'a>) -> Parsed {
        let id = self.parser.names.string(name.rest);
        let definition = self
            .defined
            .get(name.rest)
            .map(|&index| &self.template.definitions[index]);
        match definition.filter(|definition| definition.variable == Variable::String(id)) {
            Some(definition) if definition.group > LAST_REFERABLE_GROUP => {
                return Err(name.problem("Can't back-reference more than 9 variables"));
            }
            Some(definition) => self.push(Piece::Backreference(definition.group)),
            None => self.substitute(name, Value::String(id)),
        }
        Ok(())
    }

    fn numeric_block(&mut self, text: Cursor<'a>, syntax: Syntax) -> Parsed {
        let block = self
            .parser
            .numeric_block(text, syntax, self.template.line)?;
        let definition = block.definition.map(|(name, id)| Definition {
            name,
            group: self.open_group(),
            variable: Variable::Number(id, block.format),
        });
        match block.expression {
            Some(expression) => self.substitute(text, Value::Number(expression, block.format)),
            // Only the count of digits can make this regex invalid.
            None => self
                .push_regex(block.format.regex().as_bytes(), text)
                .map_err(|_| text.problem("precision is over the limit of 255"))?,
        }
        if let Some(definition) = definition {
            self.define(definition);
        }
        Ok(())
    }

    fn substitute(&mut self, text: Cursor<'a>, value: Value<'a>) {
        self.push(Piece::Substitution(Substitution {
            text: text.rest,
            offset: text.offset,
            value,
        }));
    }

    fn open_group(&mut self) -> usize {
        self.push(Piece::OpenGroup);
        self.group_count += 1;
        self.group_count
    }

    /// Closes the definition's group. Of two definitions of one name, the later counts.
    fn define(&mut self, definition: Definition<'a>) {
        self.push(Piece::CloseGroup(definition.group));
        let definitions = &mut self.template.definitions;
        let index = *self
            .defined
            .entry(definition.name)
            .or_insert(definitions.len());
        match definitions.get_mut(index) {
            Some(earlier) => *earlier = definition,
            None => definitions.push(definition),
        }
    }
}

/// The length of the text, `{{regex}}` or `[[block]]` that `pattern` starts with.
pub(crate) fn part_length(pattern: &[u8]) -> Option<usize> {
    match text_length(pattern) {
        0 if pattern.starts_with(b"{{") => Some(memchr::memmem::find(pattern, b"}}")? + 2),
        0 => {
            let mut cursor = Cursor::new(pattern, 0..pattern.len());
            substitution_block(&mut cursor).ok().map(|_| cursor.offset)
        }
        length => Some(length),
    }
}

/// How much comes before the next block. In `[[[`, the first bracket is text.
fn text_length(text: &[u8]) -> usize {
    let starts_block = |&index: &usize| match text[index..] {
        [b'[', b'[', b'[', ..] => false,
        [first, second, ..] => first == second,
        _ => false,
    };
    memchr::memchr2_iter(b'{', b'[', text)
        .find(starts_block)
        .unwrap_or(text.len())
}

/// Moves past a `[[...]]` block and returns what is inside it.
fn substitution_block<'a>(cursor: &mut Cursor<'a>) -> Result<Cursor<'a>, Problem> {
    let opening = cursor.take(2);
    let mut depth = 0_usize;
    let mut length = 0;
    while let Some(rest @ [byte, ..]) = cursor.rest.get(length..) {
        match byte {
            b']' if depth > 0 => depth -= 1,
            b']' if rest.starts_with(b"]]") => {
                let inside = cursor.take(length);
                cursor.take(2);
                return Ok(inside);
            }
            b']' => {
                let problem = Problem::new(
                    cursor.offset + length,
                    "missing closing \"]\" for regex variable",
                );
                // FileCheck exits with 1 for this fault alone.
                return Err(Problem {
                    verdict: Verdict::Fail,
                    ..problem
                });
            }
            b'[' => depth += 1,
            b'\\' => length += 1,
            _ => {}
        }
        length += 1;
    }
    Err(opening.problem("Invalid substitution block, no ]] found"))
}
