use fibonacci_nim::{GrundyError, GrundyTable, Position};

/// Every value by stones and then limit, straight from the definition.
fn by_definition(max_stones: usize) -> Vec<Vec<u32>> {
    let mut values: Vec<Vec<u32>> = Vec::new();
    for stones in 0..=max_stones {
        let mut reached = vec![false; stones + 1];
        let mut row = vec![0];
        for take in 1..=stones {
            let left = stones - take;
            reached[values[left][left.min(2 * take)] as usize] = true;
            row.push(reached.iter().position(|&seen| !seen).unwrap() as u32);
        }
        values.push(row);
    }
    values
}

#[test]
fn values_agree_with_the_definition() {
    let table = GrundyTable::new(3000).unwrap();
    for (row, stones) in by_definition(3000).into_iter().zip(0..) {
        for (value, limit) in row.into_iter().zip(0..) {
            let position = Position::new(stones, limit);
            assert_eq!(table.value(&position), Ok(value), "{position}");
        }
    }
}

#[test]
fn the_largest_table_is_zero_just_below_the_winning_take() {
    let table = GrundyTable::new(GrundyTable::MAX_STONES).unwrap();
    let value = |stones, limit| table.value(&Position::new(stones, limit)).unwrap();
    assert_eq!(value(1_000_000, 1_000_000), 52);
    for stones in 1..=table.max_stones() {
        let take = zeckendorf::smallest_term(stones).unwrap();
        assert!(value(stones, take - 1) == 0 && value(stones, take) != 0);
    }
}

#[test]
fn what_no_table_covers_is_refused() {
    let too_many = |stones, max| GrundyError::TooManyStones { stones, max };
    for stones in [1_000_001, u64::MAX] {
        assert_eq!(GrundyTable::new(stones), Err(too_many(stones, 1_000_000)));
    }
    let table = GrundyTable::new(0).unwrap();
    assert_eq!(table.value(&Position::opening(0)), Ok(0));
    assert_eq!(table.value(&Position::opening(1)), Err(too_many(1, 0)));
    for variant in [
        crate::variant(0, 0, 3, false),
        crate::variant(0, 0, 2, true),
    ] {
        assert_eq!(table.value(&variant), Err(GrundyError::Variant));
    }
}
