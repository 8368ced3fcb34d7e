"""Lets the engine play itself, and keeps the game as training samples and as PGN."""

import numpy as np
from qipan import xiangqi

game, engine = xiangqi.Game(), xiangqi.Engine()
planes, targets = [], []
while not game.outcome and (move := engine.search(game, nodes=500).best_move):
    planes.append(game.planes())
    targets.append(xiangqi.move_index(move))
    game.play(move)

record = xiangqi.Record(game)
record.set_tag("Event", "Self-play")
print(record.to_pgn("wxf"))
print(game.outcome, np.stack(planes).shape, len(targets))
