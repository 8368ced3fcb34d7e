// A board as a picture that needs no style sheet.

const PIXELS = 900;
/** What is there only to help with the next move. */
const PASSING = ".arrow, .advice, .cursor, .ghost, .selected, .target, .capture";
const STYLES = [
  ...["fill", "fill-rule", "stroke", "stroke-width", "stroke-linecap", "opacity", "filter"],
  ...["font-family", "font-size", "font-weight", "text-anchor", "paint-order"],
];

/** @type {(board: HTMLElement) => Promise<HTMLCanvasElement>} */
export const diagramOf = async (board) => {
  const shown = /** @type {SVGSVGElement} */ (board.querySelector("svg"));
  const copy = /** @type {SVGSVGElement} */ (shown.cloneNode(true));
  const originals = shown.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, place) => {
    const style = getComputedStyle(originals[place]);
    for (const name of STYLES) element.setAttribute(name, style.getPropertyValue(name));
    if (style.scale !== "none") element.setAttribute("transform", `scale(${style.scale})`);
  });
  copy.querySelectorAll(PASSING).forEach((element) => element.remove());

  const { width, height } = shown.viewBox.baseVal;
  const size = { width: PIXELS, height: Math.round((PIXELS * height) / width) };
  for (const [name, value] of Object.entries(size)) copy.setAttribute(name, `${value}`);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas;
};
