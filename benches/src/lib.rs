//! Benchmarks of the crates beside their peers. `docs/performance.md` has their commands.
