//! `qipan gomoku` with record files, through the real binary.

mod common;

use common::Folder;

/// White ignores a three at move 6.
const GAME: &str = "(;GM[4]SZ[15]RU[renju]PB[<b>Ann]RE[B+]C[note]\
    ;B[hh];W[hg];B[ih];W[ig](;B[jh];W[aa];B[kh];W[gh];B[lh])(;B[]))";
const MOVES: &str = "15\th8h9i8i9j8a15k8g8l8\n";

#[test]
fn a_game_goes_through_every_format() {
    let folder = Folder::with(&[("a.sgf", GAME)]);
    assert_eq!(folder.run("gomoku convert a.sgf --to moves"), MOVES);
    assert_eq!(folder.typed("gomoku convert - --to moves", MOVES), MOVES);
    for (format, loss) in [("lib", "the rule is left out"), ("psq", "variations are left out")] {
        let output =
            folder.output(&format!("gomoku convert a.sgf --to {format} -o b.{format}"), "");
        let warnings = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && warnings.contains(loss), "{output:?}");
        assert_eq!(folder.run(&format!("gomoku convert b.{format} --to moves")), MOVES);
        assert_eq!(folder.run(&format!("gomoku solve b.{format} --after 8")), "win l8\n");
    }
    assert!(folder.run("gomoku convert b.psq --to sgf").contains("RU[renju]RE[B+]PB[<b>Ann]"));
    assert!(folder.run("gomoku convert b.lib --to sgf --rule exact").contains("RU[exact]C[note]"));
    folder.refuse("gomoku convert a.sgf --to sgf -o a.sgf", "--force");
}

#[test]
fn games_that_do_not_fit_are_reported_and_the_others_written() {
    let folder = Folder::with(&[("in/all.sgf", "(;B[hh])(;SZ[19];B[aa])(;B[hh];W[hh])(;B[ii])")]);
    folder.refuse("gomoku convert in/all.sgf --to lib -o one.lib", "holds one game");
    folder.refuse(
        "gomoku convert in --to lib -o out/",
        "game 2: a RenLib library has a board of 15x15",
    );
    assert_eq!(folder.run("gomoku convert out --to moves"), "15\th8\n15\ti7\n");
    folder.refuse("gomoku solve in/all.sgf --game 3", "game 3, line 1: move 2: h8 is occupied");
    folder.refuse("gomoku solve in/all.sgf --size 15", "cannot be used with");
}

#[test]
fn a_record_brings_its_rule_and_stones() {
    let six = "(;RU[exact]AB[ao][bo][co][eo][fo]PL[B])";
    let folder = Folder::with(&[("six.sgf", six)]);
    assert_eq!(folder.run("gomoku solve six.sgf --by fours"), "none\n");
    assert_eq!(folder.run("gomoku solve --file six.sgf --rule freestyle"), "win d1\n");
    folder.typed("gomoku play --load six.sgf --level 1", "pass\nsave on.sgf\n");
    let saved = folder.read("on.sgf");
    assert!(saved.contains("RU[exact]AB[ao]") && saved.contains(";B[];W["), "{saved}");
}

#[test]
fn a_review_marks_the_losing_move() {
    let folder = Folder::with(&[("a.sgf", GAME)]);
    let text = folder.run("gomoku review a.sgf --nodes 3000");
    assert!(text.contains("6. a15?") && text.contains(" to win in 4; "), "{text}");
    let record = folder.read("a.review.sgf");
    assert!(record.contains("BM[") && record.contains("C[note]") && record.contains("(;B[])"));
    assert_eq!(folder.run("gomoku convert a.review.sgf --to moves"), MOVES);
    let page = folder.read("a.review.html");
    assert!(page.contains("&lt;b&gt;Ann") && page.contains("<figure id=\"ply-6\"><svg"), "{page}");
}
