// A turn redraws only the head of the order. This carries it to the rows, and to the cast.
const head = () => document.getElementById("order-head").dataset;

function markRows() {
  const { up, next } = head();
  for (const row of document.querySelectorAll("#order [data-entry]")) {
    const words = { [next]: "Up next", [up]: "Now" }[row.dataset.entry];
    const old = row.querySelector(".badge[data-local]");
    row.ariaCurrent = words === "Now" ? "true" : null;
    if (old?.textContent === words) continue;
    old?.remove();
    if (!words) continue;
    const className = words === "Now" ? "badge now" : "badge";
    const badge = Object.assign(document.createElement("span"), { className, textContent: words });
    badge.dataset.local = "";
    row.querySelector(".cluster").append(badge);
  }
}

function markCard() {
  for (const card of document.querySelectorAll(".character")) {
    card.ariaCurrent = card.id === `character-${head().character}` ? "true" : null;
  }
}

// The rule folds away at Start, and comes back at End.
let wasRunning = null;

function foldTheRule() {
  const rule = document.getElementById("order-filling");
  const running = Boolean(head().round);
  if (rule && running !== wasRunning) rule.open = !running;
  wasRunning = running;
}

// Only whoever moved the turn is scrolled after it.
let follows = false;

document.addEventListener("press:sent", ({ target }) => (follows = Boolean(target.closest("#order-head"))));

function update({ target } = {}) {
  markRows();
  markCard();
  foldTheRule();
  if (!follows || target?.id !== "panel-turn-order") return;
  follows = false;
  document.querySelector("#order [aria-current]")?.scrollIntoView({ block: "nearest" });
}

// A table that was made for a board game has no turn order.
if (document.getElementById("panel-turn-order")) {
  document.addEventListener("table:updated", update);
  update();
}
