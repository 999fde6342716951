// Marks whom the open contests are against, in the storyteller's turn order and cast, and brings a
// new target into view there.
let known = [];

function placesOf(id) {
  const entry = document.querySelector(`#order [name=character][value="${id}"]`)?.closest(".row");
  return [entry, document.getElementById(`character-${id}`)].filter(Boolean);
}

function markTargets() {
  const ids = [...document.querySelectorAll(".contest[data-target]")].map((card) => card.dataset.target);
  const places = ids.flatMap(placesOf);
  for (const old of document.querySelectorAll(".targeted")) old.classList.toggle("targeted", places.includes(old));
  for (const place of places) place.classList.toggle("targeted", true);
  const newest = ids.find((id) => !known.includes(id));
  known = ids;
  if (!newest) return;
  // A list that is under the pointer stays still, so that no button moves from under a click.
  for (const place of placesOf(newest)) {
    if (!place.closest("section").matches(":hover")) place.scrollIntoView({ block: "nearest" });
  }
}

document.addEventListener("table:updated", markTargets);
markTargets();
