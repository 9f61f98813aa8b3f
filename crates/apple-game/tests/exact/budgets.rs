use std::sync::{Arc, Mutex};
use std::time::Duration;

use apple_game::{Annealer, Board, Budget, CancelFlag, Decision, Exact, Rule, Stop};

/// Boards that no search finishes soon, at least one for each method.
fn hard_boards() -> Vec<Board> {
    let random = |width, height| Board::random_sized(width, height, 1).unwrap();
    let capped = |board: Board, top: u8| {
        let cells: Vec<_> = board.cells().iter().map(|digit| digit % top + 1).collect();
        Board::new(board.width(), board.height(), cells).unwrap()
    };
    let ones = capped(random(64, 64), 1).with_target(29).unwrap();
    vec![
        random(64, 64),
        random(17, 10),
        random(2, 2048),
        random(16, 16).with_target(30).unwrap(),
        capped(random(64, 64), 3),
        capped(random(64, 64), 3).with_rule(Rule::Solid),
        capped(random(4096, 1), 3),
        ones.clone().with_rule(Rule::Solid),
        ones,
    ]
}

#[test]
fn node_limits_hold_and_bounds_stay_true() {
    for board in hard_boards() {
        let reached = Annealer::new().solve(&board, &Budget::nodes(20_000)).value;
        for nodes in [0, 1_000, 300_000] {
            let solution = Exact::new().solve(&board, &Budget::nodes(nodes));
            assert!(
                solution.nodes <= nodes + 5_000,
                "{} of {nodes}",
                solution.nodes
            );
            assert!(matches!(solution.stop, Stop::NodeLimit | Stop::Optimal));
            assert_eq!(board.score(&solution.moves), Ok(solution.value));
            assert!((reached.max(solution.value)..=board.bound()).contains(&solution.bound));
        }
    }
}

#[test]
fn a_time_limit_ends_the_search() {
    for board in hard_boards() {
        let solution = Exact::new().solve(&board, &Budget::time(Duration::from_millis(5)));
        assert!(matches!(solution.stop, Stop::TimeLimit | Stop::Optimal));
        assert_eq!(board.score(&solution.moves), Ok(solution.value));
    }
}

#[test]
fn cancelling_ends_an_unlimited_search() {
    for board in hard_boards() {
        let flag = CancelFlag::new();
        let cancel = flag.clone();
        let budget = Budget::unlimited()
            .with_cancel(&flag)
            .with_progress(move |progress| {
                if progress.nodes > 250_000 {
                    cancel.cancel();
                }
            });
        let solution = Exact::new().solve(&board, &budget);
        assert!(matches!(solution.stop, Stop::Cancelled | Stop::Optimal));
        assert!(solution.nodes < 400_000, "{}", solution.nodes);
        assert_eq!(board.score(&solution.moves), Ok(solution.value));
    }
}

#[test]
fn a_question_too_hard_for_its_budget_is_unknown() {
    let board = Board::random(1);
    let decision = Exact::new().can_clear(&board, board.bound() - 2, &Budget::nodes(20_000));
    assert_eq!(decision, Decision::Unknown(Stop::NodeLimit));
}

#[test]
fn every_report_brackets_the_optimum() {
    let board = Board::random_sized(8, 8, 6).unwrap();
    let reports = Arc::new(Mutex::new(Vec::new()));
    let sink = Arc::clone(&reports);
    let budget = Budget::default().with_progress(move |report| sink.lock().unwrap().push(report));
    let solution = Exact::new().solve(&board, &budget);
    assert!(solution.is_optimal());

    let reports = reports.lock().unwrap();
    assert!(
        reports
            .iter()
            .all(|report| (report.value..=report.bound).contains(&solution.value))
    );
    assert!(reports.is_sorted_by(|earlier, later| earlier.bound >= later.bound));
    assert!(
        reports
            .iter()
            .any(|report| report.value < report.bound && report.bound < board.bound())
    );
}

#[test]
fn a_node_limit_gives_the_same_answer_each_time() {
    let board = Board::random_sized(10, 10, 2).unwrap();
    let solve = || {
        Exact::new()
            .with_seed(9)
            .solve(&board, &Budget::nodes(100_000))
    };
    assert_eq!(solve(), solve());
}
