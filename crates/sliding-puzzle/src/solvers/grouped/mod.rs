//! Solving a grouped board: line by line, by beam search, and optimally.

mod assignment;
mod deepening;
pub(crate) mod group_solver;
mod label_beam;
mod label_evaluation;
mod line_by_line;
mod shortening;
mod widening;
