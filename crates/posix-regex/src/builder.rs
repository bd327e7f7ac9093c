//! Joins text and fragments into the sequence of items that the engines read.

use std::borrow::Cow;

use crate::Regex;
use crate::syntax::{Anchor, Fragment, Node, Run};

/// Builds a [`Regex`] from left to right.
#[derive(Debug)]
pub struct Builder<'a> {
    sequence: Sequence<'a>,
    /// Bit `n` is set while group `n`, of the nine that can be referred to, is open.
    open_groups: u16,
}

/// The top level of a regex, with its groups opened out.
#[derive(Debug, Default)]
pub(crate) struct Sequence<'a> {
    pub(crate) items: Vec<Item<'a>>,
    pub(crate) group_count: usize,
    pub(crate) ignore_case: bool,
    /// Bit `n` is set if group `n` is referred to.
    pub(crate) backreferences: u16,
    /// No item is `Nested`.
    pub(crate) is_flat: bool,
    pub(crate) matches_newline: bool,
    pub(crate) is_unmatchable: bool,
    /// Whether the caller can ask for any group.
    pub(crate) has_captures: bool,
    /// The items that are the longest text and the next longest.
    pub(crate) longest_texts: [Option<usize>; 2],
}

#[derive(Debug)]
pub(crate) enum Item<'a> {
    Text(Cow<'a, [u8]>),
    Run(&'a Run),
    Anchor(Anchor),
    /// Writes the position to a slot.
    Save(usize),
    Backreference(usize),
    /// An alternation or a repeated group, and how many groups come before its fragment.
    Nested(&'a Node, usize),
}

impl Sequence<'_> {
    pub(crate) fn has_backreferences(&self) -> bool {
        self.backreferences != 0
    }
}

/// Whether `slot` belongs to one of the groups in the mask `backreferences`.
pub(crate) fn is_referred_to(backreferences: u16, slot: usize) -> bool {
    backreferences & group_bit(slot / 2 + 1) != 0
}

fn group_bit(group: usize) -> u16 {
    if group <= 9 { 1 << group } else { 0 }
}

impl<'a> Builder<'a> {
    /// Starts an empty regex. Its fragments must be parsed with the same `ignore_case`.
    pub fn new(ignore_case: bool) -> Self {
        let sequence = Sequence {
            items: Vec::with_capacity(16),
            ignore_case,
            is_flat: true,
            ..Sequence::default()
        };
        Self {
            sequence,
            open_groups: 0,
        }
    }

    /// Adds text that matches itself.
    pub fn literal(&mut self, text: impl Into<Cow<'a, [u8]>>) {
        let text = text.into();
        self.sequence.matches_newline |= text.contains(&b'\n');
        if !text.is_empty() {
            self.sequence.items.push(Item::Text(text));
        }
    }

    /// Adds a fragment. Its groups are numbered after those so far, but its back-references
    /// keep their numbers, as if the texts were joined.
    pub fn fragment(&mut self, fragment: &'a Fragment) {
        self.refer_to(fragment.backreferences);
        self.flatten(&fragment.root);
        self.sequence.group_count += fragment.group_count;
        self.sequence.matches_newline |= fragment.matches_newline;
    }

    /// Adds a fragment inside a group whose text is not wanted.
    pub fn parenthesized(&mut self, fragment: &'a Fragment) {
        let has_captures = self.sequence.has_captures;
        let group = self.open_group();
        self.fragment(fragment);
        self.close_group(group);
        self.sequence.has_captures = has_captures;
    }

    /// Opens a group and returns its number, counted from 1.
    pub fn open_group(&mut self) -> usize {
        self.sequence
            .items
            .push(Item::Save(2 * self.sequence.group_count));
        self.sequence.group_count += 1;
        self.sequence.has_captures = true;
        self.open_groups |= group_bit(self.sequence.group_count);
        self.sequence.group_count
    }

    /// Closes a group that [`Self::open_group`] returned.
    pub fn close_group(&mut self, group: usize) {
        self.sequence.items.push(Item::Save(2 * group - 1));
        self.open_groups &= !group_bit(group);
    }

    /// Matches what an earlier group did. With anything but a closed group from 1 to 9, the
    /// regex matches nothing.
    pub fn backreference(&mut self, group: usize) {
        self.sequence.is_unmatchable |= !(1..=self.sequence.group_count.min(9)).contains(&group);
        self.refer_to(group_bit(group));
        self.sequence.items.push(Item::Backreference(group));
    }

    /// Finishes the regex. An empty one is not valid, so it matches nothing.
    pub fn build(mut self) -> Regex<'a> {
        self.sequence.is_unmatchable |= self.sequence.items.is_empty();
        let longest_besides = |other: Option<usize>| {
            let items = self.sequence.items.iter().enumerate();
            let texts = items.filter_map(|(index, item)| match item {
                Item::Text(text) if Some(index) != other => Some((text.len(), index)),
                _ => None,
            });
            texts.max().map(|(_, index)| index)
        };
        let longest = longest_besides(None);
        self.sequence.longest_texts = [longest, longest_besides(longest)];
        Regex::new(self.sequence)
    }

    fn refer_to(&mut self, groups: u16) {
        self.sequence.backreferences |= groups;
        self.sequence.is_unmatchable |= groups & self.open_groups != 0;
    }

    fn flatten(&mut self, node: &'a Node) {
        let groups_before = self.sequence.group_count;
        let item = match node {
            Node::Text(text) => Item::Text(text.into()),
            Node::Run(run) => Item::Run(run),
            Node::Anchor(anchor) => Item::Anchor(*anchor),
            Node::Backreference(group) => Item::Backreference(*group),
            Node::Sequence(nodes) => return nodes.iter().for_each(|node| self.flatten(node)),
            Node::Group(number, inner) => {
                let slot = 2 * (groups_before + number - 1);
                self.sequence.items.push(Item::Save(slot));
                self.flatten(inner);
                Item::Save(slot + 1)
            }
            Node::Repeat { .. } | Node::Alternation(_) => {
                self.sequence.is_flat = false;
                Item::Nested(node, groups_before)
            }
        };
        self.sequence.items.push(item);
    }
}

impl Fragment {
    /// How many groups the fragment adds to a regex.
    pub fn group_count(&self) -> usize {
        self.group_count
    }
}
