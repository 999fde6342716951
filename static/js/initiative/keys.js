// A key presses the button that names it, unless somebody is typing or a dialog is open.
const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]";

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target.closest(TYPING) || document.querySelector("dialog[open]")) return;
  const buttons = document.querySelectorAll(":is(#order-head, #panel-initiative) [aria-keyshortcuts]");
  [...buttons].find((button) => button.ariaKeyShortcuts === event.key?.toLowerCase())?.click();
});
