// Takes the text of a game, and answers with the reports of a search.

import init, { Xiangqi, XiangqiEngine } from "../dist/qipan.js";

/** @typedef {{ report: import("../dist/qipan.js").Report, isLast: boolean }} News */

// Awaiting this here would lose the messages that arrive meanwhile.
const loading = init().then(() => new XiangqiEngine());

onunhandledrejection = (event) => reportError(event.reason);

onmessage = async (/** @type {MessageEvent<string>} */ { data }) => {
  const engine = await loading;
  const report = engine.search(new Xiangqi(data), {
    timeMs: 1000,
    onProgress: (report) => postMessage({ report, isLast: false }),
  });
  postMessage({ report, isLast: true });
};
