//! The patterns that a shuffle mask can follow.

use std::ops::Range;

/// A shuffle mask over two sources of `width` lanes each. A negative entry is a poison lane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mask<'a> {
    pub(crate) lanes: &'a [i32],
    pub(crate) width: u32,
}

impl Mask<'_> {
    pub(crate) fn len(self) -> u32 {
        self.lanes.len() as u32
    }

    /// Each result lane that is not poison, with the lane that it reads.
    pub(crate) fn moves(self) -> impl DoubleEndedIterator<Item = (u32, u32)> + Clone {
        let defined = |(to, &from): (usize, &i32)| Some((to as u32, u32::try_from(from).ok()?));
        self.lanes.iter().enumerate().filter_map(defined)
    }

    /// The source that has a lane, and the lane's place in it. A division would be slow.
    fn locate(self, lane: u32) -> (u32, u32) {
        match lane.checked_sub(self.width) {
            None => (0, lane),
            Some(second) if second < self.width => (1, second),
            Some(_) => (lane / self.width, lane % self.width),
        }
    }

    fn place(self, lane: u32) -> u32 {
        self.locate(lane).1
    }

    pub(crate) fn is_all_poison(self) -> bool {
        self.moves().next().is_none()
    }

    fn keeps_length(self) -> bool {
        self.len() == self.width
    }

    fn reads_first(self) -> bool {
        self.reads_any_of(0..self.width)
    }

    pub(crate) fn reads_second(self) -> bool {
        // A poison lane is negative, and so above this range.
        self.reads_any_of(self.width..i32::MAX.cast_unsigned())
    }

    /// It does not stop at the first, so that it looks at several lanes at a time.
    fn reads_any_of(self, wanted: Range<u32>) -> bool {
        let is_wanted = |lane: i32| wanted.contains(&lane.cast_unsigned());
        (self.lanes.iter()).fold(false, |any, &lane| any | is_wanted(lane))
    }

    pub(crate) fn reads_both(self) -> bool {
        self.reads_first() && self.reads_second()
    }

    pub(crate) fn reads_one_source(self) -> bool {
        self.reads_first() != self.reads_second()
    }

    /// Whether one source is read, and each lane `to` reads that source's lane `wanted(to)`.
    fn follows(self, wanted: impl Fn(u32) -> u32) -> bool {
        self.moves()
            .all(|(to, from)| self.place(from) == wanted(to))
            && self.reads_one_source()
    }

    pub(crate) fn is_identity(self) -> bool {
        self.keeps_length() && self.follows(|to| to)
    }

    /// One source as it is, and then poison lanes.
    pub(crate) fn is_padding(self) -> bool {
        self.len() > self.width && self.follows(|to| to)
    }

    pub(crate) fn is_reverse(self) -> bool {
        self.keeps_length() && self.width > 1 && self.follows(|to| self.width - 1 - to)
    }

    /// Lane zero of one source, in every lane.
    pub(crate) fn is_broadcast(self) -> bool {
        self.keeps_length() && self.follows(|_| 0)
    }

    /// The lane that two or more lanes read, if no other is read.
    pub(crate) fn splat_lane(self) -> Option<u32> {
        let mut read = self.moves().map(|(_, from)| from);
        let first = read.next()?;
        (read.clone().next().is_some() && read.all(|from| from == first)).then_some(first)
    }

    /// Each lane stays where it is, and both sources are read.
    pub(crate) fn is_blend(self) -> bool {
        self.keeps_length()
            && self.moves().all(|(to, from)| self.place(from) == to)
            && !self.reads_one_source()
    }

    /// The even lanes of both sources in turn, or the odd ones: `0,4,2,6`.
    pub(crate) fn is_transpose(self) -> bool {
        let [first @ (0 | 1), _, ..] = *self.lanes else {
            return false;
        };
        let wanted = |to: u32| first as u32 + to / 2 * 2 + to % 2 * self.width;
        self.keeps_length()
            && self.width.is_power_of_two()
            && (0..self.width).all(|to| self.lanes[to as usize] == wanted(to) as i32)
    }

    /// Where a run of consecutive lanes starts, if it starts in the first source.
    pub(crate) fn splice_start(self) -> Option<u32> {
        let (to, from) = self.moves().next()?;
        let start = from
            .checked_sub(to)
            .filter(|&start| start < self.width && self.keeps_length())?;
        self.moves()
            .all(|(to, from)| from == start + to)
            .then_some(start)
    }

    /// Where a shorter run of one source's consecutive lanes starts.
    pub(crate) fn extract_start(self) -> Option<u32> {
        (self.len() < self.width).then_some(())?;
        // Lanes that move up are overlooked, as long as they come first.
        let offsets = self
            .moves()
            .map(|(to, from)| self.place(from).checked_sub(to));
        let mut offsets = offsets.skip_while(Option::is_none);
        let start = offsets.next()??;
        let fits = start + self.len() <= self.width;
        (fits && offsets.all(|offset| offset == Some(start)) && self.reads_one_source())
            .then_some(start)
    }

    /// `(index, lanes)` if one source stays in place and the other's first lanes replace a run.
    pub(crate) fn inserted_run(self) -> Option<(u32, u32)> {
        if self.len() < self.width || self.reads_one_source() {
            return None;
        }
        self.run_inserted_from(1)
            .or_else(|| self.run_inserted_from(0))
    }

    fn run_inserted_from(self, source: u32) -> Option<(u32, u32)> {
        let is_inserted = |&(_, from): &(u32, u32)| self.locate(from).0 == source;
        let mut kept = self.moves().filter(|lane| !is_inserted(lane));
        let (first, _) = self.moves().find(is_inserted)?;
        let (last, _) = self.moves().rfind(is_inserted)?;
        let mut run = self.moves().filter(|&(to, _)| (first..=last).contains(&to));
        // In a run longer than its source, a lane may also be counted from the first source.
        let in_order = run.all(|(to, from)| {
            let (read, place) = self.locate(from);
            read == source && [from, place].contains(&(to - first))
        });
        (in_order && kept.all(|(to, from)| self.place(from) == to))
            .then_some((first, last - first + 1))
    }

    /// How often each lane of the first source is repeated: 3 for `0,0,0,1,1,1`.
    pub(crate) fn replication_factor(self) -> Option<u32> {
        let factor = self.len() / self.width;
        let repeats = factor * self.width == self.len();
        let is_copy = |(run, from): (&[i32], i32)| run.iter().all(|&it| it < 0 || it == from);
        let runs = || self.lanes.chunks(factor.max(1) as usize).zip(0..);
        (repeats && runs().all(is_copy)).then_some(factor)
    }
}
