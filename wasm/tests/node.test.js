import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, * as qipan from "qipan";
import * as rules from "qipan/rules";

const { Gomoku, GomokuEngine, NimSolver, TicTacToe, Xiangqi, XiangqiEngine } = qipan;
const MATE_IN_ONE = "3k5/R8/9/9/9/9/9/9/9/1R2K4 w";
const OPEN_THREE = "gomoku 1; moves h8 a1 i8 a3 j8 a5";

for (const [name, { Gomoku, Nim, TicTacToe, Xiangqi }] of Object.entries({ qipan, rules })) {
  test(`${name}: xiangqi is played, notated and stored`, () => {
    const game = new Xiangqi();
    assert.equal(game.perft(4), 3_290_240);
    assert.equal(game.notate("h2e2", "wxf"), "C2=5");
    game.play("炮二平五");
    assert.deepEqual([game.moves, game.turn, game.legalMoves().length], [["h2e2"], "black", 45]);
    assert.deepEqual([game.pieces().e2, game.outcome, game.isCheck()], ["C", null, false]);
    assert.match(game.svg(), /^<svg/);
    Object.assign(game, { repetitionRule: "mainland", decidingOccurrence: 4, moveLimit: undefined });
    game.declare("time black");
    const copy = new Xiangqi(game.toText());
    assert.deepEqual([copy.repetitionRule, copy.decidingOccurrence, copy.moveLimit], ["mainland", 4, undefined]);
    assert.deepEqual(copy.outcome, { winner: "red", reason: "time" });
    assert.throws(() => copy.play("h9g7"), /the game is over/);
    assert.deepEqual([copy.undo(), copy.undo()], ["h2e2", undefined]);
  });

  test(`${name}: a perpetual check is warned of`, () => {
    const game = new Xiangqi("3k5/9/9/9/9/9/9/9/9/R3K4 w moves a0a9 d9d8 a9a8 d8d9 a8a9");
    const verdict = { winner: "black", reason: "perpetual check" };
    assert.deepEqual(game.cycle(), { plies: 4, verdict, red: "check", black: null, chased: [] });
    assert.equal(game.repetitionCount, 2);
  });

  test(`${name}: the other games end`, () => {
    const renju = new Gomoku("renju");
    "g8 a1 i8 a3 h7 a5 h9 a7".split(" ").forEach((move) => renju.play(move));
    assert.deepEqual(Object.keys(renju.forbiddenPoints()), ["h8"]);
    renju.play("h8");
    assert.equal(Gomoku.fromText(renju.toText()).outcome.winner, "white");

    const noughts = new TicTacToe();
    [0, 3, 1, 4, 2].forEach((cell) => noughts.play(cell));
    assert.deepEqual([noughts.outcome.winner, noughts.cells()[3], noughts.legalMoves()], ["X", "O", []]);

    const nim = new Nim([2 ** 40, 2], "any", true);
    assert.deepEqual(nim.legalMoves(1).length, 1);
    assert.throws(() => nim.legalMoves(), /smaller limit/);
    nim.play(`1:${2 ** 40}`);
    nim.play("2:2");
    assert.deepEqual([nim.heaps, nim.outcome.winner], [[0, 0], "first"]);
  });

  test(`${name}: bad arguments throw and change nothing`, () => {
    const game = new Xiangqi();
    assert.throws(() => new Xiangqi("9/9 w"), /fen/);
    assert.throws(() => game.play("a0a9"), /a0a9: it is illegal/);
    assert.throws(() => game.play(7), /expected a string/);
    for (const depth of [-1, 1.5, 256, NaN]) assert.throws(() => game.perft(depth), /from 0 to 255/);
    assert.throws(() => new Gomoku("renju", 99), /99/);
    assert.throws(() => new TicTacToe().play(2 ** 32), /whole number/);
    assert.throws(() => new Nim([-1]), /whole number/);
    assert.equal(game.legalMoves().length, 44);
  });
}

test("code that calls init, as for a browser, runs in Node too", async () => {
  assert.ok((await init()).memory);
});

