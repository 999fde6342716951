// A menu is a <details>. Its items are placed against the window, so no scrolling column cuts
// them off.
import { leftWithinPage } from "./edges.js";

const GAP = 6;

const openMenus = () => document.querySelectorAll("details.menu[open]");

function place(menu) {
  const items = menu.querySelector(".menu-items");
  const button = menu.querySelector("summary").getBoundingClientRect();
  const tabs = document.querySelector(".tabs")?.getBoundingClientRect();
  const isBottomBar = tabs?.top > innerHeight / 2;
  const floor = isBottomBar ? tabs.top : innerHeight - parseFloat(getComputedStyle(document.body).paddingBottom);
  const [above, below] = [button.top - 2 * GAP, floor - button.bottom - GAP];
  // One that fits on neither side scrolls. Over its own button, it would take a second tap.
  items.style.maxHeight = `${Math.max(above, below)}px`;
  const { offsetWidth: width, offsetHeight: height } = items;
  const left = menu.classList.contains("at-end") ? button.right - width : button.left;
  const fitsBelow = height <= Math.ceil(below);
  items.style.left = `${leftWithinPage(left, width, GAP)}px`;
  items.style.top = `${fitsBelow ? button.bottom + GAP : Math.max(GAP, button.top - GAP - height)}px`;
}

const placeAll = () => openMenus().forEach(place);

document.addEventListener("click", (event) => {
  const { target } = event;
  const summary = target.closest("details.menu > summary");
  // A press closes its menu once it is confirmed, so that a refusal has something to point at.
  const choseItem = target.closest(".menu-items :is(a, [type=button])");
  for (const menu of openMenus()) if (choseItem || !menu.contains(target)) close(menu);
  if (summary) {
    event.preventDefault();
    summary.parentNode.open = !summary.parentNode.open;
    placeAll();
  }
});

document.addEventListener("press:confirmed", ({ target }) => {
  const menu = target.closest("details.menu");
  if (menu && !("repeats" in target.dataset)) close(menu);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") openMenus().forEach(close);
  const menu = event.target.closest("details.menu[open]");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!menu || !step) return;
  event.preventDefault();
  const items = [...menu.querySelectorAll(".menu-items :is(a, button:enabled)")].filter((item) => item.offsetParent);
  const at = items.indexOf(event.target);
  items.at(at < 0 ? Math.min(step, 0) : (at + step) % items.length)?.focus();
});

// One that stayed open behind the Tab key would cover what has the focus.
document.addEventListener("focusin", ({ target }) => {
  if (!target.matches(":focus-visible")) return;
  for (const menu of openMenus()) if (!menu.contains(target)) menu.open = false;
});

function close(menu) {
  if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
  menu.open = false;
}

document.addEventListener("table:updated", placeAll);
addEventListener("scroll", placeAll, true);
addEventListener("resize", placeAll);
