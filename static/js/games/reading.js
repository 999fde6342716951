// Folding swaps the chart where it stands, so that the reader keeps their place.
document.addEventListener("click", async (event) => {
  if (event.target.closest("[data-prints]")) print();
  const pressed = event.target.closest("#chart [data-folds]");
  if (!pressed) return;
  event.preventDefault();
  const href = pressed.getAttribute("href");
  const response = await fetch(href).catch(() => null);
  const page = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html");
  const chart = page && page.getElementById("chart");
  if (!chart) return location.assign(href);
  document.getElementById("chart").replaceWith(chart);
  history.replaceState(null, "", href);
  const again = chart.querySelectorAll(`[data-folds="${pressed.dataset.folds}"]`);
  for (const control of again) control.focus({ preventScroll: true });
});
