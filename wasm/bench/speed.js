// Compares the search's speed with the native engine's: `node bench/speed.js UCCI [ROUNDS]`.

import { execFileSync } from "node:child_process";
import { Xiangqi, XiangqiEngine } from "qipan";

const NODES = 300_000;
const FENS = [
  "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w",
  "r2akab2/9/1cn1b1n2/p3p1p1p/2p4r1/6P2/P1P1P2cP/N1C1C1N2/4A4/1RB1KABR1 w",
  "3akab2/9/4b1n2/p3R3p/2r3p2/5N3/P3P3P/1c2B1C2/4A4/2BAK4 w",
];
const [ucci, rounds = "5"] = process.argv.slice(2);

/** @param {string} fen */
function nativeSpeed(fen) {
  const output = String(execFileSync(ucci, ["uci", `position fen ${fen}`, `go nodes ${NODES}`]));
  return Number([...output.matchAll(/nps (\d+)/g)].at(-1)?.[1]);
}

/** @param {string} fen */
function ownSpeed(fen) {
  const engine = new XiangqiEngine();
  const { nodes, timeMs } = engine.search(new Xiangqi(fen), { nodes: NODES });
  engine.free();
  return Math.round((1000 * nodes) / timeMs);
}

let product = 1;
for (const fen of FENS) {
  // The best round is the one that other work disturbed least.
  let [native, own] = [0, 0];
  for (let round = 0; round < Number(rounds); round++) {
    [native, own] = [Math.max(native, nativeSpeed(fen)), Math.max(own, ownSpeed(fen))];
  }
  console.log(`${own} against ${native} nodes/s: ${(own / native).toFixed(2)}  ${fen}`);
  product *= own / native;
}
console.log(`geometric mean ${(product ** (1 / FENS.length)).toFixed(2)}`);
