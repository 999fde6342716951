// The dialog of a contest opens on the saved roll, or the picked traits, that it was opened from.
function showFor(select) {
  for (const part of select.form.querySelectorAll("[data-for-move]")) {
    part.hidden = part.dataset.forMove !== select.value;
    for (const input of part.querySelectorAll("input")) input.disabled = part.hidden;
  }
}

function takeOver(tray, form) {
  const picked = new FormData(tray);
  form.elements.move.value = "";
  form.elements.pool.value = picked.getAll("traits").map((name) => (/[^\p{L} ]/u.test(name) ? `“${name}”` : name)).join(" + ");
  for (const [name, value] of picked) {
    const field = form.querySelector(`.contest-options [name="${CSS.escape(name)}"]`);
    if (field) Object.assign(field, field.type === "checkbox" ? { checked: true } : { value });
  }
  const switches = tray.querySelector("[data-switches]").cloneNode(true);
  form.querySelector('[data-for-move=""]').append(switches);
  form.addEventListener("press:sent", () => tray.reset());
}

document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  const select = target.querySelector("[data-moves]");
  if (!select) return;
  const opener = detail.requestConfig.elt;
  if (opener.closest(".pool")) takeOver(opener.closest(".pool"), select.form);
  else if (opener.dataset.move) select.value = opener.dataset.move;
  showFor(select);
});

document.addEventListener("change", ({ target }) => target.matches("[data-moves]") && showFor(target));
