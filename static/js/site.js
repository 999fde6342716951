// What every page needs.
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
writeTimesOfDay(document);

// Back to a page that a POST brought would otherwise end at the browser's error about resending.
history.replaceState(history.state, "");
