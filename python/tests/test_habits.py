"""What Python programs expect of any object."""

import copy
import doctest
import inspect
import pickle
import runpy
import signal
import threading
from pathlib import Path
from xml.etree import ElementTree

import pytest
import qipan
from qipan import gomoku, nim, tictactoe, xiangqi

MODULES = [xiangqi, gomoku, tictactoe, nim]
ENDLESS = {
    "xiangqi search": lambda: xiangqi.Engine(threads=2).search(xiangqi.Game()),
    "mate": lambda: xiangqi.Engine().mate(xiangqi.Game(), within=20),
    "perft": lambda: xiangqi.Game().perft(20),
    "gomoku search": lambda: gomoku.Engine().search(gomoku.Game()),
    "gomoku proof": lambda: gomoku.Engine().solve(gomoku.Game()),
    "m,n,k proof": lambda: tictactoe.Game(8, 8, 5).solve(),
    "m,n,k move": lambda: tictactoe.Game(8, 8, 5).choose_move(time=1e9),
    "grundy values": lambda: nim.Solver("grundy").value([30_000_000]),
}


@pytest.mark.parametrize("module", MODULES)
def test_a_game_is_copied_and_pickled_with_its_history(module):
    game = module.Game()
    game.play(game.legal_moves()[0])
    restored = eval(repr(game), vars(module))
    for twin in [pickle.loads(pickle.dumps(game)), copy.deepcopy(game), game.copy(), restored]:
        assert twin == game
        twin.play(twin.legal_moves()[0])
        assert twin != game


def test_results_and_errors_are_pickled():
    report = xiangqi.Engine().search(xiangqi.Game(), depth=2)
    assert pickle.loads(pickle.dumps(report)) == report
    with pytest.raises(qipan.Error) as caught:
        xiangqi.Game("nonsense")
    assert pickle.loads(pickle.dumps(caught.value)).args == caught.value.args


@pytest.mark.parametrize("module", [xiangqi, gomoku])
def test_a_notebook_gets_a_board(module):
    picture = ElementTree.fromstring(module.Game()._repr_svg_())
    assert picture.tag == "{http://www.w3.org/2000/svg}svg"


@pytest.mark.parametrize("work", ENDLESS.values(), ids=ENDLESS)
def test_ctrl_c_from_another_thread_stops_endless_work(work):
    # A background job starts with the signal ignored, and would never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        work()


def test_a_search_is_stopped_by_an_event_or_an_exception():
    engine, game, stop = xiangqi.Engine(), xiangqi.Game(), threading.Event()
    assert engine.search(game, stop=stop, progress=lambda _: stop.set()).best_move
    with pytest.raises(RuntimeError, match="busy"):
        engine.search(game, progress=lambda _: engine.clear())
    assert engine.search(game, depth=2, progress=lambda _: game.undo()).depth == 2


@pytest.mark.parametrize("module", MODULES)
def test_everything_public_has_a_docstring(module):
    items = [getattr(module, name) for name in module.__all__ if not name.isupper()]
    members = [m for c in items for n, m in inspect.getmembers(c) if not n.startswith("_")]
    assert members
    assert [item for item in [module, *items, *members] if not item.__doc__] == []


def test_the_examples_run(capsys):
    assert doctest.testmod(qipan) == (0, 4)
    runpy.run_path(str(Path(__file__).parent.parent / "examples" / "self_play.py"))
    assert "14, 10, 9)" in capsys.readouterr().out
