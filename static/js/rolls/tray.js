// The foot of the sheet, where the picked traits become a roll.
const pickedIn = (form) => [...form.querySelectorAll("[name=traits]:checked")];
const outputOf = (form) => form.querySelector("[data-foretold-by]");

let words = "";
let asking;

function write(form, text) {
  words = text;
  if (outputOf(form).textContent !== text) outputOf(form).textContent = text;
}

// A switch for each modifier. One that is still wanted stays, with its tick and its focus.
function drawSwitches(form, switches) {
  const box = form.querySelector("[data-switches]");
  const spare = new Map([...box.children].map((label) => [label.control.value, label]));
  for (const [name, dice] of switches) {
    const label = spare.get(name) ?? box.appendChild(newSwitch(name));
    label.lastChild.data = `${name} ${dice > 0 ? "+" : ""}${dice}`;
    spare.delete(name);
  }
  for (const label of spare.values()) label.remove();
}

function newSwitch(name) {
  const label = Object.assign(document.createElement("label"), { className: "switch" });
  const input = Object.assign(document.createElement("input"), { type: "checkbox", name: "without", value: name });
  input.ariaLabel = `Leave out ${name}`;
  label.dataset.local = "";
  label.append(input, "");
  return label;
}

// Only the server knows what wounds, impairment or a Blood Surge make of a pool.
async function foretell(form) {
  asking?.abort();
  asking = new AbortController();
  if (!pickedIn(form).length) return;
  const address = `${outputOf(form).dataset.foretoldBy}?with-switches&${new URLSearchParams(new FormData(form))}`;
  try {
    const response = await fetch(address, { signal: asking.signal, redirect: "error" });
    if (!response.ok) return;
    const answer = await response.json();
    write(form, answer.words);
    drawSwitches(form, answer.switches);
  } catch {
    // The traits' names stand, and the roll itself will say what is wrong.
  }
}

document.addEventListener("change", ({ target }) => {
  const { form } = target;
  if (!form?.matches(".pool")) return;
  if (target.name === "traits") {
    const picked = pickedIn(form);
    write(form, `\n${picked.map(({ value }) => value).join(" + ")}`);
    form.querySelector("[data-shows-options]").checked = picked.length > 1;
  }
  foretell(form);
});

document.addEventListener("table:updated", ({ target }) => {
  const form = target.querySelector(".pool");
  if (!form) return;
  write(form, words);
  foretell(form);
});

document.addEventListener("press:confirmed", ({ target }) => target.matches(".pool") && target.reset());
