//! The apple game's rules beside a plain scan, and the solvers' time for a fixed amount of work.

use std::hint::black_box;

use apple_game::{Annealer, Beam, Board, Budget, Greedy, Move};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

fn boards() -> impl Iterator<Item = (String, Board)> {
    let sizes = [(17, 10), (10, 16), (9, 15), (64, 64)].into_iter();
    sizes.map(|(width, height)| {
        let board = Board::random_sized(width, height, 1).unwrap();
        (format!("{width}x{height}"), board)
    })
}

/// The baseline: every rectangle by prefix sums, widening each until it passes the target.
fn plain_moves(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    for (top, left) in Move::new(0, 0, board.height() - 1, board.width() - 1).cells() {
        for bottom in top..board.height() {
            let mut rights = left..board.width();
            let past = rights.find(|&right| {
                let mv = Move::new(top, left, bottom, right);
                match board.tighten(mv) {
                    Err(apple_game::IllegalMove::WrongSum { sum, target }) => sum > target,
                    tight => {
                        moves.extend(tight.ok().filter(|&tight| tight == mv));
                        true
                    }
                }
            });
            if past == Some(left) {
                break;
            }
        }
    }
    moves
}

fn rules(c: &mut Criterion) {
    for (size, full) in boards() {
        let game = Greedy::new().solve(&full, &Budget::default()).moves;
        let half = full.replay(&game[..game.len() / 2]).unwrap();
        for (stage, board) in [("full", &full), ("half played", &half)] {
            assert!(board.moves().eq(plain_moves(board)));
            let mut group = c.benchmark_group(format!("apple moves/{size} {stage}"));
            group.bench_function("vector", |b| b.iter(|| black_box(board).moves()));
            group.bench_function("plain", |b| b.iter(|| plain_moves(black_box(board))));
        }
        c.bench_function(&format!("apple replay/{size}"), |b| {
            b.iter(|| full.score(&game))
        });
        c.bench_function(&format!("apple bound/{size}"), |b| b.iter(|| full.bound()));
    }
}

fn solvers(c: &mut Criterion) {
    const NODES: u64 = 100_000;
    let mut group = c.benchmark_group("apple anneal");
    group
        .throughput(Throughput::Elements(NODES))
        .sample_size(10);
    for (size, board) in boards() {
        let budget = Budget::nodes(NODES);
        assert!(Annealer::new().solve(&board, &budget).nodes >= NODES);
        group.bench_function(size, |b| b.iter(|| Annealer::new().solve(&board, &budget)));
    }
    group.finish();

    let (board, budget) = (Board::random(1), Budget::unlimited());
    c.bench_function("apple greedy", |b| {
        b.iter(|| Greedy::new().solve(&board, &budget))
    });
    let beam = Beam::new().with_width(100);
    c.bench_function("apple beam of 100", |b| {
        b.iter(|| beam.solve(&board, &budget))
    });
}

criterion_group!(benches, rules, solvers);
criterion_main!(benches);
