//! How large a board the exact apple solver proves: a table row for each size.
//!
//! `cargo bench --bench apple_frontier -- [BOARDS [SIZE...]]`, where a size is `9x9` or
//! `17x10:solid`. It solves the boards of seeds 100 and up, in at most ten seconds each.

use std::error::Error;
use std::time::{Duration, Instant};

use apple_game::{Board, Budget, Exact};

const LIMIT: Duration = Duration::from_secs(10);
/// The solver was tuned on lower seeds.
const FIRST_SEED: u64 = 100;
const DEFAULT_BOARDS: u64 = 20;
const DEFAULT_SIZES: &str = "6x6 7x7 8x8 9x9 10x10 4096x1 17x10:solid 64x64:solid";

fn main() -> Result<(), Box<dyn Error>> {
    let (flags, words): (Vec<_>, Vec<_>) =
        (std::env::args().skip(1)).partition(|word| word.starts_with("--"));
    // `cargo test` runs benchmarks too, without this flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return Ok(());
    }
    let boards = words
        .first()
        .map_or(Ok(DEFAULT_BOARDS), |word| word.parse())?
        .max(1);
    let mut sizes: Vec<&str> = words.iter().skip(1).map(String::as_str).collect();
    if sizes.is_empty() {
        sizes.extend(DEFAULT_SIZES.split(' '));
    }
    println!(
        "| Board | Proven in 1 s | Proven in 10 s | Median | Nine in ten | Mean score | Mean bound |"
    );
    println!("|---|---|---|---|---|---|---|");
    sizes.into_iter().try_for_each(|size| measure(size, boards))
}

fn measure(size: &str, boards: u64) -> Result<(), Box<dyn Error>> {
    let (shape, rule) = size.split_once(':').unwrap_or((size, "holes"));
    let (width, height) = shape.split_once('x').ok_or("write a size as 9x9")?;
    let (mut times, mut scores, mut bounds) = (Vec::new(), 0, 0);
    for seed in FIRST_SEED..FIRST_SEED + boards {
        let board =
            Board::random_sized(width.parse()?, height.parse()?, seed)?.with_rule(rule.parse()?);
        let start = Instant::now();
        let solution = Exact::new().solve(&board, &Budget::time(LIMIT));
        times.extend(solution.is_optimal().then(|| start.elapsed()));
        assert_eq!(board.score(&solution.moves), Ok(solution.value));
        scores += solution.value;
        bounds += solution.bound;
    }
    times.sort();
    let within = |limit| {
        format!(
            "{} of {boards}",
            times.partition_point(|&time| time <= limit)
        )
    };
    let time_for = |tenths: u64| match times.get((boards * tenths).div_ceil(10) as usize - 1) {
        Some(time) => format!("{time:.1?}"),
        None => format!("over {LIMIT:?}"),
    };
    println!(
        "| {size} | {} | {} | {} | {} | {:.1} | {:.1} |",
        within(Duration::from_secs(1)),
        within(LIMIT),
        time_for(5),
        time_for(9),
        scores as f64 / boards as f64,
        bounds as f64 / boards as f64,
    );
    Ok(())
}
