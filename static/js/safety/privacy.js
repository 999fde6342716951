// A storyteller can make signals less private just as somebody reaches for the button. Until
// there has been time to read the new label, a press keeps the terms of the old one.
const TIME_TO_READ = 10000;
const TERMS = ["named", "to_table"];

const controls = document.getElementById("panel-x-card");
const shownSince = new Map();

function noteTerms(now) {
  for (const name of TERMS) {
    if (!controls.querySelector(`[name=${name}]`)) shownSince.delete(name);
    else if (!shownSince.has(name)) shownSince.set(name, now);
  }
}

controls.addEventListener("table:updated", () => noteTerms(performance.now()));
noteTerms(-Infinity);

// A hidden tab is not being read.
document.addEventListener("visibilitychange", () => {
  for (const [name, since] of shownSince) if (since > -Infinity) shownSince.set(name, performance.now());
});

controls.addEventListener("formdata", ({ formData }) => {
  for (const name of TERMS) {
    if (!(performance.now() - shownSince.get(name) > TIME_TO_READ)) formData.delete(name);
  }
});
