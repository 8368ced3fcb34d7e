// The page plays Red. It loads only the rules, and leaves the engine to a worker.

import init, { Xiangqi } from "../dist/rules.js";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

await init();
let game = new Xiangqi();
let worker = startWorker();
let chosen = "";

const points = [..."9876543210"].flatMap((rank) => [..."abcdefghi"].map((file) => point(file + rank)));
element("points").append(...points);
element("restart").onclick = restart;
draw();

/** @param {string} square */
function point(square) {
  const button = Object.assign(document.createElement("button"), { name: square, ariaLabel: square });
  button.onclick = () => choose(square);
  return button;
}

/** @param {string} square */
function choose(square) {
  if (game.turn !== "red" || game.outcome) return;
  const moves = game.legalMoves();
  if (moves.includes(chosen + square)) {
    game.play(chosen + square);
    if (!game.outcome) worker.postMessage(game.toText());
  }
  chosen = moves.some((move) => move.startsWith(square)) ? square : "";
  draw();
}

function startWorker() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onerror = (event) => (element("status").textContent = `The engine failed. ${event.message ?? ""}`);
  started.onmessage = (/** @type {MessageEvent<import("./worker.js").News>} */ { data: { report, isLast } }) => {
    if (!report.bestMove) return;
    element("thoughts").textContent = `Depth ${report.depth}: ${game.notate(report.bestMove, "chinese")}`;
    if (isLast) {
      game.play(report.bestMove);
      draw();
    }
  };
  return started;
}

function restart() {
  // A search cannot be interrupted, so its worker is replaced.
  worker.onmessage = null;
  worker.terminate();
  worker = startWorker();
  game = new Xiangqi();
  chosen = element("thoughts").textContent = "";
  draw();
}

function draw() {
  const { outcome, turn } = game;
  const moves = game.legalMoves();
  element("picture").innerHTML = game.svg();
  for (const button of points) {
    button.classList.toggle("chosen", button.name === chosen);
    button.classList.toggle("target", moves.includes(chosen + button.name));
  }
  const result = outcome && `${outcome.winner ? `A win for ${outcome.winner}` : "A draw"}: ${outcome.reason}`;
  element("status").textContent = result ?? (turn === "red" ? "Your move" : "Thinking…");
}
