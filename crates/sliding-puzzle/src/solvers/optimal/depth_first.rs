//! One pass of IDA*, a node at a time. It needs no tables, takes any size, and can resume after
//! a solution.

use alloc::vec;
use alloc::vec::Vec;

use puzzle_core::Meter;

use super::heuristic::Heuristic;
use super::pass::Pass;
use crate::rules::direction::Move;
use crate::search::automaton::{Automaton, REJECTED, START};
use crate::search::best::Heartbeat;
use crate::search::effort::CHECKPOINT_NODES;

#[derive(Debug)]
pub(super) struct DepthFirst {
    heuristic: Heuristic,
    bound: usize,
    path: Vec<Move>,
    /// For the root and each move of the path: the automaton's state, and the next move to try.
    frames: Vec<(u16, u8)>,
}

impl DepthFirst {
    pub(super) fn new(heuristic: Heuristic, bound: usize) -> Self {
        Self {
            heuristic,
            bound,
            path: Vec::new(),
            frames: vec![(START, 0)],
        }
    }

    /// Goes on to the next solution of `bound` moves, given that none is shorter.
    pub(super) async fn next(
        &mut self,
        automaton: &Automaton,
        meter: &Meter,
        heartbeat: Heartbeat<'_>,
    ) -> Pass {
        loop {
            if let Some(pass) = self.advance(automaton, meter) {
                return pass;
            }
            heartbeat();
            if meter.checkpoint(0).await.is_some() {
                return Pass::Stopped;
            }
        }
    }

    /// Goes on for some microseconds. Returns how the pass ended, if it did.
    fn advance(&mut self, automaton: &Automaton, meter: &Meter) -> Option<Pass> {
        let (cost, mut spent) = (self.heuristic.cost(), 0);
        let pass = loop {
            let Some((state, tried)) = self.frames.last_mut() else {
                break Some(Pass::Exhausted);
            };
            if self.heuristic.is_solved() {
                let solution = self.path.clone();
                self.retreat();
                break Some(Pass::Found(solution));
            }
            let Some(&mv) = Move::ALL.get(usize::from(*tried)) else {
                self.retreat();
                continue;
            };
            if spent >= CHECKPOINT_NODES {
                break None;
            }
            *tried += 1;
            let next = automaton.next[usize::from(*state)][mv as usize];
            if next == REJECTED || !self.heuristic.play(mv) {
                continue;
            }
            spent += cost;
            if self.path.len() + self.heuristic.estimate() < self.bound {
                self.path.push(mv);
                self.frames.push((next, 0));
            } else {
                self.heuristic.play(mv.opposite());
            }
        };
        meter.charge(spent);
        pass
    }

    fn retreat(&mut self) {
        self.frames.pop();
        if let Some(mv) = self.path.pop() {
            self.heuristic.play(mv.opposite());
        }
    }
}
