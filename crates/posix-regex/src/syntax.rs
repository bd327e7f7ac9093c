//! Parses a regex into a tree.

use crate::bracket;
use crate::byte_set::ByteSet;

const MAX_COUNT: usize = 255;
const MAX_DEPTH: usize = 100;

/// The `max` of a repeat that has none.
pub(crate) const UNBOUNDED: usize = usize::MAX;

/// A parsed regex, to be used in any number of [`Builder`](crate::Builder)s.
#[derive(Debug)]
pub struct Fragment {
    pub(crate) root: Node,
    pub(crate) group_count: usize,
    /// Bit `n` is set if `\n` occurs.
    pub(crate) backreferences: u16,
    pub(crate) matches_newline: bool,
}

/// Why a text is not a regex. The wording is what FileCheck prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SyntaxError {
    #[error("empty (sub)expression")]
    Empty,
    #[error("parentheses not balanced")]
    Parentheses,
    #[error("brackets ([ ]) not balanced")]
    Brackets,
    #[error("braces not balanced")]
    Braces,
    #[error("invalid repetition count(s)")]
    Count,
    #[error("repetition-operator operand invalid")]
    Repetition,
    #[error("invalid character range")]
    Range,
    #[error("invalid character class")]
    Class,
    #[error("invalid collating element")]
    CollatingElement,
    #[error("trailing backslash (\\)")]
    TrailingBackslash,
    #[error("invalid backreference number")]
    Backreference,
    #[error("parentheses nest deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
}

#[derive(Debug)]
pub(crate) enum Node {
    Text(Vec<u8>),
    Run(Run),
    Anchor(Anchor),
    /// Groups count from 1 within their fragment.
    Group(usize, Box<Node>),
    /// Back-references count from the start of the whole regex.
    Backreference(usize),
    Repeat {
        node: Box<Node>,
        min: usize,
        max: usize,
    },
    Sequence(Vec<Node>),
    Alternation(Vec<Node>),
}

/// Between `min` and `max` bytes of one set.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) set: ByteSet,
    pub(crate) min: usize,
    pub(crate) max: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Anchor {
    LineStart,
    LineEnd,
    WordStart,
    WordEnd,
}

impl Anchor {
    #[inline]
    pub(crate) fn holds(self, haystack: &[u8], position: usize) -> bool {
        let before = haystack[..position].last();
        let after = haystack.get(position);
        let in_word =
            |byte: Option<&u8>| byte.is_some_and(|&b| b.is_ascii_alphanumeric() || b == b'_');
        match self {
            Self::LineStart => before.is_none_or(|&byte| byte == b'\n'),
            Self::LineEnd => after.is_none_or(|&byte| byte == b'\n'),
            Self::WordStart => !in_word(before) && in_word(after),
            Self::WordEnd => in_word(before) && !in_word(after),
        }
    }
}

impl Fragment {
    /// Parses `text`. Only ASCII letters have a case to ignore.
    pub fn parse(text: &[u8], ignore_case: bool) -> Result<Self, SyntaxError> {
        let mut parser = Parser {
            rest: text,
            ignore_case,
            open_groups: Vec::new(),
            group_count: 0,
            backreferences: 0,
            matches_newline: false,
        };
        Ok(Self {
            root: parser.alternation()?,
            group_count: parser.group_count,
            backreferences: parser.backreferences,
            matches_newline: parser.matches_newline,
        })
    }
}

struct Parser<'a> {
    rest: &'a [u8],
    ignore_case: bool,
    open_groups: Vec<usize>,
    group_count: usize,
    backreferences: u16,
    matches_newline: bool,
}

