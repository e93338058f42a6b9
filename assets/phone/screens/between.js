// The screens between matches: the lobby and the result.

import { el, picture } from "../dom.js";
import { avatar, chip, header } from "../parts.js";

/** @import { App, Frame, Look } from "../types.js" */
/** @typedef {{ id: string, help: string, choices: string[], value: number }} SeatOption */
/** @typedef {{ heading: string, note: string, won?: boolean, options?: SeatOption[], players: (Look & { place?: number, score?: string })[] }} Between */

/** @param {Frame & Between} view @param {App} app */
export function between(view, app) {
  const rows = view.players.map((player) =>
    el(
      "li",
      { classes: { own: player.color === view.me?.color } },
      player.place && el("b", {}, player.place),
      avatar(player),
      el("span.who", { dir: "auto" }, player.name),
      player.score && el("span", {}, player.score),
    ),
  );
  const hero =
    view.me && el("div.crest", {}, view.won && picture("/art/gold/card/king.svg", "crown"), avatar(view.me));
  return el(
    "div.table.between",
    {},
    header(view, app, view.heading, Boolean(view.won)),
    hero,
    el("p.note", {}, view.note),
    (view.options ?? []).map((option) => seatOption(option, app)),
    el("ol.players", {}, rows),
  );
}

/** @param {SeatOption} option @param {App} app */
function seatOption({ id, help, choices, value }, app) {
  const each = choices.map((label, index) =>
    chip(label, index === value, () => app.send({ do: "pick", option: id, value: index })),
  );
  return el("section.option", {}, el("div.chips", {}, each), el("p", {}, help));
}
