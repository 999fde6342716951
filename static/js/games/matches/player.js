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

function makeRoom() {
  const id = panel.querySelector(".match")?.id;
  if (!id || sessionStorage.getItem(id)) return;
  sessionStorage.setItem(id, "seen");
  const { role, dock } = document.body.dataset;
  if (role === "storyteller" && dock) document.querySelector(".dock [data-opens='']").click();
}

// The table would otherwise open as far down as the setup was scrolled.
let wasInSetup = false;
function startAtTop() {
  const isInSetup = Boolean(panel.querySelector(".match-setup"));
  if (wasInSetup && !isInSetup) panel.closest(".stage").scrollTo(0, 0);
  wasInSetup = isInSetup;
}

for (const name of ["table:updated", "press:refused"]) panel.addEventListener(name, showSettled);
for (const keepUp of [makeRoom, startAtTop]) {
  panel.addEventListener("table:updated", keepUp);
  keepUp();
}
