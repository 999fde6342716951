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

let handShownFor = "";
function currentMove() {
  const { turn, seat } = panel.querySelector(".match-play")?.elements ?? {};
  return `${turn?.value} ${seat?.value}`;
}

// A match opens at its top, however far the setup was scrolled. So does each scenario, whose goal
// is there and matters more than the hand.
let wasInSetup = false;
let lastGoal;
function startAtTop() {
  const isInSetup = Boolean(panel.querySelector(".match-setup"));
  const goal = panel.querySelector(".scenario")?.textContent;
  const hasNewGoal = goal && goal !== lastGoal;
  if (hasNewGoal || (wasInSetup && !isInSetup)) panel.closest(".stage").scrollTo(0, 0);
  if (hasNewGoal) handShownFor = currentMove();
  [wasInSetup, lastGoal] = [isInSetup, goal];
}

// The bar stays at the bottom over a tall table, so each move begins with the hand clear of it.
function showHand() {
  const hands = [...panel.querySelectorAll(".acting .pile:not(.stacked) .cards")].filter((hand) => hand.offsetParent);
  if (!hands.length || currentMove() === handShownFor) return;
  handShownFor = currentMove();
  const bottom = Math.max(...hands.map((hand) => hand.getBoundingClientRect().bottom));
  const covered = bottom - panel.querySelector(".match-bar").getBoundingClientRect().top;
  if (covered > 0) panel.closest(".stage").scrollBy(0, covered + 4);
}

for (const name of ["table:updated", "press:refused"]) panel.addEventListener(name, showSettled);
for (const keepUp of [makeRoom, startAtTop, showHand]) {
  panel.addEventListener("table:updated", keepUp);
  keepUp();
}
