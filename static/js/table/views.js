// Which module is in the dock and, on a phone, which view fills the screen. A tab remembers both.
const { body } = document;
const memory = `view ${location.pathname}`;

// With ?only=MODULE the page is that module's own window.
const only = new URLSearchParams(location.search).get("only");
if (only && document.getElementById(`module-${only}`)) body.dataset.only = only;

export function show({ view = body.dataset.view, dock = body.dataset.dock }) {
  if (body.dataset.only) [view, dock] = ["dock", only];
  const pages = [...document.querySelectorAll("[data-module]")];
  if (!pages.some((page) => page.dataset.module === dock)) dock = "";
  if (view === "dock" && !dock) view = "feed";
  Object.assign(body.dataset, { view, dock });
  for (const page of pages) page.hidden = page.dataset.module !== dock;
  const marked = view === "dock" && dock === "sheet" ? "cast" : view;
  for (const tab of document.querySelectorAll(".tab")) {
    const current = (tab.dataset.showsView ?? tab.dataset.marksView) === marked;
    tab.ariaCurrent = current ? "page" : null;
    if (current) tab.classList.remove("news");
  }
  sessionStorage.setItem(memory, JSON.stringify({ view, dock }));
  document.dispatchEvent(new Event("table:shown"));
}

document.addEventListener("click", ({ target }) => {
  const { opens, showsView } = target.closest("[data-opens], [data-shows-view]")?.dataset ?? {};
  if (showsView) show({ view: showsView });
  if (opens === undefined) return;
  show({ view: "dock", dock: opens });
  document.getElementById(`module-${opens}`)?.focus();
});

// Tools is a sheet above the bottom bar. The header joins it there, within a thumb's reach.
const toolsTab = document.querySelector("[aria-controls=tools]");

function showTools(open) {
  toolsTab.ariaExpanded = String(open);
  body.toggleAttribute("data-tools", open);
}

document.addEventListener("click", ({ target }) => {
  const stays = target.closest(".table-header, #tools") && !target.closest("a, [type=button]");
  if (toolsTab.contains(target)) showTools(!("tools" in body.dataset));
  else if (!stays) showTools(false);
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !("tools" in body.dataset)) return;
  showTools(false);
  toolsTab.focus();
});

document.addEventListener("table:updated", ({ detail }) => {
  if (detail.style === "append" && body.dataset.view !== "feed") {
    document.querySelector(".tab[data-shows-view=feed]").classList.add("news");
  }
});

// A page that leads back to the table may name the module to open, as in #sheet, or the #cast.
const hash = location.hash.slice(1);
const named = document.getElementById(`module-${hash}`) && hash;
if (hash) history.replaceState(null, "", location.pathname);
if (hash === "cast") show({ view: "cast" });
else show(named ? { view: "dock", dock: named } : (JSON.parse(sessionStorage.getItem(memory)) ?? {}));

// A player's phone turns to the feed, once, for each thing that is put up above it.
function turnToHandout() {
  const key = document.querySelector(".handout")?.dataset.key;
  if (!key || key === sessionStorage.getItem(`${memory} handout`)) return;
  sessionStorage.setItem(`${memory} handout`, key);
  const isTyping = document.activeElement.matches("textarea, [type=text], [type=search]");
  if (body.dataset.role !== "storyteller" && !isTyping) show({ view: "feed" });
}

document.addEventListener("table:updated", turnToHandout);
turnToHandout();
