//! What users keep. These values may never change.

use sliding_puzzle::{Board, Budget, Goal, Move, Optimal, Solution, SvgError, Tables, moves};

use crate::plain::{board, breadth_first};

#[test]
fn seeds() {
    let solved = Board::solved(4, 4).unwrap();
    let boards = [
        Board::random(7),
        Board::random_sized(3, 2, 7).unwrap(),
        Board::random_sized(1, 5, 7).unwrap(),
        Board::solved(3, 3)
            .unwrap()
            .with_goal(Goal::Snail)
            .unwrap()
            .shuffled(7),
        solved.scrambled(20, 7),
        solved.at_distance(40, 7, &Budget::default()).unwrap(),
    ];
    assert_eq!(
        boards.map(|board| board.to_string()),
        [
            "2 4 5 9/14 7 0 10/15 8 13 12/6 11 3 1",
            "4 5 2/3 0 1",
            "0/1/2/3/4",
            "8 5 7/6 0 3/4 2 1 goal=1 2 3/8 0 4/7 6 5",
            "1 6 4 7/9 5 2 0/10 15 3 8/13 11 14 12",
            "7 5 3 6/1 0 8 15/2 10 4 14/9 13 12 11"
        ]
    );
}

#[test]
fn text() {
    let wide = board("1 2 3 4 5 6/7 8 9 10 0 11 goal=first");
    assert_eq!(
        wide.to_string(),
        "1 2 3 4 5 6/7 8 9 10 0 11 goal=0 1 2 3 4 5/6 7 8 9 10 11"
    );
    assert_eq!(
        format!("{wide:#}"),
        " 1  2  3  4  5  6\n 7  8  9 10  . 11\ngoal=0 1 2 3 4 5/6 7 8 9 10 11"
    );
    assert_eq!(board("1 0 2 3/").to_string(), "1 0 2 3/");
    assert_eq!(
        moves::format(&moves::parse("UDDLLLLLLLLLLR").unwrap()),
        "UD2L10R"
    );
}

#[test]
fn serde() {
    let game = board("1 0/2 3 goal=first");
    let json = r#""1 0/2 3 goal=0 1/2 3""#;
    assert_eq!(serde_json::to_string(&game).unwrap(), json);
    assert_eq!(serde_json::from_str::<Board>(json).unwrap(), game);
    assert!(serde_json::from_str::<Board>(r#""1 1/2 3""#).is_err());
    assert_eq!(
        serde_json::to_string(&Move::ALL).unwrap(),
        r#"["U","D","L","R"]"#
    );
    let json = r#"{"moves":["R"],"value":1,"bound":1,"stop":"optimal","nodes":0}"#;
    let solution: Solution<Move> = serde_json::from_str(json).unwrap();
    assert!(game.replay(&solution.moves).unwrap().is_solved());
    assert_eq!(serde_json::to_string(&solution).unwrap(), json);
}

/// The file's patterns have seven tiles, so it pins the numbering of words as well as lanes.
#[test]
fn a_table_file_of_version_one_opens() {
    let goal = Board::solved(2, 4).unwrap();
    let builder = Tables::builder(&goal)
        .unwrap()
        .with_size(sliding_puzzle::TableSize::Large);
    let tables = builder
        .read(&include_bytes!("2x4-7-large.tables")[..])
        .unwrap();
    let solver = Optimal::new().with_tables(tables);
    let (distances, order) = breadth_first(&goal, usize::MAX);
    for board in order.iter().step_by(7) {
        let solution = solver.solve(board, &Budget::nodes(2_000)).unwrap();
        assert_eq!(
            (solution.value, solution.bound),
            (distances[board], distances[board])
        );
    }
}

#[test]
fn pictures() {
    let game = board("1 2/0 3");
    let picture = game.to_svg(&[Move::Left]).unwrap();
    assert_eq!(picture.matches("<text").count(), 3);
    assert!(picture.contains(r#"keyTimes="0;0.454545;0.545455;1" values="70 70;70 70;6 70;6 70""#));
    assert!(matches!(
        game.to_svg(&[Move::Up]),
        Err(SvgError::Illegal(_))
    ));
    assert_eq!(
        game.to_svg(&[Move::Up; 10_001]),
        Err(SvgError::TooManyMoves(10_001))
    );
}
