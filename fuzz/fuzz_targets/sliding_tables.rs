//! The table loader: damage is refused, and even a forged file cannot give invalid moves.

#![no_main]

use std::sync::LazyLock;

use sliding_puzzle::{Board, Budget, Optimal, Tables, TablesBuilder};

static GOOD: LazyLock<(TablesBuilder, Vec<u8>)> = LazyLock::new(|| {
    let builder = Tables::builder(&Board::solved(2, 3).unwrap()).unwrap();
    let mut bytes = Vec::new();
    builder.build().unwrap().write(&mut bytes).unwrap();
    (builder, bytes)
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (builder, good) = &*GOOD;
    let _ = builder.read(data);

    // Three bytes are one edit of a good file: a place and the bits to flip.
    let mut bytes = good.clone();
    for edit in data.chunks_exact(3) {
        bytes[usize::from(u16::from_le_bytes([edit[0], edit[1]])) % good.len()] ^= edit[2];
    }
    assert_eq!(builder.read(&bytes[..]).is_ok(), bytes == *good);

    let (body, checksum) = bytes.split_at_mut(good.len() - 4);
    checksum.copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    if let Ok(forged) = builder.read(&bytes[..]) {
        let (solver, budget) = (Optimal::new().with_tables(forged), Budget::nodes(20_000));
        let board = Board::random_sized(2, 3, data.len() as u64).unwrap();
        let all = solver.all_solutions(&board, &budget).unwrap().flatten();
        for moves in all.chain([solver.solve(&board, &budget).unwrap().moves]) {
            assert!(board.replay(moves).unwrap().is_solved());
        }
    }
});
