//! The table of what changed since a baseline or an earlier file, and what breaks a budget.

use std::cmp::Ordering;
use std::fmt::Write;

use anstyle::Style;

use super::table::{self, Row};
use super::{
    DIM, Detail, GREEN, RED, TextOptions, YELLOW, counted, decimal, place, printable, remark_row,
};
use crate::Report;
use crate::comparison::{Change, Comparison, Figure, Part, Reason, Share, Verdict};
use crate::report::Lanes;
use crate::total::Total;

/// How many operations stand under each part, unless all are asked for.
const FEW_SHARES: usize = 5;

pub(super) fn render(report: &Report, comparison: &Comparison, options: &TextOptions) -> String {
    let groups = || (comparison.functions).chunk_by(|left, right| left.verdict == right.verdict);
    let shown = groups().flat_map(|group| {
        let limit = match group[0].verdict {
            // A failed budget names every function at fault.
            Verdict::Dearer => None,
            Verdict::Unchanged if !options.verbose => Some(0),
            _ => options.top,
        };
        group.iter().take(limit.unwrap_or(usize::MAX))
    });
    let rows: Vec<_> = shown
        .flat_map(|change| rows(report, change, options))
        .collect();
    let mut out = String::new();
    for machines in &comparison.machines {
        let (before, after) = (printable(&machines.before), printable(&machines.after));
        let _ = writeln!(
            out,
            "{YELLOW}The two sides target different CPUs:{YELLOW:#}\n  before  {before}\n  after   {after}\n"
        );
    }
    if !rows.is_empty() {
        out += &(table::render(report, rows) + "\n");
    }
    let counts: Vec<_> = groups()
        .map(|group| {
            let (style, word) = describe(group[0].verdict);
            format!("{style}{} {word}{style:#}", group.len())
        })
        .collect();
    let counts = if counts.is_empty() {
        "no functions".to_owned()
    } else {
        counts.join(", ")
    };
    let _ = writeln!(out, "Against {}: {counts}", printable(&comparison.against));
    if comparison.lacks_loops {
        out += "Version 1 saved no loops, so static sums were compared. Save the baseline again to judge by loops.\n";
    }
    out
}

impl Report {
    /// What the comparison found to be over its limits, if anything, as plain text.
    pub fn excess(&self) -> Option<String> {
        let comparison = self.comparison.as_ref()?;
        let with = |verdict| {
            comparison
                .functions
                .iter()
                .filter(move |each| each.verdict == verdict)
        };
        let mut out = String::new();
        let dearer = with(Verdict::Dearer).count();
        if dearer > 0 {
            let _ = writeln!(out, "{} went over the budget:", counted(dearer, "function"));
        }
        for change in with(Verdict::Dearer) {
            let _ = writeln!(
                out,
                "  {}{}",
                printable(&change.name),
                printable(&fault(change))
            );
        }
        let added = with(Verdict::Added).count();
        if let Some(most) = comparison
            .limits
            .added_functions
            .filter(|&most| added > most)
        {
            let _ = writeln!(
                out,
                "{} added, of {most} allowed:",
                counted(added, "function")
            );
            for change in with(Verdict::Added) {
                let _ = writeln!(out, "  {}", printable(&change.name));
            }
        }
        for column in comparison.columns_over_total() {
            let label = printable(&self.columns[column].label);
            let total = &comparison.total;
            let (_, change) = difference(total.before[column], total.after[column]);
            let _ = writeln!(out, "The total went over the budget for {label}: {change}");
        }
        (!out.is_empty()).then_some(out)
    }
}

fn fault(change: &Change) -> String {
    match &change.parts[..] {
        [_] | [] => String::new(),
        [part, ..] => format!(": {}", cause(part)),
    }
}

/// Which part decided a verdict, and how.
fn cause(part: &Part) -> String {
    match (reason(part), part.per_element) {
        (Some(reason), _) if part.reason != Some(Reason::SetUp) => {
            format!("{} {reason}", part.name)
        }
        (_, true) => format!("{}, per element", part.name),
        (_, false) => part.name.clone(),
    }
}

fn reason(part: &Part) -> Option<String> {
    let width = |side: usize| part.widths.and_then(|widths| widths[side]);
    let lanes = |side| match width(side) {
        Some(lanes) => format!(" ({lanes})"),
        None => String::new(),
    };
    let both = || match width(0).zip(width(1)) {
        Some((before, after)) => format!(" ({} -> {})", amount(before), amount(after)),
        None => String::new(),
    };
    Some(match part.reason? {
        Reason::LostVectorization => format!("lost vectorization{}", lanes(0)),
        Reason::Vectorized => format!("gained vectorization{}", lanes(1)),
        Reason::LostLanes => format!("lost lanes{}", both()),
        Reason::GainedLanes => format!("gained lanes{}", both()),
        Reason::NewLoop if part.before.iter().all(|it| *it == Figure::default()) => "added".into(),
        Reason::RemovedLoop if part.loops.is_empty() => "removed".into(),
        Reason::NewLoop => "where there were fewer loops".into(),
        Reason::RemovedLoop => "where there were more loops".into(),
        Reason::SetUp if part.verdict == Verdict::Unchanged => "set-up, not counted".into(),
        Reason::SetUp => "partly set-up".into(),
    })
}

fn amount(lanes: Lanes) -> String {
    format!(
        "{}{}",
        if lanes.scalable { "vscale x " } else { "" },
        lanes.count
    )
}

