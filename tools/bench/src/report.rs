//! Prints the figures, a line at a time, as they are measured.

use std::fmt::Display;
use std::time::Duration;

use crate::measure::Measurement;

pub(crate) fn heading(title: impl Display) {
    println!("\n{title}");
}

pub(crate) fn measurement(name: &str, measured: Measurement) {
    let megabytes = measured.peak_bytes as f64 / 1e6;
    println!("{} {megabytes:>8.1} MB", timed(name, measured.time));
}

pub(crate) fn time(name: &str, time: Duration) {
    println!("{}", timed(name, time));
}

fn timed(name: &str, time: Duration) -> String {
    format!("  {name:<44} {:>10.1} ms", time.as_secs_f64() * 1e3)
}

pub(crate) fn ratio(name: &str, ratio: f64) {
    println!("  {name:<44} {ratio:>10.2} x");
}

pub(crate) fn comparison(peer_name: &str, peer: Measurement, costlit: Measurement) {
    measurement(peer_name, peer);
    measurement("costlit", costlit);
    ratio("speed-up", peer.time.div_duration_f64(costlit.time));
}
