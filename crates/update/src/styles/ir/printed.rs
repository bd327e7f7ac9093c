//! A printed module, in the parts that get checks.

use std::borrow::Cow;

use bstr::ByteSlice;
use costlit_cost_test::{function_name, lines};

#[derive(Default)]
pub(super) struct Module<'a> {
    pub(super) functions: Vec<Function<'a>>,
    pub(super) variables: Vec<&'a [u8]>,
    pub(super) attributes: Vec<&'a [u8]>,
    pub(super) metadata: Vec<&'a [u8]>,
}

#[derive(Clone)]
pub(super) struct Function<'a> {
    pub(super) name: Cow<'a, [u8]>,
    /// The comment above it, from `Function Attrs:` on.
    pub(super) attributes: Option<&'a [u8]>,
    /// What stands between `define` and its name.
    pub(super) result: &'a [u8],
    /// Its name with the `@` and any quotes.
    pub(super) symbol: &'a [u8],
    /// From `(` to `{`.
    pub(super) signature: &'a [u8],
    pub(super) body: Vec<&'a [u8]>,
}

impl<'a> Module<'a> {
    /// Lines that are not IR, such as remarks, are passed over.
    pub(super) fn read(output: &'a [u8]) -> Self {
        let mut module = Self::default();
        let mut lines = lines(output).map(|line| line.text);
        let mut attributes = None;
        while let Some(line) = lines.next() {
            match line {
                [b'@', ..] => module.variables.push(line),
                [b'!', b'0'..=b'9', ..] => module.metadata.push(line),
                _ if line.starts_with(b"attributes #") => module.attributes.push(line),
                _ => {
                    if let Some(mut function) = Function::open(line, attributes) {
                        function.body = lines.by_ref().take_while(|line| *line != b"}").collect();
                        module.functions.push(function);
                    }
                }
            }
            attributes = line
                .strip_prefix(b"; ")
                .filter(|it| it.starts_with(b"Function Attrs:"));
        }
        module
    }
}

impl<'a> Function<'a> {
    fn open(line: &'a [u8], attributes: Option<&'a [u8]>) -> Option<Self> {
        let rest = line
            .strip_prefix(b"define ")
            .filter(|rest| rest.ends_with(b"{"))?;
        let (result, rest) = rest.split_at(rest.find_byte(b'@')?);
        let length = match rest.strip_prefix(b"@\"") {
            Some(quoted) => quoted.find_byte(b'"')? + 3,
            None => rest.find_byte(b'(')?,
        };
        let (symbol, signature) = rest.split_at(length);
        Some(Self {
            name: function_name(symbol),
            attributes,
            result,
            symbol,
            signature,
            body: Vec::new(),
        })
    }
}
