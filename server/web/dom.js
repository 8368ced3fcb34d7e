// Building elements. Strings always become text nodes, so users' text is never markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | EventListener>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 * @returns {E}
 */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child !== false && child != null);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens to the event that its `on…` key names.
 * @returns {E}
 */
function dress(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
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

/** @type {(label: Child | Child[], action: () => unknown, attributes?: Attributes) => HTMLButtonElement} */
export const button = (label, action, attributes = {}) =>
  h("button", { type: "button", onclick: () => action(), ...attributes }, label);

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

/**
 * Redraws `element`, and keeps the keyboard on the control that takes the focused one's place.
 * @type {(element: HTMLElement, ...children: (Child | Child[])[]) => void}
 */
export const redraw = (element, ...children) => {
  /** @type {() => HTMLElement[]} */
  const controls = () => [...element.querySelectorAll("button")];
  const place = controls().findIndex((control) => control === document.activeElement);
  fill(element, ...children);
  controls()[place]?.focus({ preventScroll: true });
};

/** @type {(title: string, ...children: (Child | Child[])[]) => HTMLDialogElement} */
export const openDialog = (title, ...children) => {
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, h("h2", {}, title), ...children);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
};
