// What a battle asks outside a turn: the army, the answer to a bump, and how to share out an attack.

import { el, icon } from "../dom.js";
import { sheet } from "../parts.js";
import { placingPad } from "./war_pad.js";
import { bugRow, choices, stepper, tile } from "./war_parts.js";

/** @import { App, Frame } from "../types.js" */
/** @import { Bump, Muster, Share, War } from "./war_types.js" */

let isPlacing = false;

/** @param {Frame & War & Muster} view @param {App} app */
export function muster(view, app) {
  const { labels, readyMade } = view;
  const toggle = () => {
    isPlacing = !isPlacing;
    app.redraw();
  };
  const rows = view.roster.map((kind) =>
    bugRow(kind, [el("b.price", {}, icon("coin"), kind.price), stepper(kind.count, kind.steps, app)]),
  );
  const purse = el(
    "p.purse",
    {},
    el("b", {}, view.purse && icon("coin"), view.purse),
    el("button.chip", { onclick: toggle }, icon("place"), labels.place),
  );
  const about = el(
    "p.purse",
    {},
    el("small.about", {}, view.about),
    readyMade &&
      el("button.chip", { onclick: () => app.move(readyMade.move) }, icon(readyMade.icon), readyMade.label),
  );
  const placing = () => [
    el("p", {}, labels.howToPlace),
    placingPad(view, app),
    el("button.chip", { onclick: () => app.move(view.again.move) }, icon(view.again.icon), view.again.label),
    el("button.wide.primary", { onclick: toggle }, icon("check"), labels.done),
  ];
  return [
    choices(view.races, app),
    el("section.paper", {}, about, el("div.list", {}, rows), purse),
    isPlacing && sheet(labels.place, view.words.close, toggle, placing()),
  ];
}

/** @param {Bump} view */
export function bump({ mover, met, story }) {
  const others = met.map((bug) => tile(bug));
  const meeting = el("div.meeting", {}, tile(mover), icon("sword"), el("div", {}, others));
  return [el("section.paper.bump", {}, meeting, el("p", { role: "status" }, story))];
}

/** @param {Share} view @param {App} app */
export function share({ fighters, verdict }, app) {
  const groups = fighters.map((fighter) =>
    el(
      "div.fighter",
      {},
      bugRow(fighter, icon("sword"), fighter.note),
      fighter.opponents.map((each) =>
        el(
          "div",
          { classes: { dies: each.dies } },
          bugRow(each, stepper(each.count, each.steps, app), each.note),
        ),
      ),
    ),
  );
  return [el("section.paper", {}, el("div.list", {}, groups), el("p.verdict", { role: "status" }, verdict))];
}
