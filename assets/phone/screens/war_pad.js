// The touch pads: one aims a bug, and one places an army.

import { el, icon, picture } from "../dom.js";
import { avatar } from "../parts.js";

/** @import { Child } from "../dom.js" */
/** @import { App, Move } from "../types.js" */
/** @import { Aim, At, Muster } from "./war_types.js" */

const RIM = 1.25; // in radii of the ring
const GAP = 85; // milliseconds between two aims, since the computer closes a page that sends too much
const TAP = 6; // pixels that a tap may slip
// A slow finger moves the knob less than itself, for aiming to the millimeter.
const LEAST_GAIN = 0.3;
const FULL_SPEED = 0.4; // pixels a millisecond

/** Where the finger has put the knob. The computer's answer comes later.
 * @type {{ key: string, at: At } | null} */
let own = null;
/** @type {{ id: number, x: number, y: number, time: number, isDrag: boolean } | null} */
let finger = null;
/** @type {Move | null} */
let unsent = null;
let timer = 0;
/** @type {{ recruit: number, at: At } | null} */
let carried = null;

/** A drag anywhere moves the knob from where it is, so that the player can watch the big screen. A tap puts it there.
 * @param {Aim} aim @param {string} label @param {App} app */
export function aimingPad(aim, label, app) {
  if (own?.key !== aim.key) own = null;
  const knob = own?.at ?? aim.knob;
  const start = aim.waypoints.at(-1) ?? [0, 0];

  /** @param {At} to */
  const point = (to) => {
    own = { key: aim.key, at: within(RIM, to) };
    unsent = { type: "point", x: own.at[0], y: own.at[1] };
    if (!timer) sendAim(app);
    app.redraw();
  };
  /** @param {PointerEvent} event */
  const onpointerdown = (event) => {
    finger = {
      id: event.pointerId,
      x: event.clientX,
      y: event.clientY,
      time: event.timeStamp,
      isDrag: false,
    };
  };
  /** @param {PointerEvent} event */
  const onpointermove = (event) => {
    if (finger?.id !== event.pointerId) return;
    const [dx, dy] = [event.clientX - finger.x, event.clientY - finger.y];
    if (!finger.isDrag && Math.hypot(dx, dy) < TAP) return;
    const speed = Math.hypot(dx, dy) / Math.max(event.timeStamp - finger.time, 1);
    const gain = Math.min(Math.max(speed / FULL_SPEED, LEAST_GAIN), 1) / ringOf(event).radius;
    const [x, y] = own?.at ?? aim.knob ?? start;
    finger = { id: finger.id, x: event.clientX, y: event.clientY, time: event.timeStamp, isDrag: true };
    point([x + dx * gain, y + dy * gain]);
  };
  /** @param {PointerEvent} event */
  const onpointerup = (event) => {
    if (finger?.id !== event.pointerId) return;
    const { isDrag } = finger;
    finger = null;
    if (isDrag) return;
    const at = under(event);
    const mark = nearest(aim.marks, at, 0.2);
    if (mark) settleAim(app, mark.move);
    else point(at);
  };

  const marks = aim.marks.map((mark) =>
    dot("mark", mark.at, [avatar(mark), mark.stars > 0 && el("small", {}, mark.stars)], {
      far: !mark.inReach,
      chosen: mark.isChosen,
    }),
  );
  const [x, y] = knob ?? start;
  const tape = { x: start[0], y: start[1], length: Math.hypot(x - start[0], y - start[1]) };
  const { title, text, verdict } = aim.forecast;
  return el(
    "section.pad",
    { "aria-label": label, "data-repeats": true, onpointerdown, onpointermove, onpointerup },
    el(
      "p.forecast",
      { role: "status", classes: { good: verdict === true, bad: verdict === false } },
      title && el("b", {}, icon(verdict === null ? "move" : "sword", "cream"), title),
      el("span", {}, text),
    ),
    el(
      "div.room",
      {},
      el(
        `div.ring.${aim.bug.color}`,
        {},
        el("span.tape", { vars: { ...tape, angle: `${Math.atan2(y - start[1], x - start[0])}rad` } }),
        el("span", {}, marks),
        dot("self", [0, 0], avatar(aim.bug)),
        dot("knob", [x, y], null, { unset: !knob }),
        aim.waypoints.map((at) => dot("waypoint", at)),
        aim.stop && dot("stop", aim.stop),
      ),
    ),
  );
}

/** Sends the latest aim now, or a target in its place.
 * @param {App} app @param {Move} [target] */
export function settleAim(app, target) {
  const move = target ?? unsent;
  unsent = null;
  if (target) own = null;
  if (move) app.move(move);
}

/** @param {App} app */
function sendAim(app) {
  timer = unsent ? setTimeout(() => sendAim(app), GAP) : 0;
  settleAim(app);
}

/** @param {Muster} view @param {App} app */
export function placingPad({ home, recruits }, app) {
  /** @param {PointerEvent} event */
  const onpointerdown = (event) => {
    const recruit = nearest(recruits, under(event), 0.35);
    carried = recruit ? { recruit: recruits.indexOf(recruit), at: recruit.at } : null;
  };
  /** @param {PointerEvent} event */
  const onpointermove = (event) => {
    if (!carried) return;
    carried.at = within(0.99, under(event));
    app.redraw();
  };
  const onpointerup = () => {
    if (carried) app.move({ type: "place", recruit: carried.recruit, x: carried.at[0], y: carried.at[1] });
    carried = null;
    app.redraw();
  };
  const bugs = recruits.map((bug, index) =>
    dot("self", carried?.recruit === index ? carried.at : bug.at, avatar(bug)),
  );
  const ring = el("div.ring", {}, dot("home", [0, 0], picture(home)), bugs);
  const props = { "data-repeats": true, onpointerdown, onpointermove, onpointerup };
  return el("section.pad.placing", props, el("div.room", {}, ring));
}

/** @param {string} name @param {At} at @param {Child | Child[]} [inside] @param {Record<string, boolean>} [classes] */
function dot(name, [x, y], inside = null, classes = {}) {
  return el(`span.dot.${name}`, { vars: { x, y }, classes }, inside);
}

/** @param {PointerEvent} event */
function ringOf({ currentTarget }) {
  const ring = currentTarget instanceof Element ? currentTarget.querySelector(".ring") : null;
  const { x, y, width } = ring?.getBoundingClientRect() ?? new DOMRect();
  return { x: x + width / 2, y: y + width / 2, radius: width / 2 || 1 };
}

/** @param {PointerEvent} event @returns {At} */
function under(event) {
  const { x, y, radius } = ringOf(event);
  return [(event.clientX - x) / radius, (event.clientY - y) / radius];
}

/** @param {number} radius @param {At} at @returns {At} */
function within(radius, [x, y]) {
  const scale = Math.min(1, radius / Math.hypot(x, y));
  return [x * scale, y * scale];
}

/** @template {{ at: At }} T @param {T[]} things @param {At} at @param {number} furthest */
function nearest(things, [x, y], furthest) {
  /** @param {T} thing */
  const distance = ({ at }) => Math.hypot(at[0] - x, at[1] - y);
  return things.filter((thing) => distance(thing) < furthest).sort((a, b) => distance(a) - distance(b))[0];
}
