// A click goes to the control that the player aimed at, however the page changes meanwhile.

const CONTROLS = "button, a, label, select, [role=application]";
/** A press that lasts longer holds nothing up. */
const LONGEST_PRESS_MS = 500;

/** @type {Element | null} */
let pressed = null;
/** @type {number | undefined} */
let releaseTimer;
/** @type {Map<Element, () => void>} The latest change to each part around the pressed control. */
const postponed = new Map();

/** @type {(event: Event) => Element | null} */
const controlOf = ({ target }) => (target instanceof Element ? target.closest(CONTROLS) : null);

/** Changes `element` now, or once the control in it is let go. @type {(element: Element, change: () => void) => void} */
export const afterPress = (element, change) => {
  if (element.contains(pressed)) postponed.set(element, change);
  else change();
};

/** @type {() => void} */
const release = () => {
  clearTimeout(releaseTimer);
  pressed = null;
  for (const change of postponed.values()) change();
  postponed.clear();
};

/** @type {(milliseconds: number) => void} */
const releaseIn = (milliseconds) => {
  clearTimeout(releaseTimer);
  releaseTimer = setTimeout(release, milliseconds);
};

/** @type {() => void} */
export const watchPresses = () => {
  /** @type {Element | null} Where a double click began. */
  let first = null;
  let isStray = false;

  /** @type {(event: Event) => void} */
  const press = (event) => {
    release();
    pressed = controlOf(event);
    releaseIn(LONGEST_PRESS_MS);
  };
  /** The second half of a double click is stray if the first has put another control there. @type {(event: MouseEvent) => void} */
  const count = (event) => {
    if (event.detail <= 1) first = controlOf(event);
    isStray = controlOf(event) !== first;
    if (!isStray) return;
    event.preventDefault();
    // A board has begun its gesture already.
    event.target?.dispatchEvent(new PointerEvent("pointercancel", { bubbles: true }));
  };
  /** @type {(event: MouseEvent) => void} */
  const click = (event) => {
    if (event.detail <= 1 || !isStray) return;
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener("pointerdown", press, true);
  window.addEventListener("mousedown", count, true);
  window.addEventListener("click", click, true);
  window.addEventListener("click", release);
  for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, () => releaseIn(0));
};
