//! One row of costs: what it prices, when it applies, and a cell for each cost kind.

use std::fmt;
use std::str::FromStr;

use smallvec::SmallVec;

use crate::text::{items, split_word, unknown};
use crate::{Facts, Op, Ty};

/// The greatest number in a cell. It keeps every sum far from overflow.
pub const MAX_CELL: u32 = 100_000_000;

const MAX_KEYS_PER_ROW: usize = 1024;

/// Which types a row answers for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Scope {
    /// Every type that is legalized to the row's type.
    Legal,
    /// The row's type alone. These are the exceptions.
    Exact,
}

impl Scope {
    pub fn name(self) -> &'static str {
        match self {
            Self::Legal => "legal",
            Self::Exact => "exact",
        }
    }
}

/// What a row prices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key<'a> {
    pub scope: Scope,
    pub op: Op,
    /// What sets this use of the operation apart, such as `uniform-const`. Empty for the plain use.
    pub class: &'a str,
    pub ty: Ty,
    /// A second type, such as the source of a cast.
    pub from: Option<Ty>,
}

impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scope = self.scope.name();
        let class = if self.class.is_empty() {
            "-"
        } else {
            self.class
        };
        write!(f, "{scope} {} {class} {}", self.op, self.ty)?;
        self.from.map_or(Ok(()), |from| write!(f, "<{from}"))
    }
}

/// A row's answer for one cost kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Cell {
    /// `-`: no answer here, so the next key or rule answers.
    Pass,
    /// `3`: so much for each register.
    Each(u32),
    /// `=3`: so much, however many registers there are.
    Whole(u32),
    /// `3/lane`: so much for each lane of the type as written.
    PerLane(u32),
    /// `direct`: a single instruction, which costs 1 on one register and 2 on each of several.
    Direct,
    /// `expand`: there is no such instruction, so the generic expansion answers.
    Expand,
    /// `invalid`.
    Invalid,
}

impl FromStr for Cell {
    type Err = String;

    #[inline(always)]
    fn from_str(text: &str) -> Result<Self, String> {
        let number = |digits: &str| match digits.parse() {
            Ok(number) if number <= MAX_CELL => Ok(number),
            _ => Err(format!(
                "`{text}` is not a cost: write N, =N, N/lane, direct, expand, invalid or -, \
                 with N from 0 to {MAX_CELL}"
            )),
        };
        match text.as_bytes() {
            &[digit @ b'0'..=b'9'] => Ok(Self::Each((digit - b'0').into())),
            b"-" => Ok(Self::Pass),
            b"direct" => Ok(Self::Direct),
            b"expand" => Ok(Self::Expand),
            b"invalid" => Ok(Self::Invalid),
            _ => match (text.strip_prefix('='), text.strip_suffix("/lane")) {
                (Some(digits), _) => number(digits).map(Self::Whole),
                (_, Some(digits)) => number(digits).map(Self::PerLane),
                _ => number(text).map(Self::Each),
            },
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pass => f.write_str("-"),
            Self::Each(number) => write!(f, "{number}"),
            Self::Whole(number) => write!(f, "={number}"),
            Self::PerLane(number) => write!(f, "{number}/lane"),
            Self::Direct => f.write_str("direct"),
            Self::Expand => f.write_str("expand"),
            Self::Invalid => f.write_str("invalid"),
        }
    }
}

/// A row as it is written, but for its condition. It prices every combination of its operations,
/// classes and types.
pub(crate) struct Row<'a> {
    scope: Scope,
    ops: Items<Op>,
    classes: Items<&'a str>,
    types: Items<(Ty, Option<Ty>)>,
    pub(crate) when: &'a str,
    pub(crate) cells: [Cell; 4],
}

type Items<T> = SmallVec<[T; 6]>;

impl<'a> Row<'a> {
    #[inline(always)]
    pub(crate) fn parse(words: &[&'a str], facts: &Facts) -> Result<Self, String> {
        let &[scope, ops, classes, types, when, ref cells @ ..] = words else {
            return Err("a row is SCOPE OPERATION CLASS TYPE CONDITION and its costs".to_owned());
        };
        let scope = match scope {
            "legal" => Scope::Legal,
            "exact" => Scope::Exact,
            other => return Err(unknown("scope", other, ["legal", "exact"].into_iter())),
        };
        let (ops, types) = (parse_each(ops, Op::parse)?, parse_each(types, parse_types)?);
        let classes = parse_each(classes, |class| match class {
            "" => Err(format!("`{classes}` has an empty class")),
            "-" => Ok(""),
            named => Ok(named),
        })?;
        if (ops.len() * types.len()).saturating_mul(classes.len()) > MAX_KEYS_PER_ROW {
            return Err(format!(
                "this row has more combinations than the limit of {MAX_KEYS_PER_ROW}"
            ));
        }
        for &op in &ops {
            classes
                .iter()
                .try_for_each(|class| facts.check_class(op, class))?;
        }
        Ok(Self {
            scope,
            ops,
            classes,
            types,
            when,
            cells: four_kinds(cells, str::parse)?,
        })
    }

    #[inline]
    pub(crate) fn for_each_key(&self, mut each: impl FnMut(&Key<'a>)) {
        for &op in &self.ops {
            for &class in &self.classes {
                for &(ty, from) in &self.types {
                    each(&Key {
                        scope: self.scope,
                        op,
                        class,
                        ty,
                        from,
                    });
                }
            }
        }
    }
}

#[inline(always)]
fn parse_each<'a, T>(
    word: &'a str,
    parse: impl Fn(&'a str) -> Result<T, String>,
) -> Result<Items<T>, String> {
    let mut parsed = SmallVec::new();
    for item in items(word) {
        parsed.push(parse(item)?);
    }
    Ok(parsed)
}

/// `TYPE`, or `RESULT<SOURCE`.
#[inline]
fn parse_types(text: &str) -> Result<(Ty, Option<Ty>), String> {
    let (ty, from) = split_word(text, b'<');
    Ok((ty.parse()?, from.map(str::parse).transpose()?))
}

/// Reads a value for each cost kind, or one value that serves for all.
pub(crate) fn four_kinds<T: Copy>(
    words: &[&str],
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<[T; 4], String> {
    match words {
        [all] => Ok([parse(all)?; 4]),
        [a, b, c, d] => Ok([parse(a)?, parse(b)?, parse(c)?, parse(d)?]),
        _ => Err(format!(
            "expected one cost, or four (throughput, code size, latency, size and latency), \
             but found {}",
            words.len()
        )),
    }
}
