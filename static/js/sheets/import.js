// Choosing files goes straight to their preview.
const files = document.querySelector(".drop input");

files.addEventListener("change", () => files.files.length && files.form.submit());

// After Back, choosing the same files again must still count as a change.
addEventListener("pageshow", () => files.form.reset());
