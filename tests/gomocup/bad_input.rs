use super::*;

#[test]
fn an_error_names_its_cause_and_leaves_the_board() {
    let too_many = format!("BOARD\n{}DONE", "1,1,1\n".repeat(500));
    let too_long = "x".repeat(2 << 20);
    let cases: &[(&[u8], &str)] = &[
        (b"TURN 0,0", "ERROR 0,0 is occupied"),
        (b"PLAY 0,0", "ERROR 0,0 is occupied"),
        (b"TURN 15,0", "ERROR 15,0 is off the 15x15 board"),
        (b"TURN -1,256", "ERROR -1,256 is off"),
        (b"TURN 7", "ERROR expected x,y"),
        (b"TURN 7,7,7", "ERROR expected x,y"),
        (b"TURN \xff", "ERROR the line is not valid UTF-8"),
        (b"TAKEBACK 7,7", "ERROR there is no stone on 7,7"),
        (b"START 4", "ERROR unsupported board size"),
        (b"START", "ERROR expected a board size"),
        (b"RECTSTART 15,23", "ERROR unsupported board size"),
        (b"BEGIN", "ERROR BEGIN needs an empty board"),
        (b"BOARD\n4,0,2\nnonsense\n5,5,1\nDONE", "ERROR expected x,y,1"),
        (b"BOARD\n4,0,2\n4,0,1\nDONE", "ERROR 4,0 is occupied"),
        (b"YXBOARD\n4,0,2\n20,0,1\nDONE", "ERROR 20,0 is off"),
        (b"BOARD\n4,0,3\nDONE", "ERROR field 3"),
        (b"SWAP2BOARD\n4,0\nDONE", "ERROR SWAP2BOARD takes 0, 3 or 5"),
        (b"YXBLOCK\n4,0\n99,0\nDONE", "ERROR 99,0 is off"),
        (b"YXNBEST 0", "ERROR expected a count"),
        (b"INFO rule 12\nTURN 4,0", "ERROR unsupported rule 12"),
        (b"INFO timeout_turn soon\nTURN 4,0", "ERROR INFO timeout_turn needs a whole number"),
        (b"INFO max_memory 1000\nTURN 4,0", "ERROR max_memory is too small"),
        (b"HELLO there", "UNKNOWN command \"HELLO\""),
        (too_many.as_bytes(), "ERROR the list has more points"),
        (too_long.as_bytes(), "ERROR the line is longer"),
    ];
    let set_up = list("YXBOARD", "a1b1c1d1", "a9c9e9g9");
    for (command, error) in cases {
        let lines = run([set_up.as_bytes(), command, b"\nTURN 9,9"].concat());
        assert!(lines[0].starts_with(error), "{error}: {lines:?}");
        assert_eq!(lines[1..], ["4,0"], "{error}");
    }
}

#[test]
fn a_move_needs_a_board() {
    let lines = brain("BEGIN\nRESTART\nBOARD\n1,1,1\nDONE").finish();
    assert_eq!(lines, ["ERROR there is no board yet: send START first"; 3]);
}

#[test]
fn info_is_never_answered_and_can_be_corrected() {
    assert_eq!(run(b"INFO\nINFO folder C:\\\xe8 x\nINFO rule 77\nINFO rule 1\nBEGIN"), ["7,7"]);
}
