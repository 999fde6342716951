// Draws a storyteller's eye and ear to a new signal. Players' banners carry no data-alert, so
// their devices never make a sound.
import { flagTitle, sound } from "../table/telling.js";
import { writeTimesOfDay } from "../times-of-day.js";

const CHIMES_IN_PRIVATE = "chimes in private";
const NOTES = [660, 880];
const LOUDNESS = 0.2;
const QUIET_BETWEEN_CHIMES = 2000;
const TIME_TO_NOTICE = 500;

const alerts = () => [...document.querySelectorAll("[data-alert]")];
const known = new Set(alerts().map(({ dataset }) => dataset.alert));
let chimedAt = -Infinity;

function chime() {
  const now = performance.now();
  if (now - chimedAt > QUIET_BETWEEN_CHIMES && sound(NOTES, LOUDNESS, { evenOnSilent: true })) chimedAt = now;
}

// A banner may come in under a finger that was on its way elsewhere, and must not be marked seen.
function ignoreTaps() {
  const { style } = document.getElementById("panel-signals");
  style.pointerEvents = "none";
  setTimeout(() => (style.pointerEvents = ""), TIME_TO_NOTICE);
}

function notice() {
  const fresh = alerts().filter(({ dataset }) => !known.has(dataset.alert));
  for (const { dataset } of fresh) known.add(dataset.alert);
  const mayChime = ({ dataset }) => dataset.audience === "table" || localStorage.getItem(CHIMES_IN_PRIVATE);
  if (fresh.some(mayChime)) chime();
  if (fresh.length) ignoreTaps();
  fresh.at(-1)?.scrollIntoView({ block: "nearest" });
  flagTitle("Signal", alerts().length > 0);
}

document.addEventListener("table:updated", ({ target }) => target.id === "panel-signals" && notice());
notice();

document.addEventListener("htmx:afterSwap", ({ target }) => {
  const choice = target.querySelector("[data-chimes-in-private]");
  if (choice) choice.checked = Boolean(localStorage.getItem(CHIMES_IN_PRIVATE));
  if (target.querySelector("[data-has-times]")) writeTimesOfDay(target);
});

document.addEventListener("press:sent", ({ target }) => {
  const choice = target.querySelector("[data-chimes-in-private]");
  if (choice) localStorage.setItem(CHIMES_IN_PRIVATE, choice.checked ? "on" : "");
});
