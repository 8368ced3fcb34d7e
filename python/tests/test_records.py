import pickle

import pytest
import qipan
from qipan import Node, gomoku, xiangqi

PGN = (
    '[Event "坏"]\n\n1. a0a9 *\n\n[Red "许银川"]\n\n1. 炮二平五 {中炮} (1. 相三进五) 马８进７ 1-0\n'
)


def test_a_broken_game_costs_no_other(tmp_path):
    path = tmp_path / "棋谱.pgn"
    path.write_bytes(PGN.encode("gbk"))
    reader = xiangqi.Reader(path)
    with pytest.raises(qipan.RecordError, match=r"棋谱.pgn.*a0a9"):
        next(reader)
    [record] = reader
    assert (record.tags(), record.result) == ({"Red": "许银川"}, "1-0")
    assert record.nodes()[1:] == [
        Node("h2e2", 1, "中炮", 0),
        Node("h9g7", 2, "", 1),
        Node("g0e2", 1, "", 0),
    ]
    errors = []
    assert list(xiangqi.Reader(PGN.encode(), on_error=errors.append)) == [record]
    assert [type(error) for error in errors] == [qipan.RecordError]
    with pytest.raises(FileNotFoundError, match="missing.pgn"):
        xiangqi.Reader("missing.pgn")


@pytest.mark.parametrize(
    ("module", "first", "second", "writers"),
    [
        (xiangqi, ["h2e2", "h9g7"], ["b2e2", "b9c7"], ["to_pgn", "to_xqf", "to_dhtmlxq"]),
        (gomoku, ["h8", "i9"], ["a1", "b2"], ["to_sgf", "to_lib"]),
    ],
)
def test_a_tree_is_edited_written_and_pickled(module, first, second, writers):
    record = module.Record()
    record.add_line(first)
    with pytest.raises(qipan.IllegalMoveError):
        record.add_line(second + second)
    with pytest.raises(qipan.Error, match="has no move"):
        record.set_comment(second, "nowhere")
    assert len(record.nodes()) == 3

    record.add_line(second)
    record.set_comment(second, "better")
    record.promote(second)
    assert record.main_line() == record.game().moves == second
    for writer in writers:
        data = getattr(record, writer)()
        [copy] = module.Reader(data.encode() if isinstance(data, str) else data)
        assert copy.nodes() == record.nodes()

    record.set_comment(first, "{braces} [brackets] \\ 😀")
    record.set_tag("My tag", "mine")
    record.result = "0-1"
    assert pickle.loads(pickle.dumps(record)) == record
    record.delete(second[:1])
    assert record.main_line() == first


def test_what_a_format_drops_is_a_warning():
    game = xiangqi.Game()
    game.move_limit = 80
    [record] = xiangqi.Reader(xiangqi.Record(game).to_pgn().encode())
    assert record.game() == game
    with pytest.warns(qipan.LossWarning, match="MoveLimit"):
        record.to_xqf()
