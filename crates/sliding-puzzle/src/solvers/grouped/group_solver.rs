use alloc::sync::Arc;
use alloc::vec::Vec;

use puzzle_core::{Budget, Meter, Search, Solution};

use super::deepening::prove;
use super::line_by_line::LineByLine;
use super::shortening::shorten;
use super::widening::widen;
use crate::rules::direction::Move;
use crate::rules::grouped::grouped_board::GroupedBoard;
use crate::rules::grouped::position::{Position, run_between};
use crate::rules::metric::Metric;
use crate::rules::moves;
use crate::search::best::Best;
use crate::search::effort::DEFAULT_NODES;
use crate::search::error::SolveError;
use crate::solvers::auto::Auto;
use crate::tables::grouped::group_tables::{GroupTables, Recipe};
use crate::tables::size::TableSize;

/// The share of the budget for tables and a proof. The rest shortens the solution if that fails.
const PROVING_SHARE: f64 = 0.8;

/// Before tables are built, a try without them gets one part in this many of their cost, but no
/// more than this share of the budget.
const FIRST_TRY_PARTS: u64 = 256;
const FIRST_TRY_SHARE: f64 = 0.02;

/// The least and the most of the budget that is kept for finishing a beam's solution.
const FINISHING_SHARES: (f64, f64) = (0.02, 0.5);

type Solved = Result<Solution<Move>, SolveError>;

/// The solver behind [`GroupedBoard::solve`]: a proof on up to 16 cells, and a short solution with
/// a true bound at any size. A solution's `value` and `bound` count moves of the board's metric.
///
/// - Under [`Budget::unlimited`] it proves every board of up to 16 cells, however long that takes.
///   On a larger one it ends once a wider beam would not fit, with a proof only near the goal.
/// - It builds [`GroupTables`] if the budget pays for them, or else smaller ones. With `std` it
///   keeps the last four sets for all solvers to share.
/// - Beyond the tables it takes under 128 MiB, plus four bytes for each slide of its first
///   solution. No budget cuts that solution short, as with [`Constructive`](crate::Constructive).
/// - A node is one table lookup, or as much other work. It uses one thread.
/// - A board of distinct tiles in the single-tile metric is left to [`Auto`].
///
/// ```
/// use sliding_puzzle::{Board, Budget, GroupSolver, Groups};
///
/// let board = Board::random_sized(8, 8, 7)?.with_groups(Groups::Rows)?;
/// let solution = GroupSolver::new().solve(&board, &Budget::nodes(500_000))?;
/// assert!(board.replay(&solution.moves)?.is_solved());
/// assert!(solution.bound <= solution.value);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct GroupSolver {
    tables: Option<Arc<GroupTables>>,
}

impl GroupSolver {
    /// A solver that builds tables when it needs them.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses these tables for the boards that they [fit](GroupTables::fits). Clones share them.
    #[must_use]
    pub fn with_tables(mut self, tables: impl Into<Arc<GroupTables>>) -> Self {
        self.tables = Some(tables.into());
        self
    }

    /// The shortest solution found within `budget`.
    ///
    /// # Errors
    /// The board is unsolvable.
    pub fn solve(&self, board: &GroupedBoard, budget: &Budget) -> Solved {
        Ok(self.start(board, budget)?.finish())
    }

    /// Like [`solve`](Self::solve), but never longer than `earlier`.
    ///
    /// ```
    /// use sliding_puzzle::{Board, Budget, GroupSolver, Metric};
    ///
    /// let (board, budget) = (Board::random_sized(5, 5, 7)?, Budget::nodes(200_000));
    /// let earlier = board.solve_with(&budget)?.moves;
    /// let solution = GroupSolver::new().improve(&board.with_metric(Metric::Multi), &earlier, &budget)?;
    /// assert!(solution.value <= Metric::Multi.count(&earlier));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The board is unsolvable, or `earlier` does not solve it.
    pub fn improve(&self, board: &GroupedBoard, earlier: &[Move], budget: &Budget) -> Solved {
        Ok(self.start_from(board, earlier, budget)?.finish())
    }

    /// Like [`solve`](Self::solve), as a [`Search`] that runs a slice at a time within `total`.
    ///
    /// ```
    /// use sliding_puzzle::{Board, Budget, GroupSolver, Metric};
    ///
    /// let board = Board::random_sized(4, 3, 7)?.with_metric(Metric::Multi);
    /// let mut search = GroupSolver::new().start(&board, &Budget::default())?;
    /// while search.advance(&Budget::nodes(50_000)).is_none() {
    ///     println!("best so far: {} moves", search.solution().value);
    /// }
    /// assert_eq!(search.solution(), &board.solve()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The board is unsolvable.
    pub fn start(&self, board: &GroupedBoard, total: &Budget) -> Result<Search<Move>, SolveError> {
        self.begin(board, None, total)
    }

