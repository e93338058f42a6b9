// Sounds and vibration. Safari has no vibration, and plays a sound only from an element that a tap has started.

import { recall, remember } from "./link.js";

const player = new Audio();
let isOn = recall("sound") !== "off";

addEventListener(
  "click",
  () => {
    player.muted = true;
    play("right");
  },
  { once: true },
);

/** @param {string} name */
function play(name) {
  player.src = `/sounds/${name}.wav`;
  player.play().catch(() => {}); // before the first tap
}

/** @param {"your-turn" | "right" | "wrong"} name */
export function signal(name) {
  if (name !== "right" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  if (!isOn) return;
  player.muted = false;
  play(name);
}

export function hasSound() {
  return isOn;
}

export function switchSound() {
  isOn = remember("sound", isOn ? "off" : "on") === "on";
}
