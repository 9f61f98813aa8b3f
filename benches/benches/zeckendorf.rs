//! Zeckendorf representations, from machine words to big integers.

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use zeckendorf::Digits;
use zeckendorf::num_bigint::BigUint;

fn random_integer(len: usize, seed: u64) -> BigUint {
    let mut bytes = vec![0; len];
    Xoshiro256PlusPlus::seed_from_u64(seed).fill_bytes(&mut bytes);
    BigUint::from_bytes_le(&bytes)
}

fn words(criterion: &mut Criterion) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let numbers: Vec<u64> = (0..10_000).map(|_| rng.next_u64()).collect();
    let numbers = || black_box(&numbers).iter().copied();

    let mut group = criterion.benchmark_group("words");
    group.throughput(Throughput::Elements(numbers().len() as u64));
    group.bench_function("smallest_term", |bencher| {
        bencher.iter(|| numbers().map(zeckendorf::smallest_term).max());
    });
    group.bench_function("terms", |bencher| {
        bencher.iter(|| numbers().flat_map(zeckendorf::terms).max());
    });
}

fn big_integers(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("big");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (size, len) in [("10KB", 10_000), ("100KB", 100_000), ("1MB", 1_000_000)] {
        let n = random_integer(len, 1);
        // Made on first use, so that a filter on the names skips the work.
        let digits = std::cell::LazyCell::new(|| Digits::from(&n));
        group.bench_function(format!("to_digits/{size}"), |bencher| {
            bencher.iter(|| Digits::from(black_box(&n)));
        });
        group.bench_function(format!("from_digits/{size}"), |bencher| {
            let digits = &*digits;
            bencher.iter(|| BigUint::from(black_box(digits)));
        });
    }
    group.bench_function("add/100KB", |bencher| {
        let [a, b] = [1, 2].map(|seed| Digits::from(random_integer(100_000, seed)));
        bencher.iter(|| black_box(&a) + black_box(&b));
    });
}

criterion_group!(benches, words, big_integers);
criterion_main!(benches);
