// Folding swaps the chart where it stands, so that the reader keeps their place.
document.addEventListener("click", async (event) => {
  if (event.target.closest("[data-prints]")) print();
  const href = event.target.closest("#chart [data-folds]")?.getAttribute("href");
  if (!href) return;
  event.preventDefault();
  const response = await fetch(href).catch(() => null);
  const page = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html");
  const chart = page && page.getElementById("chart");
  if (!chart) return location.assign(href);
  document.getElementById("chart").replaceWith(chart);
  history.replaceState(null, "", href);
});
