//! The exact solvers and the integer program, against exhaustive search.

use apple_game::{Board, Rule};

mod budgets;
mod exhaustive;
mod optima;
mod program;
