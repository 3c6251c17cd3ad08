// Builds elements. Text only ever becomes text nodes, so nothing of the student's is parsed as HTML.

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes A function listens to the event of its name.
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (child) element.append(child);
  }
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} id By which it gets the focus back when the page is redrawn.
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function button(id, attributes, ...children) {
  return html("button", { id, type: "button", ...attributes }, ...children);
}

/** @param {string} id */
export function part(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no part called ${id}.`);
  return element;
}

/**
 * Replaces what a part of the page holds. An empty part is hidden.
 * @param {string} id
 * @param {Child[]} children
 */
export function fill(id, ...children) {
  part(id).replaceChildren();
  filled(part(id), {}, children).hidden = !children.some(Boolean);
}

/**
 * Text in which `backticks` stand for code, as in findings.
 * @param {string} text
 */
export function withCode(text) {
  return text.split(/`([^`\n]*)`/).map((it, index) => (index % 2 ? html("code", {}, it) : it));
}
