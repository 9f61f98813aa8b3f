use apple_game::{Annealer, Board, Budget, Decision, Exact, Rule, Stop};
use proptest::prelude::*;

use crate::exhaustive::{best_score, boards, config};

fn proven(board: &Board) -> usize {
    let solution = Exact::new().solve(board, &Budget::default());
    assert_eq!(solution.stop, Stop::Optimal, "{board}");
    assert_eq!(board.score(&solution.moves), Ok(solution.value));
    solution.value
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn exact_equals_exhaustive_search(board in boards()) {
        let Some(best) = best_score(&board) else { return Ok(()) };
        prop_assert_eq!(proven(&board), best);

        let decide = |cells| Exact::new().can_clear(&board, cells, &Budget::default());
        for cells in [0, best / 2, best] {
            let Decision::Yes(moves) = decide(cells) else { panic!("{cells} can be cleared") };
            prop_assert!(board.score(moves).unwrap() >= cells);
        }
        prop_assert_eq!(decide(best + 1), Decision::No);
        prop_assert_eq!(decide(usize::MAX), Decision::No);
    }

    #[test]
    fn a_line_equals_exhaustive_search(
        cells in prop::collection::vec(0..=6u8, 1..24),
        target in 1..=16u32,
        rule in prop_oneof![Just(Rule::Holes), Just(Rule::Solid)],
    ) {
        let line = |width, height| {
            Board::new(width, height, &cells).unwrap().with_rule(rule).with_target(target).unwrap()
        };
        let Some(best) = best_score(&line(cells.len(), 1)) else { return Ok(()) };
        prop_assert_eq!(proven(&line(cells.len(), 1)), best);
        prop_assert_eq!(proven(&line(1, cells.len())), best);
    }
}

#[test]
fn the_longest_lines_are_proven() {
    let nested = [[1; 2048], [9; 2048]].concat();
    assert_eq!(proven(&Board::new(4096, 1, nested).unwrap()), 4096);
    // 9 + 1 lets the 8 before it take the other two ones, but the first 9 has no 8 before it.
    let mixed: Vec<u8> = [9, 1, 1, 1, 7, 8, 8, 8].repeat(512);
    assert_eq!(proven(&Board::new(1, 4096, mixed).unwrap()), 5 * 511 + 4);

    let row = Board::random_sized(4096, 1, 1).unwrap();
    let backwards: Vec<u8> = row.cells().iter().rev().copied().collect();
    assert_eq!(
        proven(&row),
        proven(&Board::new(1, 4096, backwards).unwrap())
    );
}

fn transposed(board: &Board) -> Board {
    let column = |column| (0..board.height()).map(move |row| board.get(row, column).unwrap());
    let rows = (0..board.width()).map(|index| column(index).collect::<Vec<_>>());
    let turned = Board::from_rows(rows).unwrap().with_rule(board.rule());
    turned.with_target(board.target()).unwrap()
}

#[test]
fn large_boards_are_proven_under_the_solid_rule() {
    for (width, height, target) in [(17, 10, 10), (17, 10, 20), (17, 10, 30), (64, 64, 10)] {
        let board = Board::random_sized(width, height, 5).unwrap();
        let board = board.with_rule(Rule::Solid).with_target(target).unwrap();
        let best = proven(&board);
        assert_eq!(proven(&transposed(&board)), best);
        assert!(Annealer::new().solve(&board, &Budget::nodes(20_000)).value <= best);
    }
}

/// Each optimum was confirmed by building the set of all positions as a decision diagram.
#[test]
fn ten_by_ten_boards_are_proven() {
    for (text, best) in [
        (
            "2935924183/2232699432/2848496163/8165921783/6797769589/1432873684/8776423271/2429374489/5666813255/6492341764",
            79,
        ),
        (
            "1789685685/9229648385/9496765381/5663747927/7724316651/9824918625/3358933232/7648598567/4415411991/9797557322",
            64,
        ),
        (
            "9783457939/4655683734/7177318649/7486859896/2563654854/6115644736/1729782727/2493989669/5596943393/3819365274",
            58,
        ),
    ] {
        assert_eq!(proven(&text.parse().unwrap()), best);
    }
}

#[test]
fn a_warm_start_is_kept_and_illegal_moves_are_skipped() {
    let board = Board::random(3);
    let earlier = Annealer::new().solve(&board, &Budget::nodes(50_000));
    let twice = earlier.moves.repeat(2);
    let solution = Exact::new().improve(&board, &twice, &Budget::nodes(0));
    assert!(solution.value >= earlier.value);
    assert_eq!(board.score(&solution.moves), Ok(solution.value));
}
