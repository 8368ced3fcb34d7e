import numpy as np
import pytest
import qipan
from qipan import Outcome, xiangqi
from qipan.xiangqi import Engine, Game

MATE_IN_ONE = "3k5/R8/9/9/9/9/9/9/9/1R2K4 w"
CHECKS = "3k5/9/9/9/9/9/9/9/9/R3K4 w moves a0a9" + " d9d8 a9a8 d8d9 a8a9"


def test_moves_are_read_in_any_notation_and_taken_back():
    game = Game()
    assert (len(game.legal_moves()), game.perft(3), game.perft(0)) == (44, 79_666, 1)
    assert game.is_capture("h2h9")
    for move in ["炮二平五", "H8+7", "H0-G2"]:
        game.play(move)
    assert (game.moves, game.turn) == (["h2e2", "h9g7", "h0g2"], "black")
    assert game.pieces()["e2"] == "C"
    assert game.notate("i9h9", "chinese") in game.legal_moves("chinese")
    assert Game(game.fen).key == game.key
    assert [game.undo() for _ in range(4)] == ["h0g2", "h9g7", "h2e2", None]
    assert game == Game()


@pytest.mark.parametrize(
    ("move", "message"), [("a0a9", "chariot cannot reach a9"), ("", "not written like a move")]
)
def test_a_bad_move_has_our_message_and_changes_nothing(move, message):
    game = Game()
    with pytest.raises(qipan.IllegalMoveError, match=message):
        game.play(move)
    assert game == Game()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Game("9/9/9/9/9/9/9/9/9/4K4 w"), "king"),
        (lambda: Game().legal_moves("morse"), "wxf"),
        (lambda: Game().resign("green"), "red or black"),
        (lambda: setattr(Game(), "repetition_rule", "mine"), "asian"),
        (lambda: xiangqi.move_at(-1), "0 to 2085"),
        (lambda: xiangqi.move_index("a0i9"), "no piece"),
        (lambda: Engine(hash_mib=0), "hash size"),
        (lambda: Engine(network="missing.nnue"), "missing.nnue"),
        (lambda: Engine().search(Game(), time=float("nan")), "0 or more seconds"),
        (lambda: Engine().search(Game(), level=9), "level"),
    ],
)
def test_bad_input_is_a_value_error_with_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_rule_set_decides_a_repetition():
    game = Game(CHECKS)
    verdict = Outcome("black", "perpetual check")
    assert (game.outcome, game.repetition_count, game.is_check()) == (None, 2, True)
    assert game.cycle() == qipan.Cycle(4, verdict, "check", None, [])
    game.deciding_occurrence = 2
    assert game.outcome == verdict
    with pytest.raises(qipan.IllegalMoveError, match="over"):
        game.play("d9d8")
    game.play("d9d8", after_end=True)
    game.repetition_rule = "none"
    assert game.outcome is None
    game.lose_on_time("black")
    assert game.outcome == Outcome("red", "time")


def test_arrays_agree_with_the_board_and_the_moves():
    game = Game("startpos moves h2e2")
    planes = game.planes()
    assert (planes.shape, planes.dtype, planes.sum()) == ((14, 10, 9), np.float32, 32)
    assert planes[4, 2, 4] == planes[13, 9, 4] == 1
    assert planes.flags.writeable
    assert np.array_equal(game.mirrored().planes(), planes[:, :, ::-1])
    moves = game.legal_moves()
    assert {xiangqi.move_at(index) for index in np.flatnonzero(game.legal_mask())} == set(moves)
    assert set(map(xiangqi.flip_move, moves)) == set(game.flipped().legal_moves())
    assert set(map(xiangqi.mirror_move, moves)) == set(game.mirrored().legal_moves())


def test_the_engine_searches_and_solves():
    engine, depths = Engine(threads=2), []
    report = engine.search(Game(), depth=4, lines=3, progress=lambda r: depths.append(r.depth))
    assert (depths[-1], len(report.lines)) == (4, 3)
    assert report.best_move == report.lines[0].moves[0]
    game = Game(MATE_IN_ONE)
    assert engine.search(game, depth=3).score.win_in == 1
    assert game.gives_check(engine.mate(game).moves[0])
    assert engine.mate(Game(), within=1).verdict == "none"
    game.play("b0b9")
    assert engine.search(game, depth=1).best_move is None
    assert Engine().search(Game(), nodes=1_000).nodes == 1_000
