// The screens between matches: the lobby and the result.

import { el, picture } from "../dom.js";
import { avatar, header } from "../parts.js";

/** @import { App, Frame, Look } from "../types.js" */
/** @typedef {{ heading: string, note: string, won?: boolean, players: (Look & { place?: number, score?: string })[] }} Between */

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
    el("ol.players", {}, rows),
  );
}
