// A turn redraws only the head of the order. This carries it to the rows, and to whoever is up.
const YOURS = "Your turn · ";
const { body } = document;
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

// The rule folds away at Start, and comes back at End.
let wasRunning = null;

function foldTheRule() {
  const rule = document.getElementById("order-filling");
  const running = Boolean(head().round);
  if (rule && running !== wasRunning) rule.open = !running;
  wasRunning = running;
}

function currentTurn() {
  const { round, up } = head();
  return up ? `${round} ${up}` : "";
}

let cued = currentTurn();

function cue() {
  const { player, round, name } = head();
  const turn = currentTurn();
  const isOwn = player === body.dataset.member;
  body.classList.toggle("your-turn", isOwn);
  document.title = (isOwn ? YOURS : "") + document.title.replace(YOURS, "");
  if (turn && turn !== cued) {
    const words = `Round ${round}. Up: ${name}.${isOwn ? " It is your turn." : ""}`;
    document.getElementById("announcer").textContent = words;
    if (isOwn) nudge();
  }
  cued = turn;
}

function nudge() {
  // A browser would keep the sound for the first click, long after the turn.
  if (navigator.userActivation?.hasBeenActive === false) return;
  navigator.vibrate?.(80);
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 440 });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0.05, 0).exponentialRampToValueAtTime(0.001, 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  setTimeout(() => audio.close(), 1000);
}

// Only whoever moved the turn is scrolled after it.
let follows = false;

document.addEventListener("press:sent", ({ target }) => (follows = Boolean(target.closest("#order-head"))));

function update({ target } = {}) {
  markRows();
  foldTheRule();
  setTimeout(cue); // After the other scripts that write the title.
  if (!follows || target?.id !== "panel-turn-order") return;
  follows = false;
  document.querySelector("#order [aria-current]")?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("table:updated", update);
addEventListener("load", () => update());
