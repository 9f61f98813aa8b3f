//! Any bytes give a short error, or a board or move whose text reads back.

#![no_main]

use apple_game::{Board, Move};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for size in [None, Some((3, 2))] {
        match Board::from_bytes(bytes, size) {
            Ok(board) => {
                assert!(size.is_none_or(|size| size == (board.width(), board.height())));
                assert_eq!(board.to_string().parse().as_ref(), Ok(&board));
                assert_eq!(format!("{board:#}").parse(), Ok(board));
            }
            Err(error) => assert!(error.to_string().len() < 400),
        }
    }
    match String::from_utf8_lossy(bytes).parse::<Move>() {
        Ok(mv) => assert_eq!(mv.to_string().parse(), Ok(mv)),
        Err(error) => assert!(error.to_string().len() < 400),
    }
});
