//! The cost printer's report, in the layout of `update_analyze_test_checks.py`.

use std::collections::HashMap;

use bstr::ByteSlice;
use costlit_check_engine::syntax::Kind;
use costlit_cost_test::pattern::escape;
use costlit_cost_test::{CheckCall, CostLine, printed_functions, same_words};

use super::analysis::{plain_pattern, write_block};
use super::functions::defined;
use super::layout::under_comments;
use crate::note::Note;
use crate::prefixes::{Prefixes, Share};
use crate::style::{Section, Site, Source, Style};
use crate::{Error, Tally};

pub(crate) struct Costs;

type Body<'a> = Vec<&'a [u8]>;

impl Style for Costs {
    fn script(&self) -> &'static str {
        "update_analyze_test_checks.py"
    }

    fn serves(&self, call: &CheckCall) -> bool {
        call.checks_costs()
    }

    fn sections<'a>(
        &self,
        source: &Source<'a>,
        prefixes: &mut Prefixes,
    ) -> Result<Vec<Section<'a>>, Error> {
        let mut sites = under_comments(defined(source.text), source);
        adopt_blocks_above(&mut sites, source.text);
        let bodies = bodies(&sites, source)?;
        let shares = prefixes.share(&sites, &bodies);
        let section = |((site, bodies), shares): ((Site, &Vec<Option<Body<'a>>>), Vec<Share>)| {
            let mut lines = Vec::new();
            for Share { prefix, run } in shares {
                let body = bodies[run].as_deref().unwrap_or_default();
                let label = [b"'", &escape(printed_name(&site))[..], b"'"].concat();
                write_block(
                    &prefix,
                    &label,
                    body,
                    source.note.at(site.place),
                    plain_pattern,
                    &mut lines,
                );
            }
            Section { site, lines }
        };
        Ok(sites
            .into_iter()
            .zip(&bodies)
            .zip(shares)
            .map(section)
            .collect())
    }

    fn writes(&self, kind: Kind, pattern: &[u8], is_adjacent: bool, _note: &Note) -> bool {
        match kind {
            Kind::Label => matches!(pattern, [b'\'', .., b'\'']),
            Kind::Next if is_adjacent => true,
            Kind::Next | Kind::Plain => pattern.starts_with(b"Cost Model:"),
            _ => false,
        }
    }

    fn checks_everything(&self) -> bool {
        true
    }

    fn subject<'a>(&self, pattern: &'a [u8]) -> &'a [u8] {
        CostLine::split(pattern).map_or(pattern, |line| line.instruction)
    }

    fn mend<'old, 'new>(
        &self,
        pattern: &'old [u8],
        printed: &'new [u8],
        matches: &dyn Fn(&[u8], &[u8]) -> bool,
    ) -> Option<(&'old [u8], &'new [u8])> {
        let (old, new) = (CostLine::split(pattern)?, CostLine::split(printed)?);
        if !same_words(old.instruction, new.instruction)
            && !matches(old.instruction, new.instruction)
        {
            return None;
        }
        Some(
            match same_words(old.wording().0, new.wording().0)
                && same_words(old.wording().1, new.wording().1)
            {
                true => (old.cost(), new.cost()),
                false => (old.head, new.head),
            },
        )
    }

    fn count(&self, old: &[u8], new: &[u8], tally: &mut Tally) {
        if let (Some(old), Some(new)) = (CostLine::split(old), CostLine::split(new))
            && (same_words(old.instruction, new.instruction) || old.instruction.contains_str("{{"))
        {
            tally.record(old.cost(), new.cost());
        }
    }
}

/// Functions that have a number instead of a name all print the same name.
fn printed_name(site: &Site) -> &[u8] {
    match site.name.iter().all(u8::is_ascii_digit) {
        true => &[],
        false => &site.name,
    }
}

/// Checks that stand above their function stay there.
fn adopt_blocks_above(sites: &mut [Site], text: &[u8]) {
    let mut start = 0;
    for site in sites {
        let above = &text[start..site.span.start];
        if let Some(label) = above.find([b"-LABEL: '", printed_name(site), b"'"].concat()) {
            site.span.start = start
                + above[..label]
                    .rfind_byte(b'\n')
                    .map_or(0, |newline| newline + 1);
        }
        start = site.span.end;
    }
}

/// For each function, what each run printed.
fn bodies<'a>(sites: &[Site], source: &Source<'a>) -> Result<Vec<Vec<Option<Body<'a>>>>, Error> {
    let mut indices: HashMap<&[u8], Vec<usize>> = HashMap::new();
    for (index, site) in sites.iter().enumerate() {
        indices.entry(printed_name(site)).or_default().push(index);
    }
    let mut bodies = vec![vec![None; source.runs.len()]; sites.len()];
    for (position, run) in source.runs.iter().enumerate() {
        let printed = printed_functions(&run.output);
        if printed.is_empty() {
            return Err(Error::at(
                run.call.line,
                "this RUN line gives FileCheck no costs; is `2>&1` missing?",
            ));
        }
        let mut next = 0;
        for mut function in printed {
            let known = indices.get(function.name).map_or(&[][..], Vec::as_slice);
            let Some(&index) = known.get(known.partition_point(|&index| index < next)) else {
                let name = function.name.as_bstr();
                let message = format!(
                    "this RUN line prints the function '{name}', which the file does not define in that place"
                );
                return Err(Error::at(run.call.line, message));
            };
            source
                .note
                .at(sites[index].place)
                .filter(&mut function.lines);
            bodies[index][position] = Some(function.lines);
            next = index + 1;
        }
    }
    Ok(bodies)
}
