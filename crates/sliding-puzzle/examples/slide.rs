//! Solves sliding boards. Try `cargo run --release --example slide -- --random 7`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::{Parser, ValueEnum};
use puzzle_cli::{Failure, Flags, Source, Spinner, json_line};
use sliding_puzzle::{
    Auto, Board, Budget, Goal, Move, Optimal, Solution, TableError, TableSize, Tables, moves,
};

/// Solves sliding boards of any size. Each letter of a solution is the direction of a tile.
#[derive(Parser)]
#[command(name = "slide")]
struct Options {
    #[command(flatten)]
    flags: Flags,
    /// The goal: last, first, snail or a board [default: the board's own, else last]
    #[arg(long)]
    goal: Option<String>,
    /// Search until the solution is proven shortest, or until --time is up
    #[arg(long)]
    optimal: bool,
    /// The size of the pattern tables [default: small]
    #[arg(long)]
    tables: Option<Size>,
    /// Keep the pattern tables in this directory between runs
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Size {
    Small,
    Large,
}

fn main() -> ExitCode {
    let options = Options::parse();
    let mut shelf = Vec::new();
    options.flags.run(|source| {
        let board = options.read(source)?;
        let tables = options.tables_for(&board, &mut shelf)?;
        let started = Instant::now();
        let solution = options.solve(&board, tables)?;
        let took = started.elapsed();
        options.flags.save_svg(|| board.to_svg(&solution.moves))?;
        if options.flags.json {
            let cells = board.with_goal(Goal::BlankLast)?.to_string();
            Ok(json_line(
                &cells,
                &solution,
                &moves::format(&solution.moves).into(),
                took,
            ))
        } else {
            describe(&board, &solution, took)
        }
    })
}

impl Options {
    fn read(&self, source: Source) -> Result<Board, Failure> {
        let (width, height) = self.flags.size.unwrap_or((4, 4));
        let mut board = match source {
            Source::Bytes(bytes) => Board::from_bytes(bytes, self.flags.size)?,
            Source::Seed(_) => Board::solved(width, height)?,
        };
        if let Some(text) = &self.goal {
            // A flat list takes the board's shape.
            let size = Some((board.width(), board.height()));
            let listed = Board::from_bytes(text.as_bytes(), size).map(Goal::from);
            board = board.with_goal(listed.or_else(|_| text.parse())?)?;
        }
        if let Source::Seed(seed) = source {
            board = board.shuffled(seed);
        }
        board.check_solvable()?;
        Ok(board)
    }

    /// Gets tables ahead of the search, so that `--time` does not pay for them.
    fn tables_for(
        &self,
        board: &Board,
        shelf: &mut Vec<Arc<Tables>>,
    ) -> Result<Option<Arc<Tables>>, Failure> {
        if let Some(tables) = shelf.iter().find(|tables| tables.fits(board)) {
            return Ok(Some(Arc::clone(tables)));
        }
        let wanted = self.optimal || self.tables.is_some() || board.cells().len() <= 16;
        let (true, Ok(builder)) = (wanted, Tables::builder(board)) else {
            return Ok(None);
        };
        if Optimal::new()
            .solve(board, &Budget::nodes(5_000))?
            .is_optimal()
        {
            return Ok(None);
        }
        let (size, kept) = match self.tables {
            Some(Size::Large) => (TableSize::Large, 2),
            _ => (TableSize::Small, 8),
        };
        shelf.truncate(kept - 1);
        let builder = builder
            .with_size(size)
            .with_threads(self.flags.threads.into());
        let loaded = self.cache.as_ref().map(|directory| builder.load(directory));
        let tables = match loaded {
            Some(Ok(tables)) => tables,
            failed => {
                if let Some(Err(error)) = failed
                    && !matches!(error, TableError::Io(_))
                {
                    eprintln!("warning: {error}; building it again");
                }
                let spinner = Spinner::start();
                let show = spinner.updater();
                let tables = builder
                    .with_progress(move |done| show(done, &|| "building tables".into()))
                    .build()?;
                if let Some(Err(error)) =
                    self.cache.as_ref().map(|directory| tables.save(directory))
                {
                    eprintln!("warning: {error}");
                }
                tables
            }
        };
        shelf.insert(0, Arc::new(tables));
        Ok(shelf.first().cloned())
    }

    fn solve(&self, board: &Board, tables: Option<Arc<Tables>>) -> Result<Solution<Move>, Failure> {
        let spinner = Spinner::start();
        Ok(if self.optimal {
            let solver = tables
                .into_iter()
                .fold(Optimal::new(), Optimal::with_tables);
            solver.solve(
                board,
                &spinner.watch(self.flags.budget(Budget::unlimited())),
            )?
        } else {
            let solver = tables.into_iter().fold(Auto::new(), Auto::with_tables);
            solver.solve(board, &spinner.watch(self.flags.budget(Budget::default())))?
        })
    }
}

fn describe(board: &Board, solution: &Solution<Move>, took: Duration) -> Result<String, Failure> {
    let mut text = format!("{board:#}\n\nmoves: {}\n", moves::format(&solution.moves));
    if solution.value <= 200 {
        let tiles: Vec<String> = board
            .tiles_moved(&solution.moves)?
            .iter()
            .map(u16::to_string)
            .collect();
        text += &format!("tiles: {}\n", tiles.join(" "));
    }
    text += &format!("length {}, ", solution.value);
    if !solution.is_optimal() {
        text += &format!("none shorter than {}, ", solution.bound);
    }
    Ok(text + &format!("{} after {took:.1?}", solution.stop))
}
