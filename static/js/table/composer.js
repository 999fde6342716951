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

document.addEventListener("press:refused", ({ target, detail }) => {
  const box = boxOf(target);
  if (box) box.value = [detail.data.get(box.name), box.value].filter(Boolean).join("\n");
});
