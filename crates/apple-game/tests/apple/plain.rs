//! Slow and evident versions of the rules, and random boards to try them on.

use apple_game::{Board, Move, Rule};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(10),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Boards under both rules and any target, from full to nearly empty.
pub(crate) fn boards(max_width: usize, max_height: usize) -> impl Strategy<Value = Board> {
    let rule = prop_oneof![3 => Just(Rule::Holes), 1 => Just(Rule::Solid)];
    let target = prop_oneof![Just(10), 1..=Board::MAX_TARGET];
    let holes = prop_oneof![Just(0.0), 0.0..0.9];
    let top_digit = prop_oneof![Just(9), 1..=9u8];
    (
        1..=max_width,
        1..=max_height,
        holes,
        top_digit,
        rule,
        target,
    )
        .prop_flat_map(|(width, height, holes, top_digit, rule, target)| {
            let cell = (prop::bool::weighted(holes), 1..=top_digit);
            let cell = cell.prop_map(|(hole, digit)| if hole { 0 } else { digit });
            prop::collection::vec(cell, width * height).prop_map(move |cells| {
                let board = Board::new(width, height, cells).unwrap();
                board.with_rule(rule).with_target(target).unwrap()
            })
        })
}

pub(crate) fn rectangles(width: usize, height: usize) -> impl Iterator<Item = Move> {
    let cells = |area: Move| area.cells();
    cells(Move::new(0, 0, height - 1, width - 1)).flat_map(move |(top, left)| {
        cells(Move::new(top, left, height - 1, width - 1))
            .map(move |(bottom, right)| Move::new(top, left, bottom, right))
    })
}

/// The cells that `mv` clears, if it is legal.
pub(crate) fn cleared(board: &Board, mv: Move) -> Option<Vec<(usize, usize)>> {
    let digits: Option<Vec<u8>> = mv.cells().map(|(r, c)| board.get(r, c)).collect();
    let digits = digits?;
    let legal = digits.iter().map(|&digit| u32::from(digit)).sum::<u32>() == board.target()
        && (board.rule() == Rule::Holes || !digits.contains(&0));
    let live = mv.cells().filter(|&(r, c)| board.get(r, c) != Some(0));
    legal.then(|| live.collect())
}

pub(crate) fn enclosing(cells: &[(usize, usize)]) -> Move {
    let (rows, columns): (Vec<_>, Vec<_>) = cells.iter().copied().unzip();
    let least = |all: &[usize]| *all.iter().min().unwrap();
    let most = |all: &[usize]| *all.iter().max().unwrap();
    Move::new(least(&rows), least(&columns), most(&rows), most(&columns))
}

pub(crate) fn moves(board: &Board) -> Vec<Move> {
    rectangles(board.width(), board.height())
        .filter(|&mv| cleared(board, mv).is_some_and(|cells| enclosing(&cells) == mv))
        .collect()
}
