// Narrows the list of NPCs who are off stage, and a dialog's names to tick, to what is typed.
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function narrow() {
  const field = document.getElementById("off-stage-filter");
  const wanted = plain(field?.value.trim() ?? "");
  for (const card of document.querySelectorAll("#off-stage .character")) {
    const group = card.closest(".npc-group");
    const known = `${card.querySelector(".name").textContent} ${group?.dataset.key ?? ""}`;
    card.hidden = !plain(known).includes(wanted);
  }
  for (const group of document.querySelectorAll("#off-stage .npc-group")) {
    group.hidden = !group.querySelector(".character:not([hidden])");
    if (wanted) group.open = true;
  }
}

document.addEventListener("input", ({ target }) => target.id === "off-stage-filter" && narrow());
document.addEventListener("table:updated", ({ target }) => target.id === "panel-cast" && narrow());

const PICKER_FIELD = ".picker > input";

document.addEventListener("input", ({ target }) => {
  if (!target.matches(PICKER_FIELD)) return;
  for (const label of target.parentNode.querySelectorAll("label")) {
    label.hidden = !label.control.checked && !plain(label.textContent).includes(plain(target.value.trim()));
  }
  target.scrollIntoView(); // What was found lies below it.
});

// Enter there would send the dialog before anybody is ticked.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(PICKER_FIELD)) event.preventDefault();
});

// The drawer rests on the list of who is here, where that is pinned to the column's foot too.
const presence = document.querySelector(".cast-column .presence");

function restOnPresence() {
  const isPinned = getComputedStyle(presence).position === "sticky";
  presence.closest(".cast-column").style.setProperty("--pinned-below", `${isPinned ? presence.offsetHeight : 0}px`);
}

if (presence) {
  new ResizeObserver(restOnPresence).observe(presence);
  for (const type of ["toggle", "table:updated"]) presence.closest(".cast-column").addEventListener(type, restOnPresence, true);
}
