//! The trainers. They run as ignored tests, because they need the crate's private parts.

mod network;
mod tuples;
