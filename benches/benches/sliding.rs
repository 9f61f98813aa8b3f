//! Optimal sliding search beside `pathfinding`'s IDA*, and the cost of pattern tables.

use std::hint::black_box;
use std::sync::LazyLock;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use pathfinding::directed::idastar::idastar;
use sliding_puzzle::{Board, Budget, Optimal, TableSize, Tables, TablesBuilder};

fn builder(side: usize, size: TableSize) -> TablesBuilder {
    Tables::builder(&Board::solved(side, side).unwrap())
        .unwrap()
        .with_size(size)
}

fn solver(side: usize, size: TableSize) -> Optimal {
    Optimal::new().with_tables(builder(side, size).build().unwrap())
}

// Built only if a case that needs them is run.
static SMALL: LazyLock<Optimal> = LazyLock::new(|| solver(4, TableSize::Small));
static LARGE: LazyLock<Optimal> = LazyLock::new(|| solver(4, TableSize::Large));

fn total_length(solver: &Optimal, boards: &[Board], threads: usize) -> usize {
    let budget = Budget::unlimited().with_threads(threads);
    boards
        .iter()
        .map(|board| solver.solve(board, &budget).unwrap().value)
        .sum()
}

/// The peer gets a fair state: a plain array, with its Manhattan distance kept up move by move.
fn peer_length(board: &Board) -> usize {
    let cells: [u8; 16] = std::array::from_fn(|place| board.cells()[place] as u8);
    let blank = cells.iter().position(|&tile| tile == 0).unwrap();
    let successors = |&(cells, blank, distance): &([u8; 16], usize, usize)| {
        let beside = [
            (blank >= 4).then(|| blank - 4),
            (blank < 12).then_some(blank + 4),
            (blank % 4 > 0).then(|| blank - 1),
            (blank % 4 < 3).then_some(blank + 1),
        ];
        beside.into_iter().flatten().map(move |source| {
            let home = usize::from(cells[source] - 1);
            let from_home =
                |place: usize| (place / 4).abs_diff(home / 4) + (place % 4).abs_diff(home % 4);
            let mut next = cells;
            next.swap(blank, source);
            (
                (
                    next,
                    source,
                    distance + from_home(blank) - from_home(source),
                ),
                1,
            )
        })
    };
    let start = (cells, blank, board.manhattan());
    idastar(&start, successors, |state| state.2, |state| state.2 == 0)
        .unwrap()
        .1
}

fn search(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("optimal");
    group.sampling_mode(SamplingMode::Flat);

    let goal = Board::solved(4, 4).unwrap();
    let at_36 = |seed| goal.at_distance(36, seed, &Budget::unlimited()).unwrap();
    let near: Vec<Board> = (0..10).map(at_36).collect();
    group.bench_function("10 boards of 36 moves/pathfinding", |bencher| {
        bencher.iter(|| assert_eq!(near.iter().map(peer_length).sum::<usize>(), 360));
    });
    let random: Vec<Board> = (0..100).map(Board::random).collect();
    for (name, solver) in [("small", &SMALL), ("large", &LARGE)] {
        group.bench_function(format!("10 boards of 36 moves/{name}"), |bencher| {
            let solver = &**solver;
            bencher.iter(|| assert_eq!(total_length(solver, &near, 1), 360));
        });
        group.bench_function(format!("100 random boards/{name}"), |bencher| {
            let solver = &**solver;
            bencher.iter(|| total_length(solver, black_box(&random), 1));
        });
    }

    let transposed = ["1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0".parse().unwrap()];
    for threads in [1, 2] {
        group.bench_function(
            format!("the transposed board/{threads} threads"),
            |bencher| {
                let solver = &*LARGE;
                bencher.iter(|| total_length(solver, black_box(&transposed), threads));
            },
        );
    }
}

fn tables(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("tables");
    group.sampling_mode(SamplingMode::Flat);
    for side in [4, 5] {
        for (name, size) in [("small", TableSize::Small), ("large", TableSize::Large)] {
            let name = format!("{side}x{side} {name}");
            for threads in [1, 2] {
                let builder = builder(side, size).with_threads(threads);
                group.bench_function(format!("{name}/build on {threads}"), |bencher| {
                    bencher.iter(|| builder.build().unwrap());
                });
            }
            let builder = builder(side, size);
            let directory = LazyLock::new(|| {
                let directory = tempfile::tempdir().unwrap();
                builder.build().unwrap().save(&directory).unwrap();
                directory
            });
            group.bench_function(format!("{name}/load"), |bencher| {
                let directory = directory.path();
                bencher.iter(|| builder.load(directory).unwrap());
            });
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_secs(1));
    targets = search, tables
}
criterion_main!(benches);
