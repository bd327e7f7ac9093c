//! Seeded choices.

use std::ops::RangeInclusive;

pub(crate) struct Dice(fastrand::Rng);

impl Dice {
    /// Each name and number has its own stream, so that one family's cases outlive changes to another.
    pub(crate) fn new(seed: u64, name: &str, number: u64) -> Self {
        let parts = name.bytes().map(u64::from).chain([number]);
        let mix = |state: u64, part| fastrand::Rng::with_seed(state ^ part).u64(..);
        Self(fastrand::Rng::with_seed(parts.fold(mix(0, seed), mix)))
    }

    pub(crate) fn percent(&mut self, chance: u32) -> bool {
        self.below(100) < chance
    }

    pub(crate) fn below(&mut self, limit: u32) -> u32 {
        self.0.u32(..limit.max(1))
    }

    pub(crate) fn within(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.0.i64(range)
    }

    pub(crate) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as u32) as usize]
    }

    pub(crate) fn weighted<T: Copy>(&mut self, options: &[(u32, T)]) -> T {
        self.by_weight(options, |option| option.0).1
    }

    pub(crate) fn by_weight<'a, T>(
        &mut self,
        options: &'a [T],
        weight: impl Fn(&T) -> u32,
    ) -> &'a T {
        let mut roll = self.below(options.iter().map(&weight).sum());
        for option in options {
            match roll.checked_sub(weight(option)) {
                Some(rest) => roll = rest,
                None => return option,
            }
        }
        &options[0]
    }

    /// One of the alternatives in `a|b|c`.
    pub(crate) fn alternative<'a>(&mut self, text: &'a str) -> &'a str {
        if !text.contains('|') {
            return text;
        }
        self.pick(&text.split('|').collect::<Vec<_>>())
    }

    /// Replaces each `$(a|b|c)` with one of its alternatives.
    pub(crate) fn spell(&mut self, template: &str) -> String {
        let mut parts = template.split("$(");
        let mut text = parts.next().unwrap_or_default().to_owned();
        for (choices, rest) in parts.filter_map(|part| part.split_once(')')) {
            text += self.alternative(choices);
            text += rest;
        }
        text
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        self.0.shuffle(items);
    }
}
