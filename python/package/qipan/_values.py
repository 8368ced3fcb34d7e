"""The exceptions, and the plain results that the games return."""

from dataclasses import dataclass
from typing import Literal


class Error(ValueError):
    """A position, setting or question that cannot be taken. The message says why."""


class IllegalMoveError(Error):
    """A move that cannot be read or played. The game is as it was."""


class RecordError(Error):
    """A broken game in a file."""


class LossWarning(UserWarning):
    """A format cannot hold some part of a record."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game has ended. A draw has no winner."""

    winner: str | None
    reason: str


@dataclass(frozen=True, slots=True)
class Cycle:
    """The moves since a xiangqi position last occurred, and the end if they go on.

    `red` and `black` are each side's offence, and `chased` the squares of the chased pieces.
    """

    plies: int
    verdict: Outcome
    red: Literal["check", "chase", "attack"] | None
    black: Literal["check", "chase", "attack"] | None
    chased: list[str]


@dataclass(frozen=True, slots=True)
class Score:
    """A score for the side to move: an estimate, or the plies to a forced end.

    Exactly one of those three is set. `expected_result` is 1 for a sure win and 0.5 when level.
    """

    points: int | None
    win_in: int | None
    loss_in: int | None
    expected_result: float


@dataclass(frozen=True, slots=True)
class Line:
    """The expected moves of both sides, and their score."""

    score: Score
    moves: list[str]


@dataclass(frozen=True, slots=True)
class Report:
    """What a search has found. The best line is first, and without moves there is none."""

    best_move: str | None
    score: Score
    lines: list[Line]
    depth: int
    nodes: int
    seconds: float


@dataclass(frozen=True, slots=True)
class Mate:
    """The answer of a xiangqi mate solver. `none` is proved, and `unknown` is not."""

    verdict: Literal["found", "none", "unknown"]
    moves: list[str]
    is_shortest: bool


@dataclass(frozen=True, slots=True)
class Proof:
    """The answer of a gomoku solver for the side to move, with the moves of a win."""

    verdict: Literal["win", "loss", "no-win", "unknown"]
    moves: list[str]


@dataclass(frozen=True, slots=True)
class Solution:
    """The value of an m,n,k game for the side to move. Without one, the move is a guess."""

    value: Literal["win", "draw", "loss"] | None
    best_move: int | None
    nodes: int


@dataclass(frozen=True, slots=True)
class Node:
    """A place in a record's tree. The root has no move, and `parent` is an index in the list."""

    move: str | None
    ply: int
    comment: str
    parent: int | None
