// The workshop's editor. htmx sends the hidden textarea, which follows what is typed.
const source = document.querySelector("[name=source]");
const pane = (name) => document.querySelector(`[name=pane][value=${name}]`);
let saved = source.value;
let saving = saved;
let goingTo = "";

ace.config.set("useStrictCSP", true);
const editor = ace.edit("editor", {
  value: source.value,
  useWorker: false, // Before the mode, which would start one.
  mode: "ace/mode/yaml",
  tabSize: 2,
  wrap: true,
  showPrintMargin: false,
  enableKeyboardAccessibility: true,
  textInputAriaLabel: "The model",
});
editor.setTheme({ cssClass: "ace-tabletwin" });
if (!pane("model").offsetParent) pane("flowchart").checked = true;

editor.on("change", () => {
  source.value = editor.getValue();
  htmx.trigger(source, "edited");
  document.querySelector("#saving .help")?.replaceChildren("Not saved yet.");
});

function markProblems() {
  const problems = [...document.querySelectorAll("#problems [data-line]")];
  editor.session.setAnnotations(
    problems.map(({ dataset, textContent }) => ({
      row: dataset.line - 1,
      type: dataset.severity,
      text: textContent.trim(),
    })),
  );
}

document.addEventListener("click", ({ target }) => {
  const { line, column = 1 } = target.closest("[data-line]")?.dataset ?? {};
  if (!line) return;
  if (pane("model").offsetParent) pane("model").checked = true;
  editor.resize(true);
  editor.gotoLine(Number(line), column - 1);
  editor.focus();
});

// What is downloaded is what the editor holds, which may be unsaved or an older version.
document.getElementById("download").addEventListener("click", ({ currentTarget: link }) => {
  const words = document.getElementById("design-name").textContent.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([source.value], { type: "application/yaml" }));
  link.download = `${words?.join("-") ?? "game"}.yaml`;
});

// A playtest plays what is saved, and leaving the page would lose the rest.
document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-saves-first]");
  if (!link || source.value === saved) return;
  event.preventDefault();
  goingTo = link.href;
  document.getElementById("save").click();
});

addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  document.getElementById("save").click();
});

document.addEventListener("htmx:beforeRequest", ({ target }) => {
  if (target.id === "save") saving = source.value;
});

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  markProblems();
  if (target.id !== "save") return;
  const status = document.getElementById("saving");
  if (!detail.successful) status.querySelector("p").textContent = "Not saved: the server did not answer. Try again.";
  else if (status.querySelector("[data-saved]")) saved = saving;
  if (goingTo && source.value === saved) location.assign(goingTo);
  goingTo = "";
});

addEventListener("beforeunload", (event) => source.value !== saved && event.preventDefault());
markProblems();
