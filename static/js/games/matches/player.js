// A list in the setup is a press of its own, and a new match closes the storyteller's dock.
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

for (const name of ["table:updated", "press:refused"]) panel.addEventListener(name, showSettled);
panel.addEventListener("table:updated", makeRoom);
makeRoom();
