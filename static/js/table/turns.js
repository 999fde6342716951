// Tells of each new turn, whichever view is showing. A panel marks its turn with data-turn, the
// words to read out, and data-turn-of, the members whose turn it is.
import { announce, flagTitle, sound } from "./telling.js";

const { body } = document;
const isOwn = ({ dataset }) => Boolean(dataset.turnOf?.includes(body.dataset.member));
const panelOf = (turn) => turn.closest(".panel").id;
let told = new Map();

function tell({ quietly = false } = {}) {
  const turns = [...document.querySelectorAll("[data-turn]")];
  const own = turns.filter(isOwn);
  const fresh = quietly ? [] : turns.filter((turn) => told.get(panelOf(turn)) !== turn.dataset.turn);
  told = new Map(turns.map((turn) => [panelOf(turn), turn.dataset.turn]));
  body.dataset.yourTurn = own.map(panelOf).join(" ");
  document.getElementById("summons").hidden = !own.some((turn) => turn.closest(".stage"));
  flagTitle("Your turn", own.length > 0);
  for (const turn of fresh) announce(turn.dataset.turn + (isOwn(turn) ? " It is your turn." : ""));
  if (fresh.some(isOwn) && sound([440], 0.05)) navigator.vibrate?.(80);
}

document.addEventListener("table:updated", () => tell());
tell({ quietly: true });
