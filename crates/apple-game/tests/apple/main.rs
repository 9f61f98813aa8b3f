//! The rules, the text forms and the heuristic solvers, each against a plain twin.

mod forms;
mod plain;
mod rules;
mod solvers;
