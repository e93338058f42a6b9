// A card's face.

import { el, icon, picture } from "./dom.js";

/** @import { Color, Face } from "./types.js" */

const DARK_LETTERING = ["yellow", "orange", "gold"];
const LONG_NAME = 9; // letters that fit at the full size

/** @param {Face} face */
export function card(face) {
  const [first, middle, last] = face.name;
  const letters = [...face.name.join("")].length;
  return el(
    `span.card.${face.color}`,
    { vars: { fit: Math.min(1, LONG_NAME / letters) } },
    picture(`/art/${face.color}/card/${face.color === "gold" ? "face-foil" : "face"}.svg`, "paper"),
    picture(face.picture, "bug"),
    corner(face),
    power(face),
    el("span.name", { dir: "auto" }, el("b", {}, first), middle, last && el("b", {}, last)),
    el("span.color", {}, symbolOf(face), face.colorName),
  );
}

/** @param {Record<string, string>} words */
export function cardBack(words) {
  return el(
    "span.card.back",
    {},
    picture("/art/red/card/back.svg", "paper"),
    picture("/art/red/species/ladybug.svg", "bug"),
    el("span.title", {}, el("b", {}, words.backFirst), words.backSecond),
  );
}

/** Lies on a card for which a color was named.
 * @param {Color} named */
export function colorTag(named) {
  return el(`span.tag.above.${named.color}`, {}, symbolOf(named), named.label);
}

/** @param {{ color: string, symbol: string }} tint */
function symbolOf({ color, symbol }) {
  return icon(symbol, DARK_LETTERING.includes(color) ? "ink" : "white");
}

/** @param {Face} face */
export function spoken(face) {
  return `${face.colorName} ${face.name.join("")} ${face.number}`.trim();
}

/** @param {Face} face */
function corner(face) {
  if (face.isSum) return el("span.sum", { classes: { long: face.number.length > 7 } }, face.number);
  if (!face.number) {
    const art = { hunter: "any-color", king: "king" }[face.power ?? ""];
    return el("span.number", {}, art ? picture(`/art/${face.color}/card/${art}.svg`) : icon(face.symbol));
  }
  const dots = Array.from({ length: face.dots }, () => el("i"));
  return el("span.number", {}, face.number, dots.length > 0 && el("span.dots", {}, dots));
}

/** @param {Face} face */
function power({ power: kind, strength }) {
  if (!kind || kind === "hunter" || kind === "king") return el("span");
  if (kind === "penalty") return el("span.power", {}, `+${strength}`);
  return el("span.power", {}, icon(kind, "cream"), strength > 0 && strength);
}

/** @param {number} count @param {string} label */
export function reserve(count, label) {
  return el("span.reserve", {}, el("b", {}, icon("cards", "cream"), count), label);
}
