import "./table/swaps.js";
import "./table/socket.js";
import "./table/awake.js";

// Nobody can scroll a TV, so a board that is too tall shrinks until it fits. What is
// still too tall shows the part that is current.
const SMALLEST = 0.45;
const STEP = 0.05;

const stage = document.querySelector(".stage");
let frame;

function fit() {
  for (let zoom = 1; zoom >= SMALLEST; zoom -= STEP) {
    stage.style.setProperty("--zoom", zoom);
    if (stage.scrollHeight <= stage.clientHeight + 1) return;
  }
  stage.scrollTo(0, 0);
  stage.querySelector(".row[aria-current]")?.scrollIntoView({ block: "nearest" });
}

function fitSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(fit);
}

document.addEventListener("table:updated", fitSoon);
stage.addEventListener("load", fitSoon, true); // A panel may bring its own stylesheets.
new ResizeObserver(fitSoon).observe(stage.parentNode);
