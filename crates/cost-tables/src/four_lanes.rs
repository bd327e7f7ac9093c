//! The cost of every shuffle of four lanes from two sources of four.

use std::sync::LazyLock;

/// A lane of a mask is poison or one of eight source lanes.
const CHOICES: usize = 9;

/// One digit for each mask, in the order of [`FourLaneShuffles::masks`].
#[derive(Debug)]
pub struct FourLaneShuffles(Vec<u8>);

impl FourLaneShuffles {
    pub fn aarch64() -> &'static Self {
        static TABLE: LazyLock<FourLaneShuffles> = LazyLock::new(|| {
            let text = include_str!("../data/llvm-22/aarch64/four-lane-shuffles.txt");
            let lines = text.lines().filter(|line| !line.starts_with('#'));
            let costs = lines
                .flat_map(|line| line.split(' ').skip(1))
                .flat_map(str::bytes);
            FourLaneShuffles(costs.map(|digit| digit - b'0').collect())
        });
        &TABLE
    }

    /// Every mask, the last lane changing fastest. A poison lane is -1.
    pub fn masks() -> impl Iterator<Item = [i32; 4]> {
        let lane = |index: usize, place: u32| (index / CHOICES.pow(place) % CHOICES) as i32 - 1;
        (0..CHOICES.pow(4)).map(move |index| [3, 2, 1, 0].map(|place| lane(index, place)))
    }

    /// `None` unless the mask has four lanes, none of which reads beyond the two sources.
    pub fn cost(&self, mask: &[i32]) -> Option<u32> {
        let mask: &[i32; 4] = mask.try_into().ok()?;
        let index = mask.iter().try_fold(0, |index, &lane| {
            let choice = usize::try_from(lane).map_or(0, |lane| lane + 1);
            (choice < CHOICES).then_some(index * CHOICES + choice)
        })?;
        self.0.get(index).map(|&cost| cost.into())
    }
}
