// Choosing files goes straight to their preview.
const files = document.querySelector(".drop input");

files.addEventListener("change", () => {
  const bytes = [...files.files].reduce((sum, file) => sum + file.size, 0);
  const fits = bytes <= Number(files.dataset.mostBytes);
  document.getElementById("too-large").hidden = fits;
  if (fits && files.files.length) files.form.submit();
});

// After Back, choosing the same files again must still count as a change.
addEventListener("pageshow", () => files.form.reset());
