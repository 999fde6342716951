// The foot of the sheet, where the picked traits become a roll.
const pickedIn = (form) => [...form.querySelectorAll("[name=traits]:checked")];
const outputOf = (form) => form.querySelector("[data-foretold-by]");

let words = "";
let asking;

function write(form, text) {
  words = text;
  if (outputOf(form).textContent !== text) outputOf(form).textContent = text;
}

// Only the server knows what wounds, impairment or a Blood Surge make of a pool.
async function foretell(form) {
  asking?.abort();
  asking = new AbortController();
  if (!pickedIn(form).length) return;
  const address = `${outputOf(form).dataset.foretoldBy}?${new URLSearchParams(new FormData(form))}`;
  try {
    const response = await fetch(address, { signal: asking.signal, redirect: "error" });
    if (response.ok) write(form, await response.text());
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
