// The two ways in which a pushed panel reaches the page, as an htmx extension.
import { morphPanel } from "./morph.js";

const LONGEST_HOLD = 3000;
const NEAR_END = 80;

const SWAPS = {
  morph: morphPanel,
  append: (panel, model) => panel.append(...model.childNodes),
};

// The digest of each panel as the page has it. A new socket is sent only those that differ.
export const shown = new URLSearchParams(document.body.dataset.shown);

htmx.defineExtension("morph", {
  isInlineSwap: () => false,
  handleSwap(style, panel, model) {
    if (!(style in SWAPS)) return false;
    shown.set(panel.id.replace("panel-", ""), model.dataset.digest);
    waiting.push(() => {
      SWAPS[style](panel, model);
      htmx.process(panel);
      gatherFlags();
      panel.dispatchEvent(new CustomEvent("table:updated", { bubbles: true, detail: { style } }));
    });
    if (!hold) release();
    return true;
  },
});

// For styles that depend on what the page holds. With :has() on the body, every update would
// restyle every row.
function gatherFlags() {
  const flags = [...document.querySelectorAll("[data-flag]")].map((each) => each.dataset.flag).join(" ");
  if (document.body.dataset.flags !== flags) document.body.dataset.flags = flags;
}

gatherFlags();

// An update between a pointer going down and coming up could move the button from under it.
const waiting = [];
let hold = null;

function holdFor(milliseconds) {
  clearTimeout(hold);
  hold = setTimeout(release, milliseconds);
}

function release() {
  hold = null;
  for (const update of waiting.splice(0)) update();
}

addEventListener("pointerdown", ({ button }) => button === 0 && holdFor(LONGEST_HOLD), true);
addEventListener("pointerup", () => holdFor(100), true); // A tap's click comes a little later.
addEventListener("pointercancel", () => holdFor(0), true);
addEventListener("click", () => holdFor(0), true);

// A log stays at its end for somebody who is there, and stays put for somebody reading back.
for (const log of document.querySelectorAll("[data-follows-end]")) {
  let follows = true;
  let followedTo = 0;
  const follow = () => {
    if (!follows) return;
    log.scrollTo(0, log.scrollHeight);
    followedTo = log.scrollTop;
  };
  // The event comes a frame late, when a board that grew may have pushed the end out of sight.
  log.addEventListener("scroll", () => {
    if (!log.clientHeight || (follows && log.scrollTop >= followedTo)) return;
    follows = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END;
  });
  log.addEventListener("table:updated", follow);
  new ResizeObserver(follow).observe(log);
}
