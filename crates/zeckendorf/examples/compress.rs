//! Compresses a file by coding each byte's frequency rank, and restores it.
//!
//! ```sh
//! cargo run --release --example compress -- pack < LICENSE-APACHE > packed
//! cargo run --release --example compress -- unpack < packed
//! ```

use std::cmp::Reverse;
use std::error::Error;
use std::io::{self, Read, Write};

use zeckendorf::Codec;

/// The commonest byte has rank 0 and a codeword of two bits.
const RANKS: Codec<u8> = Codec::zero_based();

/// The data's length, the 256 bytes from commonest to rarest, and then the ranks.
fn pack(data: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut counts = [0usize; 256];
    data.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
    let mut by_rank: Vec<u8> = (0..=255).collect();
    by_rank.sort_by_key(|&byte| Reverse(counts[usize::from(byte)]));

    let mut rank_of = [0; 256];
    for (&byte, rank) in by_rank.iter().zip(0..=255) {
        rank_of[usize::from(byte)] = rank;
    }
    let code = RANKS.encode_iter(data.iter().map(|&byte| rank_of[usize::from(byte)]))?;
    Ok([&(data.len() as u64).to_le_bytes()[..], &by_rank, &code].concat())
}

fn unpack(packed: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let (len, rest) = packed.split_first_chunk().ok_or("no header")?;
    let (by_rank, code) = rest.split_first_chunk::<256>().ok_or("no header")?;
    let ranks = RANKS.decode(code)?;
    if ranks.len() as u64 != u64::from_le_bytes(*len) {
        return Err("the file is damaged: it has the wrong number of bytes".into());
    }
    Ok(ranks
        .iter()
        .map(|&rank| by_rank[usize::from(rank)])
        .collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let convert = match std::env::args().nth(1).as_deref() {
        Some("pack") => pack,
        Some("unpack") => unpack,
        _ => return Err("usage: compress pack|unpack < INPUT > OUTPUT".into()),
    };
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    Ok(io::stdout().write_all(&convert(&input)?)?)
}

#[test]
fn files_come_back_and_text_shrinks() {
    let text = include_bytes!("../LICENSE-APACHE");
    for data in [&[], &(0..=255).collect::<Vec<u8>>()[..], text] {
        assert_eq!(unpack(&pack(data).unwrap()).unwrap(), data);
    }
    let packed = pack(text).unwrap();
    assert!(packed.len() < text.len() * 3 / 4);
    assert!(unpack(&packed[..packed.len() - 9]).is_err());
}
