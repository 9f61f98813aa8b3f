//! Stores a sorted list compactly, as the Fibonacci code of its gaps.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ids = [3u32, 4, 9, 21, 22, 23, 40, 57, 1000];
    let gaps = ids
        .iter()
        .scan(0, |last, &id| Some(id - std::mem::replace(last, id)));
    let bytes = zeckendorf::Codec::new().encode_iter(gaps)?;
    println!("{} ids in {} bytes: {bytes:02x?}", ids.len(), bytes.len());
    println!("their gaps: {:?}", zeckendorf::decode::<u32>(&bytes)?);
    Ok(())
}
