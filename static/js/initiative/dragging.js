// Drags an entry by its grip, with a mouse or a finger. The server makes the move.
const EDGE = 70;
const SCROLL_STEP = 10;

let drag = null;

const rows = () => [...document.querySelectorAll("#order [data-entry]")];

function rowBelow() {
  return rows().find((row) => {
    const { top, height } = row.getBoundingClientRect();
    return row !== drag.row && drag.y < top + height / 2;
  });
}

function draw() {
  if (!drag) return;
  const { row, dock, y, origin } = drag;
  const top = document.getElementById("order-head").getBoundingClientRect().bottom;
  const { bottom } = dock.getBoundingClientRect();
  const listEnd = row.parentNode?.getBoundingClientRect().bottom;
  if (drag.moved && y < top + EDGE / 2) dock.scrollBy(0, -SCROLL_STEP);
  else if (drag.moved && y > bottom - EDGE && listEnd > bottom - EDGE) dock.scrollBy(0, SCROLL_STEP);
  row.classList.add("dragged");
  row.style.translate = `0 ${y + dock.scrollTop - origin}px`;
  const below = rowBelow();
  const last = rows().findLast((other) => other !== row);
  for (const other of rows()) {
    other.classList.toggle("drop-before", other === below);
    other.classList.toggle("drop-after", !below && other === last);
  }
  requestAnimationFrame(draw);
}

function letGo() {
  for (const row of rows()) row.classList.remove("dragged", "drop-before", "drop-after");
  drag?.row.removeAttribute("style");
  drag = null;
}

document.addEventListener("pointerdown", (event) => {
  const grip = event.target.closest("#order .grip");
  if (!grip || event.button !== 0 || drag) return;
  event.preventDefault();
  grip.setPointerCapture(event.pointerId);
  const dock = grip.closest(".dock");
  drag = { row: grip.closest("[data-entry]"), dock, y: event.clientY, origin: event.clientY + dock.scrollTop };
  draw();
});

document.addEventListener("pointermove", ({ clientY }) => drag && Object.assign(drag, { y: clientY, moved: true }));

document.addEventListener("pointerup", () => {
  if (!drag) return;
  const { row } = drag;
  const below = rowBelow();
  letGo();
  if (below === rows()[rows().indexOf(row) + 1]) return;
  const form = document.querySelector("#order-dragged form");
  form.elements.entry.value = row.dataset.entry;
  form.elements.before.value = below?.dataset.entry ?? "";
  form.requestSubmit();
});

document.addEventListener("pointercancel", letGo);
document.addEventListener("keydown", ({ key }) => key === "Escape" && letGo());
