//! Matches single directives against single lines.

use crate::canonical::canonicalize;
use crate::matching::Search;
use crate::parse::{Cursor, Defines, Parser};
use crate::pattern::Pattern;
use crate::scan::last_block;
use crate::{Directive, Options};

/// Tells whether a directive's pattern matches one line, whatever the directive's kind.
///
/// ```
/// use costlit_check_engine::LineMatcher;
/// use costlit_check_engine::syntax::directives;
/// use costlit_check_engine::Options;
///
/// let text = b"CHECK: cost [[#N+1]] for {{.*}}\nCHECK: [[OTHER]]\n";
/// let mut options = Options::default();
/// options.defines.push("#N=3".into());
/// let found = directives(text, &options);
/// let matcher = LineMatcher::new(&options);
///
/// assert_eq!(matcher.matches(text, &found[0], b"cost   4 for add"), Some(true));
/// assert_eq!(matcher.matches(text, &found[0], b"cost 5 for add"), Some(false));
/// assert_eq!(matcher.matches(text, &found[1], b"anything"), None);
/// ```
pub struct LineMatcher<'a> {
    options: &'a Options,
    defines: Defines,
}

impl<'a> LineMatcher<'a> {
    /// A matcher that knows the variables in `options.defines`.
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            defines: Defines::new(&options.defines),
        }
    }

    /// Matches a directive of `check_text` against a `line` that has no line ending.
    ///
    /// There is no answer if the pattern is malformed, is past a limit, or uses a variable that
    /// another directive defines.
    pub fn matches(
        &self,
        check_text: &[u8],
        directive: &Directive<'_>,
        line: &[u8],
    ) -> Option<bool> {
        let options = self.options;
        let text = canonicalize(
            check_text.get(directive.pattern.clone())?,
            options.strict_whitespace,
        );
        let line = canonicalize(line, options.strict_whitespace);
        let is_text =
            directive.is_literal || (last_block(&text).is_none() && !options.match_full_lines);

        let mut parser = Parser::new(options);
        let (mut values, _) = parser.define(&self.defines);
        let cursor = Cursor::new(&text, 0..text.len());
        let pattern = parser
            .pattern(cursor, directive.kind, is_text, directive.line)
            .ok()?;
        if let Pattern::EmptyLine = pattern {
            return Some(line.is_empty());
        }
        let mut search = Search::new(&pattern, &mut values, options.ignore_case).ok()?;
        let found = search
            .find(&line, 0..line.len(), &mut values, &|| false)
            .ok()?;
        Some(found.is_some())
    }
}
