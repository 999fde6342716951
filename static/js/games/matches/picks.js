// A move that chooses several things is pressed one thing at a time. The server sends every step,
// each marked with the path that leads to it, and only the last is sent back.
const panel = document.getElementById("panel-match");
let path = "";
let turn = "";

const isOnPath = (start) => `${path}/`.startsWith(`${start}/`);

function showPicks() {
  const form = panel.querySelector(".match-play");
  const now = `${form?.elements.turn.value} ${form?.elements.seat.value}`;
  if (now !== turn) [turn, path] = [now, ""];
  for (const step of panel.querySelectorAll("[data-after]")) step.hidden = !isOnPath(step.dataset.after);
  for (const pick of panel.querySelectorAll("[data-path]")) pick.ariaPressed = isOnPath(pick.dataset.path);
}

panel.addEventListener("click", ({ target }) => {
  const picked = target.closest("[data-path]")?.dataset.path;
  if (!picked) return;
  path = isOnPath(picked) ? picked.slice(0, Math.max(picked.lastIndexOf("/"), 0)) : picked;
  showPicks();
});

panel.addEventListener("table:updated", showPicks);
showPicks();
