"""Times the legal moves from a FEN beside pyffish, which must be installed."""

import random
import time
from collections.abc import Callable

import pyffish  # type: ignore[import-not-found, unused-ignore]
import qipan


def random_fens(count: int) -> list[str]:
    dice, game = random.Random(0), qipan.xiangqi.Game()
    fens: list[str] = []
    while len(fens) < count:
        if game.outcome or len(game.moves) > 80:
            game = qipan.xiangqi.Game()
        fens.append(game.fen)
        game.play(dice.choice(game.legal_moves()))
    return fens


def seconds_each(list_moves: Callable[[str], list[str]], fens: list[str]) -> float:
    started = time.process_time()
    for fen in fens:
        list_moves(fen)
    return (time.process_time() - started) / len(fens)


def ours(fen: str) -> list[str]:
    return qipan.xiangqi.Game(fen).legal_moves()


def theirs(fen: str) -> list[str]:
    moves: list[str] = pyffish.legal_moves("xiangqi", fen, [])
    return moves


if __name__ == "__main__":
    fens = random_fens(1_000)
    assert all(len(ours(fen)) == len(theirs(fen)) for fen in fens)
    rounds = [(seconds_each(ours, 50 * fens), seconds_each(theirs, fens)) for _ in range(5)]
    own, peer = map(min, zip(*rounds, strict=True))
    print(f"qipan {own * 1e6:.2f} µs, pyffish {peer * 1e6:.1f} µs: {peer / own:.0f} times as fast")
