// A form takes 1,000 fields, so each character's ticked changes are sent as one.
document.querySelector("form:has(.preview)").addEventListener("formdata", ({ target, formData }) => {
  for (const { name } of target.querySelectorAll("[name^=offered-]")) {
    const ticks = name.replace("offered", "change");
    formData.set(name, formData.getAll(ticks).join("\n"));
    formData.delete(ticks);
  }
});
