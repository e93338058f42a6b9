// Builds elements, and brings the page up to date with them. Text is only ever set as text.

/** @typedef {Node | string | number | false | null | undefined} Child */

const HANDLERS = /** @type {const} */ ([
  "onclick",
  "oninput",
  "onsubmit",
  "onpointerdown",
  "onpointermove",
  "onpointerup",
  "onpointercancel",
]);

/**
 * @param {string} name a tag with its classes, such as "p.note.bad"
 * @param {Record<string, unknown>} [props] attributes, handlers, `classes` to switch, and `vars` for the styles
 * @param {...(Child | Child[])} children
 */
export function el(name, props = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(props)) {
    if (key === "classes") {
      for (const [each, on] of Object.entries(value ?? {})) node.classList.toggle(each, Boolean(on));
    } else if (key === "vars") {
      for (const [each, to] of Object.entries(value ?? {})) node.style.setProperty(`--${each}`, String(to));
    } else if (key.startsWith("on")) {
      Object.assign(node, { [key]: value });
    } else if (value !== false && value !== null && value !== undefined) {
      node.setAttribute(key, value === true ? "" : String(value));
    }
  }
  const shown = children.flat().filter((child) => child || child === 0);
  node.append(...shown.map((child) => (child instanceof Node ? child : String(child))));
  return node;
}

/** @param {string} source @param {string} [classes] */
export function picture(source, classes = "") {
  return el(`img.${classes}`, { src: source, alt: "", draggable: "false" });
}

/** @param {string} name @param {string} [color] */
export function icon(name, color = "ink") {
  return picture(`/art/${color}/icons/${name}.svg`, "icon");
}

/**
 * Changes only what differs, so that a tap under way, typed text and a scrolled hand outlive a new view.
 * @param {HTMLElement} old
 * @param {HTMLElement} fresh
 */
export function patch(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The content security policy allows a style only through its object.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const handler of HANDLERS) Object.assign(old, { [handler]: fresh[handler] });
  const wanted = [...fresh.childNodes];
  for (const extra of [...old.childNodes].slice(wanted.length)) extra.remove();
  wanted.forEach((child, index) => {
    const present = old.childNodes[index];
    if (!present) old.append(child);
    else if (present instanceof HTMLElement && child instanceof HTMLElement && isSame(present, child)) {
      patch(present, child);
    } else if (!present.isEqualNode(child)) present.replaceWith(child);
  });
}

/** An element with another `data-key` is made anew, so its animation plays.
 * @param {HTMLElement} one @param {HTMLElement} other */
function isSame(one, other) {
  return one.tagName === other.tagName && one.dataset.key === other.dataset.key;
}

/** Those that were asked for while the network was away. */
export function reloadBrokenPictures() {
  for (const image of document.images) {
    if (image.complete && !image.naturalWidth) image.replaceWith(image.cloneNode());
  }
}
