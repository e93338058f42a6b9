// The pieces that the phases of a battle share.

import { el, icon, picture } from "../dom.js";
import { chip } from "../parts.js";

/** @import { Child } from "../dom.js" */
/** @import { App, Button } from "../types.js" */
/** @import { Choice, Kind, Pressable, Tile } from "./war_types.js" */

/** What is refused stays pressable, and says why.
 * @param {Pressable} thing @param {App} app */
export function press({ move, refusal }, app) {
  if (refusal) app.tell(refusal, "bad");
  else app.move(move);
}

/** A bug or a base.
 * @param {Tile} piece @param {() => void} [onclick] */
export function tile(piece, onclick) {
  const isBase = piece.coins !== undefined;
  return el(
    `${onclick ? "button" : "span"}.tile.${piece.color}.${isBase ? "base" : "bug"}`,
    { "aria-label": piece.name, classes: { chosen: piece.isChosen, refused: piece.refusal }, onclick },
    picture(piece.picture, "figure"),
    isBase ? el("b.coins", {}, icon("coin"), piece.coins) : strength(piece),
    piece.done && el("span.done", {}, icon(piece.done, "white")),
  );
}

/** @param {Partial<Kind>} kind */
function strength({ attack, defence }) {
  return [el("b.attack", {}, attack), el("b.defence", {}, defence)];
}

/** @param {Kind} kind @param {Child | Child[]} end @param {string} [note] in place of its numbers */
export function bugRow(kind, end, note) {
  const talents = kind.talents.map((talent) => el("span", { title: talent.label }, icon(talent.icon)));
  const numbers = el("span.numbers", {}, icon("move"), kind.reach, strength(kind), talents);
  const facts = el("span.facts", {}, el("b.who", {}, kind.name), note ? el("small", {}, note) : numbers);
  return el("span.row", {}, picture(kind.picture, "figure"), facts, end);
}

/** @param {Child} value @param {Button[]} steps down and up, or none @param {App} app */
export function stepper(value, steps, app) {
  const [down, up] = steps.map((step) =>
    el(
      "button.round",
      {
        "aria-label": step.label,
        "data-repeats": true,
        classes: { refused: step.refusal },
        onclick: () => press(step, app),
      },
      icon(step.icon),
    ),
  );
  return el("span.stepper", {}, down, el("b", {}, value), up);
}

/** @param {Choice[]} all @param {App} app */
export function choices(all, app) {
  return el(
    "div.chips",
    {},
    all.map((choice) => chip(choice.label, choice.isChosen, () => app.move(choice.move))),
  );
}
