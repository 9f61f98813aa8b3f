//! Fibonacci coding beside `fibonacci_codec`, and beside Elias gamma from `dsi-bitstream`.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use dsi_bitstream::prelude::*;
use fibonacci_codec::Encode;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const COUNT: usize = 100_000;

fn inputs() -> [(&'static str, Vec<u64>); 4] {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut draw = |value: fn(&mut Xoshiro256PlusPlus) -> u64| -> Vec<u64> {
        (0..COUNT).map(|_| value(&mut rng)).collect()
    };
    [
        ("bytes", draw(|rng| 1 + rng.next_u64() % 255)),
        // The tries up to a one-in-eight success.
        (
            "geometric",
            draw(|rng| (1..).find(|_| rng.next_u64() % 8 == 0).unwrap()),
        ),
        ("u32", draw(|rng| rng.next_u32().max(1).into())),
        ("u64", draw(|rng| rng.next_u64().max(1))),
    ]
}

fn gamma_encode(values: &[u64]) -> Vec<u64> {
    let mut writer = BufBitWriter::<LE, _>::new(MemWordWriterVec::new(Vec::new()));
    for value in values {
        // This gamma counts from zero.
        writer.write_gamma(value - 1).unwrap();
    }
    writer.into_inner().unwrap().into_inner()
}

fn gamma_decode(words: &[u32]) -> Vec<u64> {
    let mut reader = BufBitReader::<LE, _>::new(MemWordReader::new_inf(words));
    (0..COUNT)
        .map(|_| reader.read_gamma().unwrap() + 1)
        .collect()
}

fn encode(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("encode");
    group.throughput(Throughput::Elements(COUNT as u64));
    for (input, values) in inputs() {
        let values = || black_box(&values[..]);
        group.bench_function(format!("ours/{input}"), |bencher| {
            bencher.iter(|| zeckendorf::encode(values()).unwrap());
        });
        group.bench_function(format!("fibonacci_codec/{input}"), |bencher| {
            bencher.iter(|| values().iter().copied().fib_encode().unwrap());
        });
        group.bench_function(format!("gamma/{input}"), |bencher| {
            bencher.iter(|| gamma_encode(values()));
        });
    }
}

fn decode(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("decode");
    group.throughput(Throughput::Elements(COUNT as u64));
    for (input, values) in inputs() {
        // Each peer reads the container that suits it best, made beforehand.
        let bytes = zeckendorf::encode(&values).unwrap();
        let bits = values.iter().copied().fib_encode().unwrap();
        let words: Vec<u32> = (gamma_encode(&values).into_iter())
            .flat_map(|word| [word as u32, (word >> 32) as u32])
            .collect();

        let codecs: [(&str, &dyn Fn() -> Vec<u64>); 3] = [
            ("ours", &|| zeckendorf::decode(black_box(&bytes)).unwrap()),
            ("fibonacci_codec", &|| {
                let decoded = fibonacci_codec::fib_decode_u64(black_box(&bits));
                decoded.map(Result::unwrap).collect()
            }),
            ("gamma", &|| gamma_decode(black_box(&words))),
        ];
        for (codec, decode) in codecs {
            assert!(decode() == values, "{codec} misreads {input}");
            group.bench_function(format!("{codec}/{input}"), |bencher| bencher.iter(decode));
        }
    }
}

criterion_group!(benches, encode, decode);
criterion_main!(benches);