impl Parser<'_> {
    fn eat(&mut self, text: &[u8]) -> bool {
        eat(&mut self.rest, text)
    }

    fn alternation(&mut self) -> Result<Node, SyntaxError> {
        let first = self.sequence()?;
        if !self.rest.starts_with(b"|") {
            return Ok(first);
        }
        let mut branches = vec![first];
        while self.eat(b"|") {
            branches.push(self.sequence()?);
        }
        Ok(Node::Alternation(branches))
    }

    fn sequence(&mut self) -> Result<Node, SyntaxError> {
        let mut nodes = Vec::new();
        while !self.at_sequence_end() {
            match (self.repeated_atom()?, nodes.last_mut()) {
                (Node::Text(more), Some(Node::Text(text))) => text.extend(more),
                (Node::Run(Run { max: 0, .. }) | Node::Repeat { max: 0, .. }, _) => {}
                (node, _) => nodes.push(node),
            }
        }
        if nodes.is_empty() {
            return Err(SyntaxError::Empty);
        }
        Ok(Node::Sequence(nodes))
    }

    fn at_sequence_end(&self) -> bool {
        match self.rest {
            [] | [b'|', ..] => true,
            [b')', ..] => !self.open_groups.is_empty(),
            _ => false,
        }
    }

    fn at_repetition(&self) -> bool {
        matches!(
            self.rest,
            [b'*' | b'+' | b'?', ..] | [b'{', b'0'..=b'9', ..]
        )
    }

    fn repeated_atom(&mut self) -> Result<Node, SyntaxError> {
        if self.at_repetition() {
            return Err(SyntaxError::Repetition);
        }
        let atom = self.atom()?;
        if !self.at_repetition() {
            return Ok(atom);
        }
        let run = |set, (min, max)| Node::Run(Run { set, min, max });
        Ok(match atom {
            Node::Anchor(Anchor::LineStart) => return Err(SyntaxError::Repetition),
            Node::Run(single) => run(single.set, self.repetition()?),
            Node::Text(text) => run(self.cased(ByteSet::of(text[0])), self.repetition()?),
            node => {
                let (min, max) = self.repetition()?;
                let node = Box::new(node);
                Node::Repeat { node, min, max }
            }
        })
    }

    fn cased(&self, set: ByteSet) -> ByteSet {
        if self.ignore_case {
            set.in_both_cases()
        } else {
            set
        }
    }

    fn atom(&mut self) -> Result<Node, SyntaxError> {
        let single = |set| {
            Node::Run(Run {
                set,
                min: 1,
                max: 1,
            })
        };
        Ok(match next(&mut self.rest).ok_or(SyntaxError::Empty)? {
            b'(' => self.group()?,
            b')' => return Err(SyntaxError::Parentheses),
            b'^' => Node::Anchor(Anchor::LineStart),
            b'$' => Node::Anchor(Anchor::LineEnd),
            b'.' => single(ByteSet::DOT),
            b'[' if self.eat(b"[:<:]]") => Node::Anchor(Anchor::WordStart),
            b'[' if self.eat(b"[:>:]]") => Node::Anchor(Anchor::WordEnd),
            b'[' => {
                let is_negated = self.eat(b"^");
                let listed = bracket::parse(&mut self.rest)?;
                let listed = self.cased(listed);
                let set = if is_negated { listed.negated() } else { listed };
                self.matches_newline |= set.contains(b'\n');
                single(set)
            }
            b'\\' => match next(&mut self.rest).ok_or(SyntaxError::TrailingBackslash)? {
                digit @ b'1'..=b'9' => self.backreference(usize::from(digit - b'0'))?,
                byte => self.byte(byte),
            },
            byte => self.byte(byte),
        })
    }

    fn byte(&mut self, byte: u8) -> Node {
        self.matches_newline |= byte == b'\n';
        Node::Text(vec![byte])
    }

    fn group(&mut self) -> Result<Node, SyntaxError> {
        if self.open_groups.len() == MAX_DEPTH {
            return Err(SyntaxError::TooDeep);
        }
        self.group_count += 1;
        let number = self.group_count;
        self.open_groups.push(number);
        let inner = match self.rest {
            [] | [b')', ..] => Node::Sequence(Vec::new()),
            _ => self.alternation()?,
        };
        self.open_groups.pop();
        if !self.eat(b")") {
            return Err(SyntaxError::Parentheses);
        }
        Ok(Node::Group(number, Box::new(inner)))
    }

    fn backreference(&mut self, group: usize) -> Result<Node, SyntaxError> {
        if group > self.group_count || self.open_groups.contains(&group) {
            return Err(SyntaxError::Backreference);
        }
        self.backreferences |= 1 << group;
        Ok(Node::Backreference(group))
    }

    fn repetition(&mut self) -> Result<(usize, usize), SyntaxError> {
        match next(&mut self.rest) {
            Some(b'*') => Ok((0, UNBOUNDED)),
            Some(b'+') => Ok((1, UNBOUNDED)),
            Some(b'?') => Ok((0, 1)),
            _ => self.bounds(),
        }
    }

    fn bounds(&mut self) -> Result<(usize, usize), SyntaxError> {
        let min = self.count()?.unwrap_or(0);
        let max = if self.eat(b",") {
            self.count()?.unwrap_or(UNBOUNDED)
        } else {
            min
        };
        if min <= max && self.eat(b"}") {
            Ok((min, max))
        } else if min > max || self.rest.contains(&b'}') {
            Err(SyntaxError::Count)
        } else {
            Err(SyntaxError::Braces)
        }
    }

    fn count(&mut self) -> Result<Option<usize>, SyntaxError> {
        let mut count = None;
        while let [digit @ b'0'..=b'9', rest @ ..] = self.rest {
            count = Some(count.unwrap_or(0) * 10 + usize::from(digit - b'0'));
            if count > Some(MAX_COUNT) {
                return Err(SyntaxError::Count);
            }
            self.rest = rest;
        }
        Ok(count)
    }
}

pub(crate) fn eat(rest: &mut &[u8], text: &[u8]) -> bool {
    rest.strip_prefix(text).map(|after| *rest = after).is_some()
}

pub(crate) fn next(rest: &mut &[u8]) -> Option<u8> {
    rest.split_off_first().copied()
}
