// The workshop's editor. htmx sends the hidden textarea, which follows what is typed.
import { Draft } from "../drafts.js";

const draft = new Draft(location.pathname, location.search);
const draftIsBack = document.querySelector("[data-draft-is-back]");
const failure = document.getElementById("failure");
const after = () => document.querySelector("[name=after]");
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

// The version that the text began from is kept with it, so that Save still notices a newer one.
function keepDraft() {
  if (source.value === saved) draft.forget();
  else draft.keep([source.value, after().value]);
}

const sayOfTheCheck = (words) => document.querySelector("#problems p")?.replaceChildren(words);

editor.on("change", () => {
  source.value = editor.getValue();
  keepDraft();
  htmx.trigger(source, "edited");
  sayOfTheCheck("Checking…");
  document.querySelector("#saving .help")?.replaceChildren(source.value === saved ? "No changes." : "Not saved yet.");
});

function bringDraftBack() {
  const [text, base] = draft.read() ?? [saved];
  if (text === saved) return;
  after().value = base;
  editor.setValue(text, -1);
  draftIsBack.hidden = false;
}

draftIsBack.querySelector("button").addEventListener("click", () => {
  draft.forget();
  location.reload();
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

// A playtest plays what is saved.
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

function whyItFailed({ status }) {
  if (!status) return "the server did not answer. Try again.";
  if (!document.getElementById("signed-out").hidden) return "sign in first. This browser keeps your text.";
  if (status === 404) return "this game is no longer in your workshop. Download the text to keep it.";
  return status === 413 ? "the text is too long." : "the server could not do it. Try again.";
}

function checked(xhr, isSuccessful) {
  if (!isSuccessful) {
    const line = Object.assign(document.createElement("p"), { className: "problem" });
    line.textContent = `Not checked: ${whyItFailed(xhr)}`;
    document.getElementById("problems").replaceChildren(line);
  }
  markProblems();
}

function pressed(button, xhr, isSuccessful) {
  failure.hidden = isSuccessful;
  if (!isSuccessful) {
    failure.textContent = `${button.dataset.failsAs}: ${whyItFailed(xhr)}`;
    document.getElementById("sharing").open = false;
  } else if (button.matches("[data-saves]") && document.querySelector("#saving [data-saved]")) {
    saved = saving;
    keepDraft();
    draftIsBack.hidden = true;
    htmx.trigger(source, "edited"); // The last check may have failed.
    if (source.value !== saved) document.querySelector("#saving .help")?.append(" You have typed more since.");
  }
  if (goingTo && source.value === saved) location.assign(goingTo);
  goingTo = "";
}

// The answer may replace the button that asked, whose events then reach nobody, so the request is
// listened to. One that a newer request cuts short is aborted, which is no failure.
document.addEventListener("htmx:beforeSend", ({ target, detail: { xhr } }) => {
  if (target !== source && !target.matches("[data-fails-as]")) return;
  if (target.matches("[data-saves]")) saving = source.value;
  for (const ending of ["load", "error"]) {
    xhr.addEventListener(ending, () => {
      const isSuccessful = xhr.status === 200 && document.getElementById("signed-out").hidden;
      if (target === source) checked(xhr, isSuccessful);
      else pressed(target, xhr, isSuccessful);
    });
  }
});

draft.askBeforeLosing();
markProblems();
htmx.process(document.body); // So that the text which comes back is checked.
bringDraftBack();
