// The browser's Back closes an open sheet, and leaves the page only if there is none.

const SHEET = "sheet";
let openedAt = "";

/** Call it after each drawing. */
export function catchBack() {
  if (!topSheet()) return;
  openedAt = location.href;
  if (history.state !== SHEET) history.pushState(SHEET, "");
}

addEventListener("popstate", ({ state }) => {
  if (state === SHEET || location.href !== openedAt) return; // Forward, or a new code
  const sheet = topSheet();
  if (sheet) sheet.click();
  else history.back(); // past the entry of a sheet that a tap has closed
});

function topSheet() {
  return /** @type {HTMLElement | undefined} */ ([...document.querySelectorAll(".veil")].at(-1));
}
