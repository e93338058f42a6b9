// War of Bugs: the phone is a controller for the big screen. This file has the frame and a turn.

import { el, icon, picture } from "../dom.js";
import { chip, header, roundButton, sheet } from "../parts.js";
import { bump, muster, share } from "./war_choices.js";
import { aimingPad, settleAim } from "./war_pad.js";
import { bugRow, choices, press, stepper, tile } from "./war_parts.js";

/** @import { App, Frame } from "../types.js" */
/** @import { Aim, Asking, Bump, Muster, Share, Shop, Turn, War } from "./war_types.js" */
/** @typedef {Frame & War & (Muster | Turn | Bump | Share)} View */

/** The label of the button whose question is open. It closes if that button goes, or stops asking. */
let asked = "";
let isMoreOpen = false;
let chosenTile = -1;

/** @param {View} view @param {App} app */
export function war(view, app) {
  const aim = view.phase === "turn" ? view.aim : null;
  const asking = [...view.buttons, ...(aim?.more ?? []), view.resign].find(
    (button) => button.label === asked && button.question && !button.refusal,
  );
  if (!asking) asked = "";
  if (view.phase !== "turn") isMoreOpen = false;
  const more = view.phase === "turn" && roundButton(view.labels.more, "gear", () => setMore(app, true));
  const buttons = view.buttons.map((button) => askingButton(button, app));
  return el(
    "div.table.war",
    {},
    header(view, app, view.heading, Boolean(view.myTurn), more),
    el("div.field", { "data-key": view.phase }, body(view, app)),
    el("footer", { "data-key": view.phase }, buttons),
    asking ? question(asking, view, app) : isMoreOpen && moreSheet(view, aim, app),
  );
}

/** @param {View} view @param {App} app */
function body(view, app) {
  if (view.phase === "muster") return muster(view, app);
  if (view.phase === "bump") return bump(view);
  if (view.phase === "share") return share(view, app);
  const tiles = view.tiles.map((each) => tile(each, () => press(each, app)));
  const classes = { many: tiles.length > 4, spread: !(view.aim || view.shop) };
  const strip = el("div.tiles", { classes }, tiles);
  keepInSight(view.tiles.findIndex((each) => each.isChosen));
  const actions = el("p.actions", {}, view.actions && icon("dice", "cream"), view.actions);
  if (view.aim) return [strip, actions, aimingPad(view.aim, view.labels.pad, app), targets(view.aim, app)];
  const idle = el("section.idle", { role: "status" }, icon("eye", "cream"), view.advice);
  return [strip, actions, view.shop ? shop(view.shop, app) : idle];
}

/** The tiles close up into a strip when one is chosen.
 * @param {number} chosen */
function keepInSight(chosen) {
  if (chosen === chosenTile) return;
  chosenTile = chosen;
  requestAnimationFrame(() =>
    document.querySelector(".tile.chosen")?.scrollIntoView({ block: "nearest", inline: "center" }),
  );
}

/** Those in reach come first, and the player's own sites last among them.
 * @param {Aim} aim @param {App} app */
function targets({ key, marks, bug }, app) {
  /** @param {Aim["marks"][number]} mark */
  const rank = (mark) => (mark.inReach ? 0 : 2) + Number(mark.color === bug.color);
  const listed = [...marks].sort((one, other) => rank(one) - rank(other));
  const each = listed.map((mark) => {
    const label = [picture(mark.picture), mark.name, mark.inReach && icon("check")];
    const button = chip(label, mark.isChosen, () => settleAim(app, mark.move));
    button.classList.toggle("far", !mark.inReach);
    return button;
  });
  return el("div.chips.targets", { "data-key": key }, each);
}

/** @param {Shop} shop @param {App} app */
function shop({ saved, note, offers }, app) {
  const rows = offers.map((offer) =>
    el(
      "button.offer",
      { classes: { refused: offer.refusal }, onclick: () => press(offer, app) },
      bugRow(offer, el("b.price", {}, icon("coin"), offer.price)),
    ),
  );
  const heading = el("p.purse", {}, el("b", {}, icon("coin"), saved), el("small", {}, note));
  return el("section.paper", {}, heading, el("div.list", {}, rows));
}

/** @param {App} app @param {boolean} isOpen */
function setMore(app, isOpen) {
  isMoreOpen = isOpen;
  app.redraw();
}

/** @param {View} view @param {Aim | null} aim @param {App} app */
function moreSheet(view, aim, app) {
  const buttons = [...(aim?.more ?? []), view.resign].map((button) => askingButton(button, app));
  return sheet(
    aim?.bug.name ?? view.labels.more,
    view.words.close,
    () => setMore(app, false),
    aim && choices(aim.modes, app),
    aim?.cling && stepper(aim.cling.label, aim.cling.steps, app),
    el("div.choices", {}, buttons),
  );
}

/** One that has a question puts it first.
 * @param {Asking} button @param {App} app */
function askingButton(button, app) {
  const { label, primary, refusal } = button;
  const onclick = () => {
    settleAim(app);
    if (button.question && !refusal) asked = label;
    else press(button, app);
    setMore(app, false);
  };
  return el("button.wide", { classes: { primary, refused: refusal }, onclick }, icon(button.icon), label);
}

/** @param {Asking} button @param {View} view @param {App} app */
function question({ move, question: words }, view, app) {
  if (!words) return null;
  /** @param {import("../types.js").Move} [chosen] */
  const answer = (chosen) => () => {
    if (chosen) app.move(chosen);
    asked = "";
    app.redraw();
  };
  const answers = [
    el("button.wide", { onclick: answer(move) }, words.yes),
    el("button.wide.primary", { onclick: answer(words.instead) }, words.no),
  ];
  return sheet(
    words.title,
    view.words.close,
    answer(),
    el("p", {}, words.text),
    el("div.choices", {}, answers),
  );
}
