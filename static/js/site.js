// What every page needs.
import "./keyboard.js";
import { writeTimesOfDay } from "./times-of-day.js";

const root = document.documentElement;

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-switches-theme]")) return;
  const prefersLight = matchMedia("(prefers-color-scheme: light)").matches;
  const current = root.dataset.theme || (prefersLight ? "light" : "dark");
  root.dataset.theme = current === "dark" ? "light" : "dark";
  document.cookie = `theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
});

document.addEventListener("table:updated", ({ target }) => writeTimesOfDay(target));
document.addEventListener("htmx:afterSwap", ({ target }) => writeTimesOfDay(target));
writeTimesOfDay(document);

// Back to a page that a POST brought would otherwise end at the browser's error about resending.
history.replaceState(history.state, "");

// On a slow link a form that was sent dims, so that nobody wonders whether the tap was taken.
document.addEventListener("submit", ({ target, defaultPrevented }) => {
  if (target.getAttribute("method") === "post" && !target.target && !defaultPrevented) target.ariaBusy = "true";
});
addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("form[method=post]")) form.ariaBusy = null;
});

// A form that opens a new tab stays on the page, where a later press is meant as a new one.
const DOUBLE_TAP = 3000;
let lastPress = -Infinity;

document.addEventListener("formdata", ({ target, formData }) => {
  if (target.target !== "_blank") return;
  if (performance.now() - lastPress > DOUBLE_TAP) lastPress = performance.now();
  formData.set("pressed-at", lastPress);
});
