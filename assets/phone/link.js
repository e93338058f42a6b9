// The connection to the computer. It comes back by itself after sleep, a reload or lost Wi-Fi.

/** @import { Command, Frame } from "./types.js" */

// All in milliseconds.
const BEAT = 400;
const SILENCE = 1300; // after which a connection is given up, since a dead one may never say so
const MOST_PATIENCE = 5000; // a slow network gets longer with each try

export class Link {
  /** @param {(view: Frame) => void} onView @param {(isUp: boolean) => void} onChange */
  constructor(onView, onChange) {
    this.onView = onView;
    this.onChange = onChange;
    this.secret = location.hash.slice(1) || recall("secret");
    this.token = recall("token");
    this.heardAt = 0;
    this.patience = SILENCE;
    this.socket = this.open();
    setInterval(() => this.beat(), BEAT);
    addEventListener("online", () => this.reopen());
    addEventListener("hashchange", () => location.reload());
    document.addEventListener("visibilitychange", () => this.beat());
  }

  /** @param {Command} command */
  send(command) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(command));
  }

  open() {
    const socket = new WebSocket(`ws://${location.host}/play`);
    this.heardAt = Date.now();
    socket.onopen = () => this.send({ do: "hello", secret: this.secret.slice(0, 200), token: this.token });
    socket.onclose = () => this.onChange(false);
    socket.onmessage = ({ data }) => {
      this.heardAt = Date.now();
      this.patience = SILENCE;
      if (data) this.receive(JSON.parse(data));
    };
    return socket;
  }

  /** @param {Frame} view */
  receive(view) {
    if (view.secret && view.secret !== this.secret) {
      this.secret = view.secret;
      history.replaceState(null, "", `#${view.secret}`);
    }
    if (view.token && view.token !== this.token) this.token = remember("token", view.token);
    remember("secret", this.secret);
    this.onChange(true);
    this.onView(view);
  }

  beat() {
    const { readyState } = this.socket;
    if (readyState >= WebSocket.CLOSING) this.reopen();
    else if (Date.now() - this.heardAt > this.patience) {
      if (readyState === WebSocket.CONNECTING) this.patience = Math.min(this.patience + 200, MOST_PATIENCE);
      this.reopen();
    } else if (readyState === WebSocket.OPEN) this.socket.send("");
  }

  reopen() {
    if (document.hidden) return; // a forgotten tab must not take the seat from the one in use
    this.socket.onclose = this.socket.onmessage = this.socket.onopen = null;
    this.socket.close();
    this.onChange(false);
    this.socket = this.open();
  }
}

/** A browser that blocks storage throws, and then a seat lasts until the next reload.
 * @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // See `recall`.
  }
  return value;
}
