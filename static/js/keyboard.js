// Keeps the page in the part of the screen that a phone's keyboard leaves. Android shrinks the
// page by itself. An iPhone lays the keyboard over it, and only visualViewport tells of that.
const SHORT = 520;
const SHORT_ON_ITS_SIDE = 260; // A phone on its side is under 520 px tall without a keyboard.
const WIDEST_UPRIGHT = 560;
const SMALLEST_KEYBOARD = 100; // A browser's own bars come and go by less.

const root = document.documentElement;

// Pinching shrinks the visual viewport too, and the page should stay still under the fingers.
const isPinched = () => visualViewport.scale > 1.01;

function fit() {
  const { height, offsetTop } = visualViewport;
  const isCovered = !isPinched() && root.clientHeight - height > SMALLEST_KEYBOARD;
  root.toggleAttribute("data-under-keyboard", isCovered);
  const short = root.clientWidth < WIDEST_UPRIGHT ? SHORT : SHORT_ON_ITS_SIDE;
  root.toggleAttribute("data-short", (isCovered ? height : root.clientHeight) < short);
  if (!isCovered) return;
  root.style.setProperty("--visible-top", `${offsetTop}px`);
  root.style.setProperty("--visible-height", `${height}px`);
}

function fitAroundField() {
  fit();
  const field = document.activeElement;
  if (!isPinched() && field.matches("input, textarea")) field.scrollIntoView({ block: "nearest" });
}

visualViewport.addEventListener("scroll", fit);
visualViewport.addEventListener("resize", fitAroundField);
fit();
