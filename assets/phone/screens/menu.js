// The menu: the chat, the sound, and the way out.

import { el, icon } from "../dom.js";
import { sheet } from "../parts.js";
import { hasSound, switchSound } from "../signals.js";

/** @import { App, Chat, Frame } from "../types.js" */

let isLeaving = false;

/** @param {Frame} view @param {App} app @param {() => void} close */
export function menu(view, app, close) {
  const { words } = view;
  const done = () => {
    isLeaving = false;
    close();
  };
  const leave = () => {
    isLeaving = !isLeaving;
    if (isLeaving) return app.redraw();
    app.send({ do: "leave" });
    close();
  };
  const sound = () => {
    switchSound();
    app.redraw();
  };
  return sheet(
    words.menu,
    words.close,
    done,
    view.chat ? chat(view.chat, view, app) : [],
    el(
      "button.wide",
      { onclick: sound, "aria-pressed": String(hasSound()) },
      icon(hasSound() ? "sound" : "muted"),
      words.sound,
    ),
    el("button.wide", { onclick: leave }, icon("exit"), isLeaving ? words.reallyLeave : words.leave),
  );
}

/** @param {Chat} state @param {Frame} view @param {App} app */
function chat({ lines, phrases, longest }, { words }, app) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const field = document.querySelector("input");
    if (!field?.value.trim()) return;
    app.send({ do: "chat", text: field.value, ready_made: false });
    field.value = "";
  };
  const newestFirst = [...lines].reverse();
  const said = newestFirst.map((line) => el("li", { dir: "auto" }, el("b", {}, line.name), line.text));
  const quick = phrases.map(({ id, label }) =>
    el("button", { onclick: () => app.send({ do: "chat", text: id, ready_made: true }) }, label),
  );
  const field = el("input", { maxlength: longest, placeholder: words.chat, "aria-label": words.chat });
  const typing = longest > 0 && el("form.say", { onsubmit }, field, el("button", {}, words.send));
  const silence = el("li.quiet", {}, icon("chat"), words.silence);
  return [el("ul.chat", {}, said.length > 0 ? said : silence), el("div.phrases", {}, quick), typing];
}
