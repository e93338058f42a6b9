// The ways in: the typed code, and then a name and a bug.

import { el, icon, picture } from "../dom.js";
import { recall, remember } from "../link.js";

/** @import { App, Frame } from "../types.js" */
/** @import { Child } from "../dom.js" */

/**
 * @typedef {object} Join
 * @property {number} longestName
 * @property {{ id: string, color: string, picture: string, takenBy: string | null }[]} bugs
 * @property {string} company
 * @property {{ name: string, label: string }[]} returning
 */

let picked = recall("bug");
const lastName = recall("name");

/** @param {Frame} view @param {string} bug a picture @param {...(Child | Child[])} children */
function welcome(view, bug, ...children) {
  const scene = el("div.scene", {}, el("h1", {}, view.words.title), picture(bug, "hero"));
  return el("div.entry", {}, scene, ...children);
}

/** @param {(typed: string) => void} submit @param {...(Child | Child[])} children */
function form(submit, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit(document.querySelector("input")?.value ?? "");
  };
  return el("form", { onsubmit }, ...children);
}

/** @param {Frame & { digits: number }} view @param {App} app */
export function code(view, app) {
  const { words } = view;
  const props = {
    inputmode: "numeric",
    autocomplete: "off",
    maxlength: view.digits + 1,
    "aria-label": words.code,
  };
  return welcome(
    view,
    "/art/red/species/ant.svg",
    form(
      (typed) => app.send({ do: "hello", code: typed }),
      el("p.ask", {}, words.code),
      el("input.code", props),
      el("p.refusal", { role: "alert" }, view.refusal),
      el("button.wide.primary", {}, icon("play"), words.goOn),
    ),
  );
}

/** @param {Frame & Join} view @param {App} app */
export function join(view, app) {
  const { words, bugs } = view;
  const free = bugs.filter((bug) => !bug.takenBy);
  const own = free.find((bug) => bug.id === picked) ?? free[0] ?? bugs[0];
  /** @param {string} name */
  const enter = (name) =>
    app.send({ do: "join", name: remember("name", name), avatar: remember("bug", own.id) });
  const choices = bugs.map((bug) => {
    const onclick = () => {
      picked = bug.id;
      app.redraw();
    };
    const props = { type: "button", "aria-label": bug.id, "aria-pressed": String(bug === own), onclick };
    const owner = bug.takenBy && el("small", {}, bug.takenBy);
    return el(
      `button.${bug.color}`,
      { ...props, disabled: Boolean(bug.takenBy) },
      picture(bug.picture),
      owner,
    );
  });
  const returning = view.returning.map(({ name, label }) =>
    el("button.wide", { type: "button", onclick: () => enter(name) }, icon("person"), el("span", {}, label)),
  );
  const field = {
    placeholder: words.name,
    "aria-label": words.name,
    maxlength: view.longestName,
    value: lastName,
  };
  return welcome(
    view,
    own.picture,
    form(
      enter,
      el("div.returning", {}, returning),
      el("input", { ...field, autocomplete: "off", enterkeyhint: "go" }),
      el("div.bugs", {}, choices),
      el(view.refusal ? "p.refusal" : "p.company", { role: "status" }, view.refusal || view.company),
      el("button.wide.primary", {}, icon("play"), words.join),
    ),
  );
}

/** @param {Frame} view */
export function closed(view) {
  return welcome(view, "/art/blue/species/snail.svg", el("form", {}, el("p.ask", {}, view.refusal)));
}