test("the rules come without the networks", () => {
  const read = (path) => readFileSync(new URL(path, import.meta.url));
  const weights = read("../../src/xiangqi/eval/network/qipan.nnue").subarray(10_000, 10_032);
  assert.ok(read("../dist/qipan_bg.wasm").includes(weights));
  assert.ok(!read("../dist/rules_bg.wasm").includes(weights));
  assert.ok(read("../dist/rules_bg.wasm").length < 800_000);
});

test("a search reports its progress and keeps its limits", () => {
  const [engine, depths] = [new XiangqiEngine(), []];
  const report = engine.search(new Xiangqi(), { depth: 6, lines: 2, onProgress: ({ depth }) => depths.push(depth) });
  assert.deepEqual([depths.at(-1), report.depth, report.lines.length], [6, 6, 2]);
  assert.equal(engine.search(new Xiangqi(), { nodes: 5_000 }).nodes, 5_000);
  assert.ok(engine.search(new Xiangqi(), { timeMs: 50 }).timeMs >= 50);
  assert.equal(engine.search(new Xiangqi(MATE_IN_ONE), { depth: 3 }).score.winIn, 1);
  assert.equal(engine.mate(new Xiangqi(MATE_IN_ONE), { timeMs: 10_000 }).verdict, "found");
  assert.equal(engine.mate(new Xiangqi(), { timeMs: 10_000 }, 1).verdict, "none");
});

test("an engine outlives bad options and a callback that throws", () => {
  const [engine, game] = [new XiangqiEngine(1), new Xiangqi()];
  assert.throws(() => engine.search(game, {}), /give a limit/);
  assert.throws(() => engine.search(game), /expected an object/);
  assert.throws(() => engine.search(game, { time: 1 }), /time is none of the options/);
  assert.throws(() => engine.search(game, { depth: 1, level: 9 }), /level/);
  assert.throws(() => engine.search(game, { depth: 99, onProgress: () => assert.fail("enough") }), /enough/);
  assert.throws(() => engine.setNetwork(new Uint8Array(9)), /network/);
  assert.throws(() => new XiangqiEngine(5_000), /cannot allocate/);
  assert.ok(game.legalMoves().includes(engine.search(game, { depth: 9, level: 2 }).bestMove));
});

test("the gomoku engine and the solvers answer", () => {
  const engine = new GomokuEngine();
  assert.equal(engine.search(Gomoku.fromText(OPEN_THREE), { depth: 4 }).score.winIn, 3);
  assert.equal(engine.solve(Gomoku.fromText(OPEN_THREE), { timeMs: 10_000 }, "fours").moves.length, 3);
  assert.equal(engine.solve(new Gomoku(), { timeMs: 10 }).verdict, "unknown");
  assert.equal(new TicTacToe(4, 3, 3).solve(10_000).value, "win");
  assert.equal(new TicTacToe(8, 8, 5).solve(10).value, null);
  assert.equal(TicTacToe.fromText("tictactoe 1; x 0 1; o 3 4").chooseMove(8, 0, 100), 2);
  assert.deepEqual(new NimSolver("any").winningMoves([1, 2, 4]), ["3:1"]);
  assert.equal(new NimSolver("octal:0.77").value([2 ** 40 * 12 + 82]), 2);
});

test("records are written and read, and a broken game costs no other", () => {
  const game = new Xiangqi("startpos moves h2e2 h9g7");
  const broken = '[Event "broken"]\n\n1. a0a9 *\n\n';
  const { records, errors } = qipan.readXiangqi(broken + game.toPgn("chinese"));
  assert.deepEqual([errors.length, records.length, records[0].game], [1, 1, game.toText()]);
  assert.deepEqual(records[0].nodes[2], { move: "h9g7", ply: 2, comment: "" });
  const gomoku = Gomoku.fromText(OPEN_THREE);
  assert.equal(qipan.readGomoku(Buffer.from(gomoku.toSgf())).records[0].game, gomoku.toText());
  assert.throws(() => qipan.readGomoku(7), /Uint8Array/);
});
