//! Measures the apple solvers' mean scores on seeded boards, for `docs/performance.md`.

mod plot;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use apple_game::{Annealer, Auto, Beam, Board, Budget, Evaluation, Exact, Greedy, Solver};

use self::plot::{Curve, Plot};

#[derive(Clone, Copy, Debug)]
struct Point {
    milliseconds: f64,
    score: f64,
}

fn main() -> std::io::Result<ExitCode> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["curves", picture] => std::fs::write(picture, curves().to_string())?,
        ["shapes"] => shapes(),
        ["threads"] => threads(),
        _ => {
            eprintln!("usage: apple-score curves PICTURE.svg | shapes | threads");
            return Ok(ExitCode::from(2));
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn boards(width: usize, height: usize, count: u64) -> Vec<Board> {
    let board = |seed| Board::random_sized(width, height, seed).expect("the size is in range");
    (0..count).map(board).collect()
}

fn millis(milliseconds: u64) -> Budget {
    Budget::time(Duration::from_millis(milliseconds))
}

fn mean_bound(boards: &[Board]) -> f64 {
    boards.iter().map(Board::bound).sum::<usize>() as f64 / boards.len() as f64
}

/// Prints and returns the mean time and the mean replayed score.
fn measure(name: &str, boards: &[Board], solver: &impl Solver<Board>, budget: &Budget) -> Point {
    let (mut took, mut total) = (Duration::ZERO, 0);
    for board in boards {
        let started = Instant::now();
        let solution = solver.solve(board, budget).expect("every board has a plan");
        took += started.elapsed();
        total += board.score(&solution.moves).expect("a plan is legal");
    }
    let count = boards.len() as f64;
    let (milliseconds, score) = (took.as_secs_f64() * 1e3 / count, total as f64 / count);
    println!("{name:32}{milliseconds:10.2} ms{score:10.2}");
    Point {
        milliseconds,
        score,
    }
}

fn curves() -> Plot {
    let boards = &boards(17, 10, 50);
    let unlimited = &Budget::unlimited();
    let anneal = |time| measure("annealer", boards, &Annealer::new(), &millis(time));
    let exact = |time| measure("exact", boards, &Exact::new(), &millis(time));
    let beam = |width| {
        let beam = Beam::new().with_width(width);
        measure(&format!("beam of {width}"), boards, &beam, unlimited)
    };
    let greedy = |evaluation| {
        let name = format!("greedy by {evaluation:?}");
        measure(
            &name,
            boards,
            &Greedy::new().with_evaluation(evaluation),
            unlimited,
        )
    };
    greedy(Evaluation::CellsCleared);
    let evaluations = [
        Evaluation::SmallGroups,
        Evaluation::HardCells,
        Evaluation::OpenMoves,
    ];
    let [small_groups, ..] = evaluations.map(greedy);
    let curves = vec![
        Curve::new(
            "annealer",
            "#1d4ed8",
            &[1, 3, 10, 30, 100, 1000].map(anneal),
        ),
        Curve::new("exact", "#288c28", &[1, 10, 100].map(exact)),
        Curve::new("beam", "#be7800", &[10, 100, 1000, 5000].map(beam)),
        Curve::new("greedy", "#cd1e32", &[small_groups]),
    ];
    let bound = mean_bound(boards);
    println!("mean bound {bound:.2}");
    Plot { curves, bound }
}

fn shapes() {
    for (width, height, count) in [
        (10, 16, 10),
        (9, 15, 10),
        (20, 20, 4),
        (200, 8, 3),
        (41, 41, 3),
        (64, 64, 3),
    ] {
        let boards = &boards(width, height, count);
        println!(
            "{count} boards of {width}x{height}, mean bound {:.1}",
            mean_bound(boards)
        );
        measure("greedy", boards, &Greedy::new(), &Budget::default());
        for time in [100, 1000] {
            measure("auto", boards, &Auto::new(), &millis(time));
        }
    }
}

fn threads() {
    for (width, height, count, time) in [(17, 10, 400, 40), (64, 64, 8, 500)] {
        let boards = &boards(width, height, count);
        for threads in [1, 2] {
            let name = format!("{width}x{height}, {threads} thread(s)");
            let budget = millis(time / threads).with_threads(threads as usize);
            measure(&name, boards, &Annealer::new(), &budget);
        }
    }
    // Equal work shows what sharing a search costs, whatever a second core is worth.
    let boards = &boards(17, 10, 400);
    for threads in [1, 2] {
        let name = format!("equal nodes, {threads} thread(s)");
        let budget = Budget::nodes(120_000).with_threads(threads);
        measure(&name, boards, &Annealer::new(), &budget);
    }
}
