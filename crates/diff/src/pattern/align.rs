//! The cheapest way to edit a pattern so that it matches a line, found by A* search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Pattern;
use super::distances::Distances;
use super::edits::{Edit, Edits, Place};

/// The search gives up after this many places for each item and each byte.
const PLACES_PER_UNIT: usize = 64;
/// A line that needs more than this is so unlike the pattern that it pays to know all distances.
const QUICK_PLACES_PER_UNIT: usize = 1;
/// They are worked out for at most this many items times bytes.
const MOST_DISTANCES: usize = 1 << 18;
/// Fewer take no longer to work out than a search without them.
const FEW_DISTANCES: usize = 1 << 12;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Alignment {
    pub(super) cost: u32,
    pub(super) moves: Vec<Move>,
    /// Stands for the text of the edited pattern.
    pub(super) wording: u64,
    /// Another wording is as cheap.
    pub(super) is_tied: bool,
}

/// An item that is kept or replaced by `bytes` of the line, or without an item an insertion.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub(super) item: Option<usize>,
    pub(super) bytes: Range<usize>,
    pub(super) is_kept: bool,
}

#[derive(Clone, Copy)]
struct Arrival {
    cost: u32,
    from: Option<Place>,
    /// Of two equally cheap ways here, the one of lower rank is taken, whatever guides the search.
    rank: u32,
    is_kept: bool,
    wording: u64,
    is_tied: bool,
}

struct Search<'e, 's, 'a> {
    edits: &'e Edits<'s, 'a>,
    distances: Option<Distances>,
    limit: u32,
    arrivals: FxHashMap<Place, Arrival>,
    queue: BinaryHeap<Reverse<(u32, Place)>>,
}

struct GaveUp;

/// None if it would cost more than `limit`, or take too long to find.
pub(super) fn align(pattern: &Pattern, line: &[u8], limit: u32) -> Option<Alignment> {
    let (edits, items) = (Edits::new(pattern, line), pattern.items().len());
    let search = |distances, places_per_unit: usize| {
        Search::new(&edits, distances, limit).run(places_per_unit * (items + line.len()))
    };
    let guided = || search(Some(Distances::new(&edits)), PLACES_PER_UNIT);
    let found = match items * line.len() {
        ..FEW_DISTANCES => guided(),
        FEW_DISTANCES..=MOST_DISTANCES => {
            search(None, QUICK_PLACES_PER_UNIT).or_else(|GaveUp| guided())
        }
        _ => search(None, PLACES_PER_UNIT),
    };
    found.ok()?
}

impl<'e, 's, 'a> Search<'e, 's, 'a> {
    fn new(edits: &'e Edits<'s, 'a>, distances: Option<Distances>, limit: u32) -> Self {
        let cheapest = distances.as_ref().and_then(|distances| {
            edits
                .starts()
                .map(|(place, cost)| cost + distances.of(place))
                .min()
        });
        Self {
            edits,
            distances,
            limit: cheapest.map_or(limit, |cheapest| cheapest.min(limit)),
            arrivals: FxHashMap::with_capacity_and_hasher(
                8 * edits.still_to_pay.len(),
                Default::default(),
            ),
            queue: BinaryHeap::new(),
        }
    }

    fn run(mut self, most_places: usize) -> Result<Option<Alignment>, GaveUp> {
        let edits = self.edits;
        for (place, cost) in edits.starts() {
            self.arrive(
                place,
                Arrival {
                    cost,
                    from: None,
                    rank: 0,
                    is_kept: true,
                    wording: 0,
                    is_tied: false,
                },
            );
        }
        for _ in 0..most_places {
            let Some(Reverse((estimate, place))) = self.queue.pop() else {
                return Ok(None);
            };
            let arrival = self.arrivals[&place];
            if place == edits.goal() {
                return Ok(Some(self.alignment(arrival)));
            } else if estimate == arrival.cost + self.least_from(place) {
                edits.each_from(place, |edit| self.follow(place, arrival, edit));
            }
        }
        Err(GaveUp)
    }

