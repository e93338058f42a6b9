// Cards and Party. A tap on a card shows what there is to say about it, and a second tap plays it.

import { card, colorTag, reserve, spoken } from "../card.js";
import { el, icon } from "../dom.js";
import { actionButton, avatar, header, playerList, roundButton, rowsOfBugs, sheet } from "../parts.js";

/** @import { App, Button, Color, Face, Frame, Look, RowsOfBugs, Standing } from "../types.js" */

/**
 * @typedef {{ id: string, face: Face, glows: boolean | null, refusal: string | null, about: string, why: string,
 *   asks: "color" | "player" | null }} Held
 * @typedef {Look & { seat: number, cards: number, hasTurn: boolean, isNext: boolean, canBeNamed: boolean }} Other
 *
 * @typedef {object} Cards
 * @property {number} entries
 * @property {boolean} myTurn
 * @property {string} heading
 * @property {string} prompt
 * @property {Face} top
 * @property {string} reason
 * @property {Color | false} named
 * @property {number} penalty
 * @property {Other[]} others
 * @property {Held[]} hand
 * @property {Standing[] | null} standings in place of the hand, once that is over for this player
 * @property {number} reserve
 * @property {Color[]} colors
 * @property {Button[]} buttons
 * @property {{ cards: Face[], why: string, sum: RowsOfBugs | null, cost: string } | null} miss
 *
 * @typedef {Frame & Cards} View
 */

const ANSWER_TIME = 1000; // milliseconds for which a played card stays out of the hand without an answer
const MOST_IN_THREE_COLUMNS = 6;

/** What the player is doing with the hand of one view.
 * @type {{ entries: number, picked: number, stage: "picked" | "choosing" | "sent" }} */
let doing = { entries: -1, picked: -1, stage: "picked" };

/** @param {View} view @param {App} app */
export function cards(view, app) {
  if (doing.entries !== view.entries) doing = { entries: view.entries, picked: -1, stage: "picked" };
  const picked = view.hand[doing.picked];
  const hint = () => app.move({ type: "press", button: "hint", entries: view.entries });
  const columns = view.hand.length > MOST_IN_THREE_COLUMNS ? 4 : 3;
  const hand = view.hand.map((held, index) => inHand(view, app, held, index));
  return el(
    "div.table.cards",
    {},
    header(view, app, view.heading, view.myTurn, roundButton(view.words.hint, "hint", hint)),
    middle(view, app),
    el(
      "p.advice",
      { role: "status" },
      advice(view, picked),
      view.reserve > 0 && !view.standings && reserve(view.reserve, view.words.reserve),
    ),
    view.standings ? playerList(view.standings, view) : el("div.hand", { vars: { columns } }, hand),
    el(
      "footer",
      {},
      view.buttons.map((button) => actionButton(button, app)),
    ),
    view.miss && explanation(view, view.miss, app),
    picked && doing.stage === "choosing" && choice(view, app, picked),
  );
}

/** @param {View} view @param {Held | undefined} picked */
function advice(view, picked) {
  if (!picked || doing.stage === "sent") return el("span", {}, view.prompt);
  if (picked.refusal) return el("span", {}, view.myTurn ? picked.refusal : picked.about || picked.refusal);
  const about = picked.face.power ? picked.about : "";
  return el("span", {}, picked.why && el("b", {}, picked.why), about || view.words.tapAgain);
}

/** @param {View} view @param {App} app */
function middle(view, app) {
  const picked = view.hand[doing.picked];
  const half = Math.ceil(view.others.length / 2);
  const plates = view.others.map((other) =>
    el(
      "span.plate",
      { classes: { lit: other.hasTurn } },
      avatar(other),
      el("span.who", { dir: "auto" }, other.name),
      el("b", {}, other.cards),
      other.isNext && el("small", {}, view.words.next),
    ),
  );
  const face = picked && doing.stage === "sent" && picked.glows ? picked.face : view.top;
  const pile = el(
    "button.pile",
    { onclick: () => picked && play(view, app, picked), "aria-label": spoken(face) },
    card(face),
    view.named && colorTag(view.named),
    view.penalty > 0 && el("span.penalty", {}, `+${view.penalty}`),
    view.reason && face === view.top && el("span.tag", {}, view.reason),
  );
  const sides = [plates.slice(0, half), plates.slice(half)].map((side) => el("div.side", {}, side));
  return el("section.middle", { classes: { crowded: half > 1 } }, sides[0], pile, sides[1]);
}

/** @param {View} view @param {App} app @param {Held} held @param {number} index */
function inHand(view, app, held, index) {
  const isPicked = index === doing.picked;
  const onclick = () => {
    if (doing.stage === "sent") return;
    if (isPicked) return play(view, app, held);
    doing.picked = index;
    app.redraw();
  };
  const classes = {
    glows: held.glows,
    dim: held.glows === false,
    picked: isPicked,
    sent: isPicked && doing.stage === "sent",
  };
  const props = { classes, onclick, "aria-label": spoken(held.face), "data-repeats": !isPicked };
  return el("button.held", props, card(held.face));
}

/** @param {View} view @param {App} app @param {Held} held */
function play(view, app, held) {
  if (held.refusal) return app.tell(held.refusal, "bad");
  if (!held.asks) return lay(view, app, held, {});
  doing.stage = "choosing";
  app.redraw();
}

/** @param {View} view @param {App} app @param {Held} held @param {{ color?: string, target?: number }} named */
function lay(view, app, held, named) {
  const sent = Object.assign(doing, { stage: "sent" });
  app.move({ type: "lay", card: held.id, entries: view.entries, ...named });
  app.redraw();
  setTimeout(() => {
    sent.stage = "picked";
    app.redraw();
  }, ANSWER_TIME);
}

/** @param {View} view @param {App} app @param {Held} held */
function choice(view, app, held) {
  const { words } = view;
  const cancel = () => {
    doing.stage = "picked";
    app.redraw();
  };
  if (held.asks === "color") {
    const colors = view.colors.map(({ color, label, symbol }) => {
      const count = view.hand.filter((each) => each.face.color === color).length;
      const onclick = () => lay(view, app, held, { color });
      return el(`button.wide.${color}`, { onclick }, icon(symbol), label, el("small", {}, count));
    });
    return sheet(words.nameColor, words.close, cancel, el("div.choices", {}, colors));
  }
  const players = view.others
    .filter((other) => other.canBeNamed)
    .map((other) => {
      const onclick = () => lay(view, app, held, { target: other.seat });
      return el(
        "button.wide",
        { onclick },
        avatar(other),
        el("span.who", {}, other.name),
        el("small", {}, other.cards),
      );
    });
  return sheet(words.namePlayer, words.close, cancel, el("div.choices", {}, players));
}

/** @param {View} view @param {NonNullable<Cards["miss"]>} miss @param {App} app */
function explanation({ words, entries }, miss, app) {
  const goOn = () => app.move({ type: "press", button: "go-on", entries });
  return sheet(
    words.notThisOne,
    words.close,
    goOn,
    el("div.pair", {}, card(miss.cards[0]), icon("skip"), card(miss.cards[1])),
    el("p", {}, miss.why),
    miss.sum && rowsOfBugs(miss.sum),
    el("p.quiet", {}, miss.cost),
    el("button.wide.primary", { onclick: goOn }, icon("play"), words.goOn),
  );
}
