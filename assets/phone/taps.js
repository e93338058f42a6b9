// The second half of a double tap does nothing, since another button may be under the finger by then.
// An element with `data-repeats` takes both halves.

const DOUBLE_TAP_TIME = 400; // milliseconds
const DOUBLE_TAP_REACH = 40; // pixels

/** @type {{ time: number, x: number, y: number, repeater: Element | null } | null} */
let last = null;
let isSecondHalf = false;

export function ignoreDoubleTaps() {
  addEventListener("pointerdown", judge, { capture: true });
  addEventListener("click", dropClick, { capture: true });
}

/** @param {PointerEvent} event */
function judge(event) {
  const { timeStamp: time, clientX: x, clientY: y } = event;
  const target = event.target instanceof Element ? event.target : null;
  isSecondHalf =
    last !== null &&
    time - last.time < DOUBLE_TAP_TIME &&
    Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_REACH &&
    !last.repeater?.contains(target);
  if (isSecondHalf) event.stopPropagation();
  else last = { time, x, y, repeater: target?.closest("[data-repeats]") ?? null };
}

/** @param {MouseEvent} event */
function dropClick(event) {
  if (!isSecondHalf || !event.detail) return; // a key's click has no detail
  event.stopPropagation();
  event.preventDefault();
}
