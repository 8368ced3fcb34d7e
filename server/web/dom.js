// Building elements. Strings always become text nodes, so users' text is never markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | EventListener>} Attributes */

/** @type {(children: (Child | Child[])[]) => Node[]} */
export const nodesOf = (children) =>
  children
    .flat()
    .filter((child) => child !== false && child != null)
    .map((child) => (child instanceof Node ? child : new Text(String(child))));

/**
 * Replaces all that is in `element`. What has controls in it is updated by `redraw` instead.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 * @returns {E}
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
  return element;
}

/** @type {WeakMap<Element, Record<string, EventListener>>} By event, so that they can be replaced. */
const listeners = new WeakMap();

/** @type {(this: Element, event: Event) => void} */
function dispatch(event) {
  listeners.get(this)?.[event.type]?.(event);
}

/** @type {(element: Element, byEvent: Record<string, EventListener>) => void} */
const listen = (element, byEvent) => {
  listeners.set(element, byEvent);
  for (const type of Object.keys(byEvent)) element.addEventListener(type, dispatch);
};

/** @type {(from: Element, to: Element) => void} */
export const copyListeners = (from, to) => listen(to, listeners.get(from) ?? {});

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens to the event that its `on…` key names.
 * @returns {E}
 */
function dress(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") listen(element, { ...listeners.get(element), [name.slice(2)]: value });
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function h(tag, attributes = {}, ...children) {
  return fill(dress(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 * @returns {SVGElementTagNameMap[T]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * A `disabled` button only says so, since the browser would take the focus from a real one.
 * @type {(label: Child | Child[], action: () => unknown, attributes?: Attributes) => HTMLButtonElement}
 */
export const button = (label, action, { disabled, ...attributes } = {}) =>
  h(
    "button",
    { type: "button", onclick: () => disabled || action(), "aria-disabled": !!disabled && "true", ...attributes },
    label,
  );

/** @type {(attributes: Attributes, submit: () => unknown, ...children: (Child | Child[])[]) => HTMLFormElement} */
export const form = (attributes, submit, ...children) => {
  const element = h("form", attributes, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
};

/** @type {(label: string, control: Child) => HTMLLabelElement} */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/** @type {(name: string, options: [string | number, string][], chosen: string | number) => HTMLSelectElement} */
export const select = (name, options, chosen) =>
  h(
    "select",
    { name },
    options.map(([value, label]) => h("option", { value, selected: `${value}` === `${chosen}` }, label)),
  );

/** @type {(title: string, ...children: (Child | Child[])[]) => HTMLDialogElement} */
export const openDialog = (title, ...children) => {
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, h("h2", {}, title), ...children);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
};
