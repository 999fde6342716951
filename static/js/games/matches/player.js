// A list in the setup is a press of its own, and a new match gets the whole stage.
const panel = document.getElementById("panel-match");

panel.addEventListener("change", ({ target }) => {
  if (target.matches("[data-presses]")) target.form.requestSubmit();
});

// The morph leaves a list as somebody set it, but these show what the table has settled.
function showSettled() {
  for (const list of panel.querySelectorAll("[data-presses]")) {
    if (!list.form.ariaBusy) list.form.reset();
  }
}

// A list can be changed on a slow link before anything listens to it.
document.addEventListener("DOMContentLoaded", () => {
  for (const list of panel.querySelectorAll("[data-presses]")) {
    if (!list.selectedOptions[0]?.defaultSelected) list.form.requestSubmit();
  }
});

function makeRoom() {
  const id = panel.querySelector(".match")?.id;
  if (!id || sessionStorage.getItem(id)) return;
  sessionStorage.setItem(id, "seen");
  const { role, dock } = document.body.dataset;
  if (dock === "games" && document.body.dataset.ready === undefined) return; // A link asked for it.
  if (dock && role === "storyteller") document.querySelector(".dock [data-opens='']").click();
}

// A table that Play made is sent without a chronicle's modules, which only a new page can bring.
const isOwnTable = () => Boolean(panel.querySelector(".own-table"));
const wasOwnTable = isOwnTable();
panel.addEventListener("table:updated", () => {
  if (isOwnTable() !== wasOwnTable) location.reload();
});

// The table would otherwise open as far down as the setup was scrolled.
let wasInSetup = false;
function startAtTop() {
  const isInSetup = Boolean(panel.querySelector(".match-setup"));
  if (wasInSetup && !isInSetup) panel.closest(".stage").scrollTo(0, 0);
  wasInSetup = isInSetup;
}

// The bar stays at the bottom over a tall table, so each move begins with the hand clear of it.
let handShownFor = "";
function showHand() {
  const { turn, seat } = panel.querySelector(".match-play")?.elements ?? {};
  const hands = [...panel.querySelectorAll(".acting .pile:not(.stacked) .cards")].filter((hand) => hand.offsetParent);
  const move = `${turn?.value} ${seat?.value}`;
  if (!hands.length || move === handShownFor) return;
  handShownFor = move;
  const bottom = Math.max(...hands.map((hand) => hand.getBoundingClientRect().bottom));
  const covered = bottom - panel.querySelector(".match-bar").getBoundingClientRect().top;
  if (covered > 0) panel.closest(".stage").scrollBy(0, covered + 4);
}

for (const name of ["table:updated", "press:refused"]) panel.addEventListener(name, showSettled);
for (const keepUp of [makeRoom, startAtTop, showHand]) {
  panel.addEventListener("table:updated", keepUp);
  keepUp();
}
