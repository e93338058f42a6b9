// The pieces that several screens share.

import { el, icon, picture } from "./dom.js";

/** @import { App, Button, Frame, Look, RowsOfBugs, Standing } from "./types.js" */
/** @import { Child } from "./dom.js" */

const LONG_HEADING = 16; // letters that fit at the full size

/** @param {Look} look */
export function avatar(look) {
  return el(`span.avatar.${look.color}`, {}, picture(look.picture));
}

/** @param {string} label @param {string} name of its icon @param {() => void} press */
export function roundButton(label, name, press) {
  return el("button.round", { "aria-label": label, onclick: press }, icon(name));
}

/** One of several choices.
 * @param {Child | Child[]} label @param {boolean} isChosen @param {() => void} onclick */
export function chip(label, isChosen, onclick) {
  return el("button.chip", { "aria-pressed": String(isChosen), onclick }, label);
}

/** The menu, whose turn it is, and room for one more button.
 * @param {Frame} view @param {App} app @param {string} heading @param {boolean} isLit @param {Child} [extra] */
export function header(view, app, heading, isLit, extra) {
  const look = view.subject ?? view.me;
  const title = el(
    "h1.turn",
    { classes: { lit: isLit, long: heading.length > LONG_HEADING } },
    look && avatar(look),
    el("span", {}, heading),
  );
  return el("header", {}, roundButton(view.words.menu, "menu", app.openMenu), title, extra || el("span.gap"));
}

/** One that is refused stays pressable, and says why.
 * @param {Button} button @param {App} app */
export function actionButton(button, app) {
  const { label, move, primary, refusal } = button;
  const onclick = () => (refusal ? app.tell(refusal, "bad") : app.move(move));
  return el("button.wide", { classes: { primary, refused: refusal }, onclick }, icon(button.icon), label);
}

/** @param {string} title @param {string} closeLabel @param {() => void} close @param {...(Child | Child[])} children */
export function sheet(title, closeLabel, close, ...children) {
  const heading = el("header", {}, el("h2", {}, title), roundButton(closeLabel, "cross", close));
  /** @param {Event} event */
  const onclick = (event) => {
    if (event.target === event.currentTarget) close();
  };
  return el(
    "div.veil",
    { onclick, "data-key": title },
    el("section.sheet", { role: "dialog" }, heading, ...children),
  );
}

/** @param {Standing[]} players @param {Frame} view */
export function playerList(players, view) {
  const rows = players.map((player) =>
    el(
      "li",
      { classes: { own: player.color === view.me?.color } },
      "place" in player && el("b", {}, player.place),
      avatar(player),
      el("span.who", { dir: "auto" }, player.name),
      player.score && el("span", {}, player.score),
    ),
  );
  return el("ol.players", {}, rows);
}

/** @param {RowsOfBugs} sum */
export function rowsOfBugs(sum) {
  let count = 0;
  const rows = sum.rows.map((length) => {
    const bugs = Array.from({ length }, () =>
      picture(`/art/${count++ < sum.staying ? "red" : "blue"}/species/ladybug.svg`),
    );
    return el("div", {}, el("span", {}, bugs), el("b", {}, count));
  });
  const vars = { across: Math.max(...sum.rows, 1), down: rows.length };
  return el("figure.rows", { vars }, el("h3", {}, sum.equation), rows, el("figcaption", {}, sum.caption));
}
