//! How far a search is through its budget, which is what cooling follows.

use core::time::Duration;

use puzzle_core::Meter;

use crate::search::effort::DEFAULT_NODES;

/// Under both limits, time steers only once its fraction is this far ahead of the nodes'. So time
/// that is far from running out changes no answer.
const TIME_LEAD: f64 = 0.05;

#[derive(Clone)]
pub(super) struct Schedule<'a> {
    meter: &'a Meter,
    first_node: u64,
    all_nodes: Option<u64>,
    all_time: Option<Duration>,
    /// The time left when the clock was last seen to tick, and the nodes spent then.
    last_tick: (Option<Duration>, u64),
}

impl<'a> Schedule<'a> {
    /// From now to the end of `meter`.
    pub(super) fn new(meter: &'a Meter) -> Self {
        let (first_node, all_time) = (meter.nodes_spent(), meter.time_left());
        Self {
            meter,
            first_node,
            all_nodes: meter.nodes_left(),
            all_time,
            last_tick: (all_time, first_node),
        }
    }

    /// The fraction spent, from 0 to 1, and how many nodes the whole will be at this rate.
    pub(super) fn progress(&mut self) -> (f64, f64) {
        let (nodes, time_left) = (self.meter.nodes_spent(), self.meter.time_left());
        if time_left != self.last_tick.0 {
            self.last_tick = (time_left, nodes);
        }
        // Between the ticks of a coarse clock, nodes stand in for it at their usual speed.
        let since_tick = (nodes - self.last_tick.1) as f64 / DEFAULT_NODES as f64;
        let spent = |left: f64, all: f64| if left > 0.0 { 1.0 - left / all } else { 1.0 };
        let of_nodes = self.meter.nodes_left().zip(self.all_nodes);
        let of_nodes = of_nodes.map(|(left, all)| spent(left as f64, all as f64));
        let of_time = time_left.zip(self.all_time);
        let of_time = of_time
            .map(|(left, all)| spent(left.min(all).as_secs_f64() - since_tick, all.as_secs_f64()));
        let fraction = match (of_nodes, of_time) {
            (Some(of_nodes), Some(of_time)) if of_time > of_nodes + TIME_LEAD => of_time,
            _ => of_nodes.or(of_time).unwrap_or(0.0),
        };
        // Until there is a rate to go by, the usual one stands in.
        let usual = self.all_time.unwrap_or_default().as_secs_f64() * DEFAULT_NODES as f64;
        let all_nodes = match nodes - self.first_node {
            so_far @ 1.. if fraction > 0.0 => so_far as f64 / fraction,
            _ => self.all_nodes.map_or(usual, |nodes| nodes as f64),
        };
        (fraction, all_nodes)
    }
}
