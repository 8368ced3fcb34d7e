// The first player's chances along a line.

import { fill, svg } from "../dom.js";
import { t } from "../words.js";

/** @import { Step } from "../study.js" */

const [WIDTH, HEIGHT] = [400, 80];

/** @type {(go: (step: Step) => void) => { element: SVGElement, show: (line: Step[], current: Step) => void }} */
export const evaluationGraph = (go) => {
  /** @type {Step[]} */
  let steps = [];
  const element = svg("svg", {
    class: "graph",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": t("graph"),
  });
  element.addEventListener("click", (event) => {
    const box = element.getBoundingClientRect();
    const step = steps[Math.round(((event.clientX - box.left) / box.width) * (steps.length - 1))];
    if (step) go(step);
  });
  return {
    element,
    show(line, current) {
      steps = line;
      /** @type {(ply: number) => number} */
      const x = (ply) => (ply * WIDTH) / Math.max(1, line.length - 1);
      const points = line.flatMap(({ score }, ply) =>
        score ? [[x(ply), 2 + (HEIGHT - 4) * (1 - score.chances)]] : [],
      );
      const area = [[points[0]?.[0], HEIGHT / 2], ...points, [points.at(-1)?.[0], HEIGHT / 2]];
      fill(
        element,
        svg("path", { class: "axis", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
        points.length > 1 && [
          svg("polygon", { points: area.join(" ") }),
          svg("polyline", { points: points.join(" ") }),
        ],
        svg("path", { class: "now", d: `M${x(line.indexOf(current))} 0V${HEIGHT}` }),
      );
    },
  };
};
