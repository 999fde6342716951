// The message box empties at once, and gets its text back if the message is refused.
const boxOf = (form) => form.querySelector("[data-message]");

document.addEventListener("keydown", (event) => {
  const sends = event.key === "Enter" && !event.shiftKey && !event.isComposing;
  if (!sends || !event.target.matches("[data-message]")) return;
  event.preventDefault();
  if (event.target.value.trim()) event.target.form.requestSubmit();
});

// Up, in an empty box, brings back the last line: a roll or a command is often made again.
let last = "";

document.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowUp" || !event.target.matches("[data-message]") || event.target.value) return;
  event.preventDefault();
  event.target.value = last;
});

document.addEventListener("press:sent", ({ target }) => {
  const box = boxOf(target);
  if (box) [last, box.value] = [box.value, ""];
});

const givenBack = new WeakSet();

document.addEventListener("press:refused", ({ target, detail: { data } }) => {
  const box = boxOf(target);
  if (!box) return;
  box.value = [data.get(box.name), box.value].filter(Boolean).join("\n");
  givenBack.add(data);
});

// A message that seemed lost may prove to have arrived.
document.addEventListener("press:confirmed", ({ target, detail: { data } }) => {
  if (!givenBack.has(data)) return;
  const box = boxOf(target);
  box.value = box.value.replace(data.get(box.name), "").trim();
});

// A button can begin a line, as Speak as does.
document.addEventListener("click", ({ target }) => {
  const beginning = target.closest("[data-begins-message]")?.dataset.beginsMessage;
  if (!beginning) return;
  const box = boxOf(document);
  box.value = beginning + box.value;
  setTimeout(() => box.focus()); // After a phone has turned to the feed.
});
