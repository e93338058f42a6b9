// Shows the computer's latest view. The page holds no rule: it draws what it is sent, and sends taps back.

import { catchBack } from "./back.js";
import { el, patch, reloadBrokenPictures } from "./dom.js";
import { Link } from "./link.js";
import { between, pause } from "./screens/between.js";
import { cards } from "./screens/cards.js";
import { closed, code, join } from "./screens/entry.js";
import { menu } from "./screens/menu.js";
import { swarm } from "./screens/swarm.js";
import { war } from "./screens/war.js";
import { signal } from "./signals.js";
import { ignoreDoubleTaps } from "./taps.js";

/** @import { App, Frame } from "./types.js" */

/** @type {Record<string, (view: any, app: App) => HTMLElement>} */
const SCREENS = { code, join, closed, lobby: between, result: between, cards, swarm, war };

// Milliseconds.
const NOTICE_TIME = 2800;
const QUIET_ABSENCE = 700; // a shorter one is not worth a word
const LONG_ABSENCE = 5000;

/** @type {(Frame & { myTurn?: boolean }) | null} */
let view = null;
/** @type {{ text: string, mood: string, key: number } | null} */
let toast = null;
let downSince = 0;
let isMenuOpen = false;

ignoreDoubleTaps();

const link = new Link(show, (isUp) => {
  const wasDown = downSince;
  downSince = isUp || view?.screen === "closed" ? 0 : downSince || Date.now();
  if (wasDown && isUp) reloadBrokenPictures();
  if (wasDown) redraw();
});

/** @type {App} */
const app = {
  send: (command) => link.send(command),
  move: (move) => link.send({ do: "move", move }),
  redraw,
  tell,
  openMenu: () => setMenu(true),
};

/** @param {Frame & { myTurn?: boolean }} fresh */
function show(fresh) {
  const before = view;
  view = fresh;
  document.documentElement.lang = fresh.language.replace("_", "-");
  const line = fresh.chat?.lines.at(-1);
  if (before?.token && fresh.notice && fresh.notice.number !== before.notice?.number) {
    tell(fresh.notice.text, fresh.notice.mood);
  } else if (before?.chat && line && line.number !== before.chat.lines.at(-1)?.number && !isMenuOpen) {
    tell(`${line.name}: ${line.text}`);
  }
  if (fresh.myTurn && !before?.myTurn) signal("your-turn");
  redraw();
}

/** @param {string} text @param {string} [mood] */
function tell(text, mood = "") {
  if (!text) return;
  const shown = { text, mood, key: performance.now() };
  toast = shown;
  if (mood) signal(mood === "good" ? "right" : "wrong");
  redraw();
  setTimeout(
    () => {
      if (toast === shown) toast = null;
      redraw();
    },
    NOTICE_TIME + 30 * text.length,
  );
}

/** @param {boolean} isOpen */
function setMenu(isOpen) {
  isMenuOpen = isOpen;
  redraw();
}

/** @param {Frame} shown */
function banner({ words, holdUp }) {
  const absence = downSince ? Date.now() - downSince : 0;
  if (absence < QUIET_ABSENCE) return holdUp ?? "";
  return absence < LONG_ABSENCE ? words.searching : `${words.searching} ${words.scanAnother}`;
}

function redraw() {
  const main = document.querySelector("main");
  if (!view || !main) return;
  const screen = SCREENS[view.screen](view, app);
  screen.dataset.key = view.screen;
  const fresh = el(
    "main",
    { "data-screen": view.screen, classes: { offline: downSince } },
    screen,
    el("div", {}, view.pause && pause(view.pause, app)),
    el("div", {}, isMenuOpen && view.token && menu(view, app, () => setMenu(false))),
    el("p.banner", { role: "alert" }, banner(view)),
    toast && el(`p.toast.${toast.mood}`, { role: "status", dir: "auto", "data-key": toast.key }, toast.text),
  );
  patch(main, fresh);
  catchBack();
}