    /// Like [`improve`](Self::improve), as a [`Search`] that runs a slice at a time within `total`.
    ///
    /// ```
    /// use sliding_puzzle::{Budget, GroupSolver, moves};
    ///
    /// let board = "1 2 3/0 4 5 metric=multi".parse()?;
    /// let search = GroupSolver::new().start_from(&board, &moves::parse("DUL2")?, &Budget::default())?;
    /// assert_eq!(search.solution().value, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The board is unsolvable, or `earlier` does not solve it.
    pub fn start_from(
        &self,
        board: &GroupedBoard,
        earlier: &[Move],
        total: &Budget,
    ) -> Result<Search<Move>, SolveError> {
        self.begin(board, Some(earlier), total)
    }

    fn begin(
        &self,
        board: &GroupedBoard,
        earlier: Option<&[Move]>,
        total: &Budget,
    ) -> Result<Search<Move>, SolveError> {
        let metric = board.metric();
        let tables = self.tables.clone().filter(|tables| tables.fits(board));
        if metric == Metric::Single && board.task.is_distinct() && tables.is_none() {
            return match earlier {
                Some(earlier) => Auto::new().start_from(board.board(), earlier, total),
                None => Auto::new().start(board.board(), total),
            };
        }
        let (meter, start) = (total.start(DEFAULT_NODES), board.position()?);
        if let Some(earlier) = earlier
            && !board.replay(earlier)?.is_solved()
        {
            return Err(SolveError::EarlierUnfinished);
        }
        let earlier = earlier.map(|all| moves::cancel(start.clone().play_until_solved(all)));
        let first = [Some(first_solution(&start, &meter)), earlier]
            .into_iter()
            .flatten();
        let first = first
            .min_by_key(|moves| metric.count(moves))
            .unwrap_or_default();
        let bound = match start.task.is_line() {
            true => metric.count(&first),
            false => start.lower_bound(),
        };
        let mut best = Best::in_metric(first, bound, metric);
        // Finishing takes no longer than the first solution did.
        let (least, most) = FINISHING_SHARES;
        let finishing = meter.fraction_spent().unwrap_or(0.0).clamp(least, most);
        Ok(Search::new(
            meter,
            best.shown.clone(),
            |meter, _| async move {
                if !best.is_proven() {
                    try_to_prove(&start, tables, &mut best, &meter.portion(PROVING_SHARE)).await;
                }
                shorten(&start, &mut best, finishing, &meter).await;
                best.finish(&meter)
            },
        ))
    }
}

fn first_solution(start: &Position, meter: &Meter) -> Vec<Move> {
    if start.task.is_line() {
        return run_between(start.blank, start.blank_home, start.task.width).collect();
    }
    let (mut position, mut moves) = (start.clone(), Vec::new());
    let mut method = LineByLine::new(start);
    while !position.is_solved() {
        meter.charge(method.advance(&mut position, &mut moves));
    }
    moves
}

async fn try_to_prove(
    start: &Position,
    mut tables: Option<Arc<GroupTables>>,
    best: &mut Best,
    meter: &Meter,
) {
    for size in [TableSize::Large, TableSize::Small] {
        if tables.is_none()
            && let Some(recipe) = Recipe::new(&start.task, size)
        {
            let first_try = meter
                .portion(FIRST_TRY_SHARE)
                .capped(recipe.cost() / FIRST_TRY_PARTS);
            widen(start, best, 0.0, &first_try).await;
            if best.is_proven() {
                return;
            }
            tables = recipe
                .shared(meter, &mut || best.report_if_due(meter))
                .await;
        }
    }
    if let Some(tables) = tables {
        prove(start, &tables, best, meter).await;
    }
}

impl GroupedBoard {
    /// Solves the board with about a second's work at most: optimally where that is quick, and
    /// otherwise as short as it can. The answer is the same on every run and platform. See
    /// [`GroupedBoard`] for an example.
    ///
    /// # Errors
    /// The board is unsolvable.
    pub fn solve(&self) -> Solved {
        self.solve_with(&Budget::default())
    }

    /// Like [`solve`](Self::solve), within a time. Exists where [`Budget::time`] does.
    ///
    /// ```
    /// use sliding_puzzle::{Board, Metric};
    ///
    /// let board = Board::random_sized(10, 10, 7)?.with_metric(Metric::Multi);
    /// let solution = board.solve_within(std::time::Duration::from_millis(50))?;
    /// assert_eq!(solution.value, Metric::Multi.count(&solution.moves));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The board is unsolvable.
    #[cfg(all(
        feature = "std",
        any(
            feature = "web",
            not(all(target_family = "wasm", target_os = "unknown"))
        )
    ))]
    pub fn solve_within(&self, time: core::time::Duration) -> Solved {
        self.solve_with(&Budget::time(time))
    }

    /// Like [`solve`](Self::solve), within any budget.
    ///
    /// ```
    /// use sliding_puzzle::{Board, Budget, Groups};
    ///
    /// let board = Board::random_sized(3, 4, 7)?.with_groups(Groups::Fringes)?;
    /// assert!(board.solve_with(&Budget::unlimited())?.is_optimal());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The board is unsolvable.
    pub fn solve_with(&self, budget: &Budget) -> Solved {
        GroupSolver::new().solve(self, budget)
    }
}
