import numpy as np
import pytest
import qipan
from qipan import Outcome, gomoku, nim, tictactoe


def test_renju_forbids_a_double_three():
    game = gomoku.Game(rule="renju")
    for move in "g8 a1 i8 a3 h7 a5 h9 a7".split():
        game.play(move)
    assert list(game.forbidden_points()) == ["h8"]
    assert "h8" not in game.legal_moves()
    with pytest.raises(qipan.IllegalMoveError, match="g8"):
        game.play("g8")
    game.play("h8")
    assert game.outcome.winner == "white"
    assert (game.undo(), game.outcome) == ("h8", None)


def test_gomoku_arrays_follow_an_oblong_board():
    game = gomoku.Game((9, 7))
    game.play("c2")
    assert game.planes().shape == (2, 7, 9)
    assert game.planes()[0, 1, 2] == game.planes().sum() == 1
    assert np.flatnonzero(~game.legal_mask()).tolist() == [game.move_index("c2")] == [11]
    assert game.move_at(11) == "c2"
    assert len({image.to_text() for image in game.symmetries()}) == 8
    with pytest.raises(qipan.Error, match="99"):
        gomoku.Game(99)


def test_the_gomoku_engine_wins_from_an_open_three():
    game, engine = gomoku.Game.from_text("gomoku 1; moves h8 a1 i8 a3 j8 a5"), gomoku.Engine()
    assert engine.search(game, depth=4).score.win_in == 3
    assert engine.solve(gomoku.Game(), "fours").verdict == "no-win"
    for move in engine.solve(game).moves:
        game.play(move)
    assert (game.outcome.winner, len(game.winning_line())) == ("black", 5)


def test_perfect_tictactoe_is_drawn():
    game = tictactoe.Game()
    assert game.solve().value == "draw"
    while (cell := game.choose_move()) is not None:
        game.play(cell)
    assert (game.outcome, game.cells().count("X")) == (Outcome(None, "full board"), 5)
    assert tictactoe.Game(4, 3, 3).solve().value == "win"
    assert tictactoe.Game(8, 8, 5).solve(time=0.01).value is None
    for cell in [-1, 9]:
        with pytest.raises(qipan.IllegalMoveError):
            tictactoe.Game().play(cell)


def test_nim_is_won_by_its_solver():
    game = nim.Game([1, 2, 4], "any")
    solver = game.solver()
    assert (solver.value(game.heaps), solver.winning_moves(game.heaps)) == (7, ["3:1"])
    while move := solver.choose_move(game.heaps):
        game.play(move)
    assert game.outcome.winner == "first"
    assert nim.Solver("any", misere=True).is_won([1, 1])
    kayles = nim.Solver("octal:0.77")
    assert (kayles.period(), kayles.values(6)) == ((12, 71), [0, 1, 2, 3, 1, 4])


def test_a_huge_heap_is_not_listed_whole():
    game = nim.Game([2**60], "any")
    assert len(game.legal_moves(limit=3)) == 3
    with pytest.raises(qipan.Error, match="limit"):
        game.legal_moves()
