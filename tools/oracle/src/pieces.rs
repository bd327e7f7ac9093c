//! Asks about many independent pieces of IR at once, and isolates those that opt cannot bear.

use costlit_release::Release;

use crate::answers::header;
use crate::early::declared;
use crate::{Answers, Error, Kind, Oracle, Result};

impl Oracle {
    /// One outcome for each piece: its answers, or its own rejection or crash.
    ///
    /// The pieces form one module after `prelude`, which holds what they share and defines no
    /// function. Each `define` starts a line, and no two pieces define the same name. The outer
    /// error is a failure that no piece is to blame for.
    pub fn costs_of_pieces(
        &self,
        kinds: &[Kind],
        args: &[String],
        prelude: &str,
        pieces: &[impl AsRef<str>],
    ) -> Result<Vec<Result<Answers>>> {
        let mut batch = Batch {
            oracle: self,
            kinds,
            args,
            prelude,
            outcomes: Vec::with_capacity(pieces.len()),
        };
        batch.ask(&pieces.iter().map(AsRef::as_ref).collect::<Vec<_>>())?;
        Ok(batch.outcomes)
    }
}

struct Batch<'a> {
    oracle: &'a Oracle,
    kinds: &'a [Kind],
    args: &'a [String],
    prelude: &'a str,
    outcomes: Vec<Result<Answers>>,
}

impl Batch<'_> {
    fn ask(&mut self, pieces: &[&str]) -> Result<()> {
        if pieces.is_empty() {
            return Ok(());
        }
        let error = match self.costs(pieces) {
            Ok(answers) => return self.share_out(answers, pieces),
            Err(error @ (Error::Rejected(_) | Error::Crashed(_))) => error,
            Err(error) => return Err(error),
        };
        let suspect = self.suspect(&error, pieces);
        if suspect.is_none() {
            self.costs(&[])?;
        }
        if pieces.len() == 1 {
            self.outcomes.push(Err(error));
            return Ok(());
        }
        let (start, end) = suspect.map_or((0, pieces.len() / 2), |index| (index, index + 1));
        self.ask(&pieces[..start])?;
        self.ask(&pieces[start..end])?;
        self.ask(&pieces[end..])
    }

    fn costs(&self, pieces: &[&str]) -> Result<Answers> {
        let module = format!("{}\n{}", self.prelude, pieces.join("\n"));
        let release = Release::from_number(self.oracle.release()).unwrap_or_default();
        (self.oracle).costs_in(self.kinds, self.args, &*declared(release, &module))
    }

    fn share_out(&mut self, answers: Answers, pieces: &[&str]) -> Result<()> {
        let expected: usize = pieces.iter().copied().map(function_count).sum();
        let found = answers.functions.len();
        if found != expected {
            let message = format!("it reports on {found} of {expected} functions");
            return Err(Error::Unreadable(message));
        }
        let mut functions = answers.functions.into_iter();
        for piece in pieces {
            let functions = functions.by_ref().take(function_count(piece)).collect();
            self.outcomes.push(Ok(Answers { functions }));
        }
        Ok(())
    }

    /// The piece that opt's last words point at, which saves a bisection.
    fn suspect(&self, error: &Error, pieces: &[&str]) -> Option<usize> {
        let line_count = |text: &str| text.split('\n').count();
        match error {
            Error::Rejected(output) => {
                let (_, place) = output.split_once("<stdin>:")?;
                let line: usize = place.split(':').next()?.parse().ok()?;
                let index = line.checked_sub(line_count(self.prelude) + 1)?;
                piece_holding(index, pieces, line_count)
            }
            Error::Crashed(output) => {
                let started = output.lines().filter_map(header).count();
                piece_holding(started.checked_sub(1)?, pieces, function_count)
            }
            _ => None,
        }
    }
}

fn piece_holding(index: usize, pieces: &[&str], size: impl Fn(&str) -> usize) -> Option<usize> {
    let mut end = 0;
    pieces.iter().position(|piece| {
        end += size(piece);
        index < end
    })
}

fn function_count(piece: &str) -> usize {
    piece
        .lines()
        .filter(|line| line.starts_with("define "))
        .count()
}
