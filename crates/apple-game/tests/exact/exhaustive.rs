//! The plain twin of the exact solvers, and boards small enough for it. The crate's own unit tests
//! share this file.

extern crate std;

use std::collections::HashSet;
use std::vec;
use std::vec::Vec;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{Board, Rule};

pub(crate) fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// The best score, by visiting every position, unless there are too many.
pub(crate) fn best_score(board: &Board) -> Option<usize> {
    let mut seen = HashSet::<Vec<u8>>::new();
    let (mut open, mut fewest) = (vec![board.clone()], board.live_cells());
    while let Some(position) = open.pop() {
        fewest = fewest.min(position.live_cells());
        for mv in position.moves() {
            let next = position.replay([mv]).unwrap();
            if seen.insert(next.cells().to_vec()) {
                open.push(next);
            }
        }
        if seen.len() > 3000 {
            return None;
        }
    }
    Some(board.live_cells() - fewest)
}

/// Squares, strips and lines under both rules and any target, from full to half played.
pub(crate) fn boards() -> impl Strategy<Value = Board> {
    let size = prop_oneof![4 => (2..=6usize, 2..=6usize), 1 => (1..=14usize, 1..=3usize), 1 => (1..=2usize, 1..=20usize)];
    let rule = prop_oneof![3 => Just(Rule::Holes), 1 => Just(Rule::Solid)];
    let target = prop_oneof![2 => Just(10), 1 => 1..=Board::MAX_TARGET];
    let holes = prop_oneof![Just(0.0), 0.0..0.6];
    let top_digit = prop_oneof![2 => Just(9), 1 => 2..=9u8];
    (size, holes, top_digit, rule, target).prop_flat_map(
        |((width, height), holes, top_digit, rule, target)| {
            let cell = (prop::bool::weighted(holes), 1..=top_digit);
            let cell = cell.prop_map(|(hole, digit)| if hole { 0 } else { digit });
            prop::collection::vec(cell, width * height).prop_map(move |cells| {
                let board = Board::new(width, height, cells).unwrap();
                board.with_rule(rule).with_target(target).unwrap()
            })
        },
    )
}