fn rows(report: &Report, change: &Change, options: &TextOptions) -> Vec<Row> {
    let (style, word) = describe(change.verdict);
    let mut note = word.to_owned();
    let total = |totals: &Option<Vec<Total>>, column: usize| {
        totals
            .as_ref()
            .map_or_else(|| "none".to_owned(), |totals| totals[column].to_string())
    };
    let has_loops = change.parts.len() > 1 || change.parts.iter().any(|part| part.has_whole_loops);
    let shows_parts = has_loops && options.detail != Some(Detail::Functions);
    let cells = match change.parts.first() {
        Some(_) if shows_parts => Vec::new(),
        Some(deciding) => cells(deciding),
        None => (0..report.columns.len())
            .map(|column| {
                let (before, after) = (total(&change.before, column), total(&change.after, column));
                (Style::new(), format!("{before} -> {after}"))
            })
            .collect(),
    };
    if change.verdict != Verdict::Unchanged && !shows_parts {
        note += &fault(change);
    }
    if report.files.len() > 1 {
        let _ = write!(note, ", in {}", change.file);
    }
    let mut rows = vec![Row {
        cells,
        depth: 0,
        style,
        name: change.name.clone(),
        note,
    }];
    let moved = change.parts.iter().filter(|part| {
        options.verbose || part.before != part.after || part.verdict != Verdict::Unchanged
    });
    for part in moved.filter(|_| options.detail != Some(Detail::Functions)) {
        if has_loops {
            rows.push(part_row(part));
            rows.extend(part.remarks.iter().map(|remark| remark_row(remark, 2)));
        }
        let is_set_up = part.reason == Some(Reason::SetUp) && part.verdict == Verdict::Unchanged;
        let most = match options.detail {
            Some(Detail::Loops) => continue,
            None if is_set_up => continue,
            None => options.top.unwrap_or(FEW_SHARES),
            Some(_) => options.top.unwrap_or(usize::MAX),
        };
        let depth = 1 + usize::from(has_loops);
        rows.extend(
            part.shares
                .iter()
                .take(most)
                .map(|share| share_row(share, depth)),
        );
        rows.extend(Row::omitted(part.shares.len().saturating_sub(most), depth));
    }
    rows
}

fn part_row(part: &Part) -> Row {
    let step = |step: Option<Lanes>| step.map_or_else(|| "unknown".to_owned(), amount);
    let steps = match part.steps {
        Some([None, None]) => "per trip: step unknown".to_owned(),
        Some([before, after]) if before == after => format!("per element, {} a trip", step(after)),
        Some([before, after]) => format!("per element, {} -> {} a trip", step(before), step(after)),
        None if part.per_element => "per element".to_owned(),
        None => String::new(),
    };
    let whole = if part.has_whole_loops {
        "with whole loops of constant length"
    } else {
        ""
    };
    let notes = [
        place(&part.source),
        steps,
        whole.to_owned(),
        reason(part).unwrap_or_default(),
    ];
    Row {
        cells: cells(part),
        depth: 1,
        name: part.name.clone(),
        note: super::joined(notes),
        ..Row::default()
    }
}

fn share_row(share: &Share, depth: usize) -> Row {
    let pairs = share.before.iter().zip(&share.after);
    Row {
        cells: pairs
            .map(|(&before, &after)| difference(before, after))
            .collect(),
        depth,
        name: share.name.clone(),
        ..Row::default()
    }
}

fn cells(part: &Part) -> Vec<(Style, String)> {
    let is_waived = part.verdict == Verdict::Unchanged;
    let cell = |(&before, &after): (&Figure, &Figure)| {
        let uncounted = |figure: Figure| (figure.invalid, figure.unknown);
        let (style, change) = match uncounted(after).partial_cmp(&uncounted(before)) {
            _ if before == after => (DIM, text(after)),
            Some(Ordering::Equal) if uncounted(after) == (0.0, 0.0) => {
                difference(before.cost, after.cost)
            }
            order => {
                let is_dearer = order
                    .is_some_and(|order| order.then(after.cost.total_cmp(&before.cost)).is_gt());
                let style = if is_dearer { RED } else { GREEN };
                (style, format!("{} -> {}", text(before), text(after)))
            }
        };
        (if is_waived { DIM } else { style }, change)
    };
    part.before.iter().zip(&part.after).map(cell).collect()
}

fn text(figure: Figure) -> String {
    let uncounted = [(figure.invalid, "Invalid"), (figure.unknown, "Unknown")];
    let uncounted = uncounted.into_iter().filter(|&(count, _)| count > 0.0);
    uncounted.fold(decimal(figure.cost), |text, (count, what)| {
        format!("{text} + {} {what}", decimal(count))
    })
}

fn difference(before: f64, after: f64) -> (Style, String) {
    let (style, sign) = match after.total_cmp(&before) {
        Ordering::Equal => return (DIM, decimal(after)),
        Ordering::Less => (GREEN, '-'),
        Ordering::Greater => (RED, '+'),
    };
    let [before, after, change] = [before, after, (after - before).abs()].map(decimal);
    (style, format!("{before} -> {after} ({sign}{change})"))
}

fn describe(verdict: Verdict) -> (Style, &'static str) {
    match verdict {
        Verdict::Dearer => (RED, "dearer"),
        Verdict::Tolerated => (YELLOW, "dearer within the tolerance"),
        Verdict::Cheaper => (GREEN, "cheaper"),
        Verdict::Added => (Style::new(), "added"),
        Verdict::Removed => (Style::new(), "removed"),
        Verdict::Unchanged => (Style::new(), "unchanged"),
    }
}
