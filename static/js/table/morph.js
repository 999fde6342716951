// Makes an element's children match new ones by changing as little as it can, so that typing,
// focus, scroll and open menus last.
//
// Children are paired by id, then data-key, then by their order among those of the same tag.
// An element with data-local was added by this browser, and is left alone.
// A <template data-kept> stands for parts that have not changed, by their digests.

let kept = new Map();

export function morphPanel(panel, model) {
  const parts = new Map([...panel.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]));
  const wanted = [...model.querySelectorAll("template[data-kept]")].flatMap(digestsOf);
  if (wanted.some((digest) => !parts.has(digest))) return location.reload();
  kept = new Map(wanted.map((digest) => [digest, parts.get(digest)]));
  morphChildren(panel, model);
  // Those inside an element that is new.
  for (const run of panel.querySelectorAll("template[data-kept]")) run.replaceWith(...partsOf(run));
}

const digestsOf = (run) => run.dataset.kept.split(" ");
const partsOf = (run) => digestsOf(run).map((digest) => kept.get(digest));

function morphChildren(parent, model) {
  const spare = new Map();
  for (const child of parent.childNodes) {
    if (child.dataset?.local !== undefined || kept.has(child.dataset?.part)) continue;
    const key = keyOf(child);
    spare.has(key) ? spare.get(key).push(child) : spare.set(key, [child]);
  }
  const wanted = [...model.childNodes].flatMap((node) => {
    if (node.dataset?.kept) return partsOf(node);
    const match = spare.get(keyOf(node))?.shift();
    if (match) morph(match, node);
    return match ?? node;
  });
  for (const node of [...spare.values()].flat()) {
    // Without its chosen option a select falls back to the first: a whisper would go to everyone.
    if (!(node.selected && !node.defaultSelected && node.index > 0)) node.remove();
  }
  arrange(parent, wanted);
}

function keyOf(node) {
  return `${node.nodeName} ${node.getAttribute?.("id") ?? node.dataset?.key ?? ""}`;
}

function morph(node, model) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return;
  }
  // Attributes are a control's defaults. What somebody typed or chose is not among them.
  for (const { name } of [...node.attributes]) {
    if (!model.hasAttribute(name) && !isBrowsers(node, name)) node.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) !== value && !isBrowsers(node, name)) node.setAttribute(name, value);
  }
  morphChildren(node, model);
}

function isBrowsers(node, attribute) {
  if (attribute === "aria-invalid" || attribute === "aria-busy") return true;
  return attribute === "open" && node.localName === "details";
}

// Moving a node takes its focus away, so the others are moved around the one that has it.
function arrange(parent, wanted) {
  const staying = new Set(wanted);
  let next = null;
  for (const node of wanted.toReversed()) {
    let sibling = node.nextSibling;
    while (sibling && !staying.has(sibling)) sibling = sibling.nextSibling;
    const inPlace = node.parentNode === parent && sibling === next;
    if (!inPlace && !(node.parentNode === parent && node.contains(document.activeElement))) parent.insertBefore(node, next);
    next = node;
  }
}
