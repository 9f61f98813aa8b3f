//! The length of sliding solutions against the time allowed, from 4x4 to 256x256.
//!
//! Prints a table: what is measured is the answer, so criterion has no part in it.

use std::time::{Duration, Instant};

use sliding_puzzle::{Anytime, Board, Budget, Constructive, Move, Solution};

/// Width, height, and how many boards.
const SIZES: [(usize, usize, u64); 10] = [
    (4, 4, 4),
    (5, 5, 4),
    (7, 7, 4),
    (10, 10, 4),
    (20, 20, 3),
    (50, 50, 2),
    (100, 100, 2),
    (256, 256, 1),
    (100, 2, 2),
    (100, 8, 2),
];

const LIMITS: [Duration; 3] = [
    Duration::from_millis(10),
    Duration::from_millis(100),
    Duration::from_secs(1),
];

/// The total length as a multiple of the Manhattan distance, and the longest time for one board.
fn measure(boards: &[Board], solve: impl Fn(&Board) -> Solution<Move>) -> String {
    let (mut length, mut longest) = (0, Duration::ZERO);
    for board in boards {
        let start = Instant::now();
        let solution = solve(board);
        longest = longest.max(start.elapsed());
        assert!(board.replay(&solution.moves).unwrap().is_solved());
        length += solution.value;
    }
    let manhattan: usize = boards.iter().map(Board::manhattan).sum();
    format!("{:.2} in {longest:.1?}", length as f64 / manhattan as f64)
}

fn main() {
    // `cargo test` runs benchmarks too, without this flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    println!("| Board | Manhattan | Constructive | 10 ms | 100 ms | 1 s |");
    println!("|---|---|---|---|---|---|");
    for (width, height, count) in SIZES {
        let boards: Vec<_> = (0..count)
            .map(|seed| Board::random_sized(width, height, seed).unwrap())
            .collect();
        let manhattan = boards.iter().map(Board::manhattan).sum::<usize>() / boards.len();
        let constructive = measure(&boards, |board| {
            Constructive::new()
                .solve(board, &Budget::default())
                .unwrap()
        });
        let anytime = LIMITS.map(|limit| {
            measure(&boards, |board| {
                Anytime::new().solve(board, &Budget::time(limit)).unwrap()
            })
        });
        let anytime = anytime.join(" | ");
        println!("| {width}x{height} | {manhattan} | {constructive} | {anytime} |");
    }
}
