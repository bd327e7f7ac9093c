//! Stands in for `fork_server` on the systems that have none.

use super::Start;
use crate::Job;

#[derive(Default)]
#[non_exhaustive]
pub struct ForkServers;

impl ForkServers {
    pub fn end(&self) {}

    pub fn fork_count(&self) -> usize {
        0
    }

    pub(crate) fn fork(&self, _: &Start, _: &Job) -> Option<u32> {
        None
    }
}
