//! Splits a line as bash does, and gives up on whatever it is not sure of.

use std::ops::Range;

/// How deep `$(...)` and its kin may nest.
const MAX_DEPTH: usize = 20;

/// Longer operators stand before their prefixes.
const REDIRECTS: [&str; 8] = ["&>>", "&>", ">>", ">&", ">|", ">", "<<<", "<"];
const CONTROLS: [&str; 4] = ["&&", "||", "|", ";"];
const UNSURE_OPERATORS: [&str; 5] = ["|&", "<&", "<>", "((", "#"];

/// The starts of the variables that tell one bash process, or one moment in it, from another.
const OWN_VARIABLES: [&str; 9] = [
    "_",
    "BASH",
    "LINENO",
    "PIPESTATUS",
    "PPID",
    "RANDOM",
    "SECONDS",
    "SHELLOPTS",
    "SHLVL",
];

pub(super) enum Token {
    Word(Word),
    Control(&'static str),
    /// An operator such as `>>`, and the stream number in front of it.
    Redirect(Option<u32>, &'static str),
    /// Commands in parentheses.
    Subshell,
}

#[derive(Default)]
pub(super) struct Word {
    /// The word without its quotes.
    pub(super) text: String,
    /// Whether bash would make something else of it than `text`.
    pub(super) is_expanded: bool,
}

/// The tokens of `line`, each with its place.
pub(super) fn tokenize(line: &str) -> Option<Vec<(Token, Range<usize>)>> {
    if line.contains(['\n', '\0']) {
        return None;
    }
    let mut lexer = Lexer {
        rest: line,
        depth: 0,
    };
    let mut tokens = Vec::new();
    while lexer.skip_blanks() {
        let start = line.len() - lexer.rest.len();
        tokens.push((lexer.token()?, start..line.len() - lexer.rest.len()));
    }
    Some(tokens)
}

pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit()) && text.chars().all(is_name_character)
}

pub(super) fn is_own_variable(name: &str) -> bool {
    OWN_VARIABLES.iter().any(|own| name.starts_with(own))
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn ends_word(character: char) -> bool {
    " \t|&;<>()".contains(character)
}

struct Lexer<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Lexer<'a> {
    fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    fn take(&mut self, prefix: &str) -> bool {
        let rest = self.rest.strip_prefix(prefix);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn take_while(&mut self, belongs: fn(char) -> bool) -> &'a str {
        let length = self.rest.len() - self.rest.trim_start_matches(belongs).len();
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn take_until(&mut self, end: char) -> Option<&'a str> {
        let taken;
        (taken, self.rest) = self.rest.split_once(end)?;
        Some(taken)
    }

    /// Says whether anything is left.
    fn skip_blanks(&mut self) -> bool {
        self.take_while(|character| matches!(character, ' ' | '\t'));
        !self.rest.is_empty()
    }

    fn token(&mut self) -> Option<Token> {
        let start = self.rest;
        let number = self.take_while(|character| character.is_ascii_digit());
        let is_here_document = self.rest.starts_with("<<") && !self.rest.starts_with("<<<");
        if is_here_document || UNSURE_OPERATORS.iter().any(|it| self.rest.starts_with(it)) {
            return None;
        }
        if !self.is_at_process_substitution()
            && (number.is_empty() || !self.rest.starts_with('&'))
            && let Some(operator) = REDIRECTS.into_iter().find(|it| self.take(it))
        {
            let stream = match number {
                "" => None,
                digits => Some(digits.parse::<u8>().ok()?.into()),
            };
            return Some(Token::Redirect(stream, operator));
        }
        self.rest = start;
        if let Some(operator) = CONTROLS.into_iter().find(|it| self.take(it)) {
            Some(Token::Control(operator))
        } else if self.take("(") {
            self.nested_commands().map(|()| Token::Subshell)
        } else {
            let word = self.word()?;
            // What is left is `&` or `)`.
            (self.rest.len() < start.len()).then_some(Token::Word(word))
        }
    }

    fn is_at_process_substitution(&self) -> bool {
        self.rest.starts_with("<(") || self.rest.starts_with(">(")
    }

    /// Passes commands up to their closing parenthesis.
    fn nested_commands(&mut self) -> Option<()> {
        self.depth += 1;
        while self.depth <= MAX_DEPTH && self.skip_blanks() {
            if self.take(")") {
                self.depth -= 1;
                return Some(());
            }
            // The patterns of `case` close parentheses that they never opened. Whether `set -e` and
            // `trap ERR` hold depends on what stands around them.
            if matches!(self.token()?, Token::Word(word) if matches!(&*word.text, "case" | "set" | "trap"))
            {
                break;
            }
        }
        None
    }

    fn word(&mut self) -> Option<Word> {
        let mut word = Word::default();
        let mut unquoted = String::new();
        loop {
            if self.take("<(") {
                self.nested_commands()?;
                word.is_expanded = true;
                continue;
            }
            if self.rest.is_empty() || self.rest.starts_with(ends_word) {
                break;
            }
            match self.next()? {
                '\'' => word.text += self.take_until('\'')?,
                '"' => self.double_quoted(&mut word)?,
                '\\' => word.text.push(self.next()?),
                '$' if self.rest.starts_with(['\'', '"']) => return None,
                sign @ ('$' | '`') => self.expansion(sign, &mut word)?,
                character => {
                    word.text.push(character);
                    unquoted.push(character);
                }
            }
        }
        // `{name}>file` sets a variable, and `name(` defines a function or an array.
        let names_stream = unquoted.ends_with('}') && self.rest.starts_with(['<', '>']);
        if names_stream || self.rest.starts_with('(') || self.is_at_process_substitution() {
            return None;
        }
        let is_glob = unquoted.contains(['*', '?']) || unquoted.contains('[') && word.text != "[";
        let has_braces =
            unquoted.contains('{') && (unquoted.contains(',') || unquoted.contains(".."));
        word.is_expanded |= is_glob || has_braces || unquoted.contains('~');
        Some(word)
    }

    fn double_quoted(&mut self, word: &mut Word) -> Option<()> {
        loop {
            match self.next()? {
                '"' => return Some(()),
                '\\' if self.rest.starts_with(['"', '\\', '$', '`']) => {
                    word.text.push(self.next()?)
                }
                sign @ ('$' | '`') => self.expansion(sign, word)?,
                character => word.text.push(character),
            }
        }
    }

    /// Passes what follows `$` or a backquote, if a new bash would expand it as the script's would.
    fn expansion(&mut self, sign: char, word: &mut Word) -> Option<()> {
        let start = self.rest;
        if sign == '`' {
            tokenize(self.take_until('`').filter(|it| !it.contains('\\'))?)?;
        } else if !self.rest.starts_with("((") && self.take("(") {
            self.nested_commands()?;
        } else if !self.rest.is_empty() && !self.rest.starts_with([' ', '\t', '"', '|', '/']) {
            let name = match self.take("{") {
                true => self.take_until('}')?,
                false => self.take_while(is_name_character),
            };
            if !is_name(name) || is_own_variable(name) {
                return None;
            }
        }
        let expansion = &start[..start.len() - self.rest.len()];
        word.text.push(sign);
        word.text += expansion;
        word.is_expanded |= !expansion.is_empty();
        Some(())
    }
}
