// What shows while nobody plays: the lobby, a pause and the result.

import { el, icon, picture } from "../dom.js";
import { avatar, chip, header, playerList } from "../parts.js";

/** @import { App, Frame, Pause, Standing } from "../types.js" */
/** @typedef {{ id: string, help: string, choices: string[], value: number }} SeatOption */
/** @typedef {{ heading: string, note: string, evening: string, won?: boolean, options?: SeatOption[], players: Standing[] }} Between */

/** @param {Frame & Between} view @param {App} app */
export function between(view, app) {
  const look = view.subject ?? view.me;
  const crown = view.subject && picture("/art/gold/card/king.svg", "crown");
  const hero = look && el("div.crest", {}, crown, avatar(look));
  return el(
    "div.table.between",
    {},
    header(view, app, view.heading, Boolean(view.won)),
    hero,
    el("p.note", {}, view.note),
    (view.options ?? []).map((option) => seatOption(option, app)),
    playerList(view.players, view),
    view.evening && el("p.evening", {}, icon("cup", "cream"), view.evening),
  );
}

/** @param {SeatOption} option @param {App} app */
function seatOption({ id, help, choices, value }, app) {
  const each = choices.map((label, index) =>
    chip(label, index === value, () => app.send({ do: "pick", option: id, value: index })),
  );
  return el("section.option", {}, el("div.chips", {}, each), el("p", {}, help));
}

/** It leaves the menu in reach, for the chat.
 * @param {Pause} words @param {App} app */
export function pause({ text, goOn }, app) {
  const button = el("button.wide.primary", { onclick: () => app.send({ do: "resume" }) }, icon("play"), goOn);
  return el("div.pause", {}, el("section", { role: "status" }, icon("pause"), el("p", {}, text), button));
}
