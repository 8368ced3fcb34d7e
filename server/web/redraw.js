// Updating the page in place, so that a control keeps its focus and its half-made click.

import { copyListeners, nodesOf } from "./dom.js";
import { afterPress } from "./presses.js";

/** @import { Child } from "./dom.js" */

/**
 * Nodes with the same identity stand for the same thing. It is the `data-key` if there is one,
 * or else a control's label and any other element's first class.
 * @type {(node: Node) => string}
 */
const identity = (node) => {
  if (!(node instanceof Element)) return node.nodeName;
  const name = node.matches("button, a") ? (node.ariaLabel ?? node.textContent) : node.classList[0];
  return `${node.nodeName} ${node.getAttribute("data-key") ?? name}`;
};

/** @type {(shown: Node, wanted: Node) => void} */
const update = (shown, wanted) => {
  if (!(shown instanceof Element && wanted instanceof Element)) {
    if (shown.nodeValue !== wanted.nodeValue) shown.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of shown.getAttributeNames()) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of wanted.attributes)
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  copyListeners(wanted, shown);
  updateChildren(shown, [...wanted.childNodes]);
};

/** @type {(parent: Element, wanted: Node[]) => void} */
const updateChildren = (parent, wanted) => {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = identity(node);
    (spare.get(key) ?? spare.set(key, []).get(key))?.push(node);
  }
  const nodes = wanted.map((node) => {
    const shown = spare.get(identity(node))?.shift();
    if (shown) update(shown, node);
    return shown ?? node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
};

/**
 * Makes `element` show `children`, which are new nodes and serve only as a pattern where it has
 * their like. The focus stays on its control or goes nowhere: never to another.
 * @type {(element: Element, ...children: (Child | Child[])[]) => void}
 */
export const redraw = (element, ...children) =>
  afterPress(element, () => {
    const focused = document.activeElement;
    updateChildren(element, nodesOf(children));
    // A node loses the focus when it is moved.
    if (focused !== document.activeElement && focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  });

/**
 * For parts that hold state of their own: replaces them, and moves the focus to the same control.
 * @type {(element: Element, ...children: (Child | Child[])[]) => void}
 */
export const rebuild = (element, ...children) => {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...nodesOf(children));
  const controls = /** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll("button, select"));
  if (focused) [...controls].find((control) => identity(control) === identity(focused))?.focus({ preventScroll: true });
};
