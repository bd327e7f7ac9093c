//! One line of a function's change: what was judged against what, and how it fared.

use serde::Serialize;

use super::figures::NOMINAL_ELEMENTS;
use super::judgement::Finding;
use super::loops::Match;
use super::{Figure, Reason, Share, Verdict};
use crate::region::Region;
use crate::remarks::Remark;
use crate::report::{Function, Lanes, Source};

/// A loop, some loops that have no single counterpart, or the code outside loops.
#[derive(Debug, Serialize)]
pub(crate) struct Part {
    pub(crate) name: String,
    /// Indexes into the later function's loops.
    pub(crate) loops: Vec<usize>,
    pub(crate) source: Option<Source>,
    pub(crate) per_element: bool,
    /// Its figures include whole loops of constant length, which only one side has.
    pub(crate) has_whole_loops: bool,
    pub(crate) verdict: Verdict,
    pub(crate) reason: Option<Reason>,
    pub(crate) before: Vec<Figure>,
    pub(crate) after: Vec<Figure>,
    /// These two are of a single loop: before, and after.
    pub(crate) steps: Option<[Option<Lanes>; 2]>,
    pub(crate) widths: Option<[Option<Lanes>; 2]>,
    pub(crate) shares: Vec<Share>,
    #[serde(skip)]
    pub(crate) remarks: Vec<Remark>,
    #[serde(skip)]
    pub(super) size: f64,
}

impl Part {
    pub(super) fn new(
        this: &Match,
        findings: &[Finding],
        regions: [&[Region]; 2],
        function: Option<&Function>,
    ) -> Self {
        let later = this.regions[1].iter();
        let loops: Vec<_> = later
            .filter_map(|&index| regions[1][index].main_loop)
            .collect();
        let headers = function.iter().flat_map(|function| {
            let header = |&index: &usize| &function.blocks[function.loops[index].header].name;
            loops
                .iter()
                .map(header)
                .map(|name| format!("%{name}"))
                .collect::<Vec<_>>()
        });
        let headers: Vec<_> = headers.collect();
        let per_element = this.parent.is_some();
        let name = match (headers.len(), this.regions[0].len()) {
            _ if !per_element => "outside loops".to_owned(),
            (0, 1) => "earlier loop".to_owned(),
            (0, _) => "earlier loops".to_owned(),
            (1, _) => format!("loop {}", headers[0]),
            _ => format!("loops {}", headers.join(", ")),
        };
        let pair = (per_element && !this.is_group)
            .then(|| [0, 1].map(|side| &regions[side][this.regions[side][0]]));
        let deciding = findings.iter().min_by_key(|finding| finding.verdict);
        let scale = if per_element { NOMINAL_ELEMENTS } else { 1.0 };
        let sizes = findings.iter().map(|finding| scale * finding.rise.abs());
        Self {
            name,
            source: (function.zip(loops.first()))
                .and_then(|(function, &index)| function.loops[index].source.clone()),
            remarks: (function.iter())
                .flat_map(|function| {
                    loops
                        .iter()
                        .flat_map(|&index| &function.loops[index].remarks)
                })
                .cloned()
                .collect(),
            loops,
            per_element,
            has_whole_loops: this.folded.iter().any(|loops| !loops.is_empty()),
            verdict: deciding.map_or(Verdict::Unchanged, |finding| finding.verdict),
            reason: deciding.and_then(|finding| finding.reason),
            before: findings.iter().map(|finding| finding.figures[0]).collect(),
            after: findings.iter().map(|finding| finding.figures[1]).collect(),
            steps: pair.map(|pair| pair.map(|region| region.step)),
            widths: pair.map(|pair| pair.map(|region| region.width)),
            shares: Vec::new(),
            size: sizes.fold(0.0, f64::max),
        }
    }
}
