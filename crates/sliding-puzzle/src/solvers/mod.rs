//! One method to a file or folder, and what is built on them.

pub(crate) mod anytime;
pub(crate) mod at_distance;
pub(crate) mod auto;
mod begin;
pub(crate) mod constructive;
pub(crate) mod grouped;
pub(crate) mod hints;
pub(crate) mod optimal;
pub(crate) mod review;
mod shared_methods;
