// UCCI names the native engine.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Xiangqi, XiangqiEngine } from "qipan";

test("the vector code gives the native engine's very search", () => {
  for (const moves of ["", "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 h0h6 c6c5", "b2b9 a9b9 h2h9 i9h9 a0a2 b7e7"]) {
    const commands = ["uci", `position startpos moves ${moves}`, "go depth 9"];
    const output = execFileSync(process.env.UCCI ?? "../target/release/ucci", commands);
    const [, nodes, line] = [...String(output).matchAll(/nodes (\d+).* pv (.*)/g)].at(-1);
    const report = new XiangqiEngine().search(new Xiangqi(`startpos moves ${moves}`), { depth: 9 });
    assert.deepEqual([report.nodes, report.lines[0].moves.join(" ")], [Number(nodes), line]);
  }
});
