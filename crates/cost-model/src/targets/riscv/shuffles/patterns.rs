//! The patterns in a mask that RISC-V has short sequences for.

use smallvec::SmallVec;

/// Whether the even lanes are one run of the source's lanes, and the odd ones another.
pub(super) fn interleaves(mask: &[i32]) -> bool {
    let run = mask.len() as i32 / 2;
    let is_run = |first: usize| {
        let lanes = mask[first..].iter().step_by(2).zip(0..);
        let mut starts = lanes
            .filter(|(from, _)| **from >= 0)
            .map(|(from, to)| from - to);
        let start = starts.next().unwrap_or(0);
        (0..=run).contains(&start) && starts.all(|other| other == start)
    };
    mask.len() >= 2 && mask.len().is_power_of_two() && is_run(0) && is_run(1)
}

/// After how many lanes a mask of `0, 1, 2, ...` starts again.
pub(super) fn period(mask: &[i32]) -> Option<u32> {
    let period = mask.iter().skip(1).position(|&from| from == 0)? + 1;
    let repeats = (mask.iter().enumerate()).all(|(to, &from)| from == (to % period) as i32);
    (repeats && mask.len().is_power_of_two() && mask.len().is_multiple_of(period))
        .then_some(period as u32)
}

/// How far the lanes move, if they all belong to one or two slides of a source.
pub(super) fn slide_distances(mask: &[i32], width: u32) -> Option<SmallVec<[i32; 2]>> {
    let width = width as i32;
    let mut slides = SmallVec::<[(i32, i32); 3]>::new();
    for (&from, to) in mask.iter().zip(0..).filter(|(from, _)| **from >= 0) {
        let slide = (from / width, to - from % width);
        if !slides.contains(&slide) {
            slides.push(slide);
        }
        if slides.len() > 2 {
            return None;
        }
    }
    (!slides.is_empty()).then(|| slides.iter().map(|&(_, distance)| distance).collect())
}