    fn least_from(&self, place: Place) -> u32 {
        match &self.distances {
            Some(distances) => distances.of(place),
            None => self.edits.still_to_pay[place.item as usize],
        }
    }

    fn follow(&mut self, place: Place, so_far: Arrival, edit: Edit) {
        let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        // Blanks at either end of a pattern mean nothing.
        let solid = edit.written.iter().filter(|&&byte| byte != b' ');
        let arrival = Arrival {
            cost: so_far.cost + edit.cost,
            from: Some(place),
            rank: so_far.cost + self.edits.still_to_pay[place.item as usize],
            is_kept: edit.is_kept,
            wording: solid.fold(so_far.wording, mix),
            is_tied: so_far.is_tied,
        };
        self.arrive(edit.to, arrival);
    }

    fn arrive(&mut self, place: Place, arrival: Arrival) {
        let estimate = arrival.cost + self.least_from(place);
        if estimate > self.limit {
            return;
        }
        match self.arrivals.entry(place) {
            Entry::Vacant(entry) => _ = entry.insert(arrival),
            Entry::Occupied(mut entry) if arrival.cost < entry.get().cost => {
                _ = entry.insert(arrival)
            }
            Entry::Occupied(entry) if arrival.cost > entry.get().cost => return,
            Entry::Occupied(entry) => {
                let known = entry.into_mut();
                let is_tied = known.is_tied || arrival.is_tied || arrival.wording != known.wording;
                *known = Arrival {
                    is_tied,
                    ..std::cmp::min_by_key(*known, arrival, |it| it.rank)
                };
                return;
            }
        }
        self.queue.push(Reverse((estimate, place)));
    }

    fn alignment(&self, last: Arrival) -> Alignment {
        let mut moves = Vec::new();
        let mut to = last.from;
        while let Some(place) = to {
            let Arrival { from, is_kept, .. } = self.arrivals[&place];
            moves.extend(from.map(|from| Move {
                item: (from.item < place.item).then_some(from.item as usize),
                bytes: from.at as usize..place.at as usize,
                is_kept,
            }));
            to = from;
        }
        moves.reverse();
        Alignment {
            cost: last.cost,
            moves,
            wording: last.wording,
            is_tied: last.is_tied,
        }
    }
}

#[cfg(test)]
mod tests {
    use costlit_check_engine::{CheckFile, Options};

    use super::*;
    use crate::plan::Plan;

    #[test]
    fn distances_change_no_alignment() {
        let words = [
            "add", "i32", "%a", "%a1", "1", "24", " ", " ", ", ", "=", "<", ".",
        ];
        let blocks = ["{{.*}}", "[[X:%.*]]", "{{[0-9]+}}"];
        let mut random = fastrand::Rng::with_seed(1);
        let mut text = |parts: &[&str]| -> String {
            (0..random.usize(1..10))
                .map(|_| parts[random.usize(..parts.len())])
                .collect()
        };
        let mut found = 0;
        for round in 0..1000 {
            let mut options = Options::default();
            (options.match_full_lines, options.ignore_case) = (round % 3 == 0, round % 5 == 0);
            let checks = format!("CHECK: add{}\n", text(&[&words[..], &blocks].concat()));
            let line = text(&words) + "add" + text(&words).as_str();
            let plan = Plan::new(&CheckFile::new(checks.as_bytes(), [&options]), &options).unwrap();
            let pattern = Pattern::new(&plan, &plan.checks[0], &Vec::new());
            let edits = Edits::new(&pattern, line.as_bytes());
            let [plain, guided] = [None, Some(Distances::new(&edits))].map(|distances| {
                Search::new(&edits, distances, 60)
                    .run(usize::MAX)
                    .ok()
                    .flatten()
            });
            assert_eq!(plain, guided, "{checks}{line}");
            found += usize::from(plain.is_some());
        }
        assert!(found > 400, "{found}");
    }
}
