// Asks before the page is left with unsaved changes. The editor's own buttons carry them along.
const form = document.getElementById("phase-editor");
let unsaved = "unsaved" in form.dataset;

form.addEventListener("input", () => (unsaved = true));
form.addEventListener("submit", () => (unsaved = false));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
