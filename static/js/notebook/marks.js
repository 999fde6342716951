// Carries the marks to the feed's lines, and a tap on a line's bookmark to the table.
const marks = () => document.getElementById("marks");
const idOf = (button) => button.closest(".line").id.replace("line-", "");

function showMarks() {
  const marked = new Set(marks().dataset.marked.split(" "));
  for (const button of document.querySelectorAll(".feed .mark")) button.ariaPressed = String(marked.has(idOf(button)));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".feed .mark");
  if (!button) return;
  const form = marks().querySelector("form");
  form.elements.line.value = idOf(button);
  form.elements.is_marked.value = button.ariaPressed === "true" ? "" : "on";
  form.requestSubmit();
});

document.addEventListener("table:updated", showMarks);
showMarks();

// What was found gives way to the page that is opened from it.
document.addEventListener("press:confirmed", ({ target }) => {
  if (!target.querySelector("[data-ends-search]")) return;
  document.querySelector(".notebook-search").reset();
  document.getElementById("found").replaceChildren();
});
