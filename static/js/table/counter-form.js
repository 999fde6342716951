// A new Number has no Highest unless somebody types one, and a new Track starts with one.
// The Highest of a counter that is being edited is somebody's choice, so it stays.
document.addEventListener("change", ({ target }) => {
  if (!target.matches(".counter-form [name=shown_as]")) return;
  const { highest, counter } = target.form.elements;
  if (counter || "typed" in highest.dataset) return;
  highest.value = target.value === "number" ? "" : highest.defaultValue;
});

document.addEventListener("input", ({ target }) => {
  if (target.matches(".counter-form [name=highest]")) target.dataset.typed = "";
});
