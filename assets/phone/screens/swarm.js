// Swarm: tap a card, then a pile. Both act when the finger comes down, since every moment counts.

import { card, cardBack, colorTag, reserve, spoken } from "../card.js";
import { el, icon } from "../dom.js";
import { avatar, header, rowsOfBugs } from "../parts.js";

/** @import { App, Color, Face, Frame, Look, RowsOfBugs } from "../types.js" */

/**
 * @typedef {object} Swarm
 * @property {string} heading
 * @property {boolean} isPaused
 * @property {string} prompt
 * @property {({ id: string, color: string, face: Face, named: Color | false } | null)[]} piles face down during the countdown
 * @property {({ id: string, face: Face, glows: boolean } | null)[]} hand by slot
 * @property {(Look & { cards: number })[]} racers
 * @property {number} reserve
 * @property {RowsOfBugs | null} sum
 *
 * @typedef {Frame & Swarm} View
 */

const FLIGHT = 400; // milliseconds for which a thrown card is shown as gone

/** @type {{ slot: number, id: string } | null} */
let picked = null;
/** @type {Map<number, string>} */
const inTheAir = new Map();

/** @param {View} view @param {App} app */
export function swarm(view, app) {
  if (picked && view.hand[picked.slot]?.id !== picked.id) picked = null;
  const piles = view.piles.map((pile, index) => {
    if (!pile) return el("span.pile", {}, cardBack(view.words));
    const props = { onpointerdown: () => throwAt(view, app, index), "aria-label": spoken(pile.face) };
    return el(`button.pile.${pile.color}`, props, card(pile.face), pile.named && colorTag(pile.named));
  });
  return el(
    "div.table.swarm",
    { classes: { paused: view.isPaused } },
    header(view, app, view.heading, !view.isPaused),
    race(view),
    el("section.piles", { vars: { columns: piles.length } }, piles, view.sum && rowsOfBugs(view.sum)),
    el(
      "p.advice",
      { role: "status" },
      el("span", {}, view.prompt),
      reserve(view.reserve, view.words.reserve),
    ),
    el(
      "div.hand",
      { vars: { columns: 3 } },
      view.hand.map((_, slot) => inHand(view, app, slot)),
    ),
  );
}

/** In two lanes, and staggered as on a starting grid, so that level racers can be told apart.
 * @param {View} view */
function race({ racers, me }) {
  const most = Math.max(...racers.map((racer) => racer.cards), 1);
  const own = racers.find((racer) => racer.color === me?.color);
  const bugs = racers.map((racer, seat) => {
    const vars = { behind: racer.cards / most, lane: seat % 2, row: Math.floor(seat / 2) };
    return el("span.racer", { vars, classes: { own: racer === own } }, avatar(racer));
  });
  return el("div.race", {}, el("b", {}, icon("cards", "cream"), own?.cards), el("div.track", {}, bugs));
}

/** @param {View} view @param {App} app @param {number} slot */
function inHand(view, app, slot) {
  const held = view.hand[slot];
  if (!held) return el("span.held");
  const onpointerdown = () => {
    picked = { slot, id: held.id };
    app.redraw();
  };
  const classes = { glows: held.glows, picked: picked?.slot === slot, sent: inTheAir.get(slot) === held.id };
  return el("button.held", { classes, onpointerdown, "aria-label": spoken(held.face) }, card(held.face));
}

/** @param {View} view @param {App} app @param {number} pile */
function throwAt(view, app, pile) {
  if (!picked || view.isPaused) return app.tell(view.isPaused ? view.prompt : view.words.pickFirst);
  const { slot, id } = picked;
  app.move({ type: "throw", slot, card: id, pile, on: view.piles[pile]?.id });
  picked = null;
  inTheAir.set(slot, id);
  app.redraw();
  setTimeout(() => {
    inTheAir.delete(slot);
    app.redraw();
  }, FLIGHT);
}
