"""Rules, records, engines and solvers for xiangqi, gomoku, tic-tac-toe and Nim.

>>> import qipan
>>> game = qipan.xiangqi.Game()
>>> game.play("炮二平五")
>>> len(game.legal_moves())
45
"""

from . import _native as _native  # Registers the four modules below.
from . import gomoku, nim, tictactoe, xiangqi
from ._native import __version__ as __version__
from ._values import (
    Cycle,
    Error,
    IllegalMoveError,
    Line,
    LossWarning,
    Mate,
    Node,
    Outcome,
    Proof,
    RecordError,
    Report,
    Score,
    Solution,
)

__all__ = [
    "Cycle",
    "Error",
    "IllegalMoveError",
    "Line",
    "LossWarning",
    "Mate",
    "Node",
    "Outcome",
    "Proof",
    "RecordError",
    "Report",
    "Score",
    "Solution",
    "gomoku",
    "nim",
    "tictactoe",
    "xiangqi",
]
