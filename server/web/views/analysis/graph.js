// The first player's chances along a line, with its mistakes.

import { fill, svg } from "../../dom.js";
import { FAULTS, markOf } from "../../study/steps.js";
import { t } from "../../words.js";

/** @import { Step } from "../../study/steps.js" */

const [WIDTH, HEIGHT, MARGIN] = [400, 80, 5];

/** The unbroken stretches of steps that have a score. @type {(line: Step[]) => Step[][]} */
const stretchesOf = (line) => {
  /** @type {Step[][]} */
  const stretches = [];
  for (const step of line.filter(({ score }) => score)) {
    if (step.parent?.score) stretches.at(-1)?.push(step);
    else stretches.push([step]);
  }
  return stretches;
};

/** @type {(go: (step: Step) => void) => { element: SVGElement, show: (line: Step[], current: Step) => void }} */
export const evaluationGraph = (go) => {
  /** @type {Step[]} */
  let steps = [];
  const element = svg("svg", {
    class: "graph",
    viewBox: `${-MARGIN} 0 ${WIDTH + 2 * MARGIN} ${HEIGHT}`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": t("graph"),
  });
  element.addEventListener("click", (event) => {
    const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(element.getScreenCTM()?.inverse());
    go(steps[Math.max(0, Math.min(steps.length - 1, Math.round((x / WIDTH) * (steps.length - 1))))]);
  });

  /** @type {(step: Step) => number} */
  const x = (step) => (step.depth * WIDTH) / Math.max(1, steps.length - 1);
  /** @type {(step: Step) => string} */
  const point = (step) => `${x(step)},${MARGIN + (HEIGHT - 2 * MARGIN) * (1 - (step.score?.chances ?? 0.5))}`;
  /** @type {(stretch: Step[]) => SVGElement[]} */
  const curve = (stretch) => {
    const points = stretch.map(point).join(" ");
    const [left, right] = [stretch[0], stretch[stretch.length - 1]].map((step) => `${x(step)},${HEIGHT / 2}`);
    // With its first point twice, a lone score shows as a dot.
    return [
      svg("polygon", { points: `${left} ${points} ${right}` }),
      svg("polyline", { points: `${point(stretch[0])} ${points}` }),
    ];
  };

  return {
    element,
    show(line, current) {
      steps = line;
      const faults = line.filter((step) => step.score && FAULTS.some((glyph) => markOf(step) === glyph));
      fill(
        element,
        svg("path", { class: "axis", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
        stretchesOf(line).flatMap(curve),
        svg("path", { class: "now", d: `M${x(current)} 0V${HEIGHT}` }),
        faults.map((step) => svg("path", { class: `fault mark-${markOf(step)}`, d: `M${point(step)}h0` })),
      );
    },
  };
};
