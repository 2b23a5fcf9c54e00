// Swaps in a part's new HTML by editing the old, so that what someone is typing, and their focus, stay put.

export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
}

// Not `node.id`, which a form's field called "id" would shadow.
const idOf = (node) => node.getAttribute?.("id") ?? "";
// A button is never turned into another under someone's finger.
const keyOf = (node) => {
  const { do: action, part, send, open, fixed } = node.dataset ?? {};
  const kept = node.matches?.("[data-keep]:not(.folded)");
  return [node.nodeName, kept, ...(idOf(node) ? [idOf(node)] : [send, open, fixed]), action, part, node.getAttribute?.("name")].join(" ");
};
// What the page itself has set.
const OURS = new Set(["open", "data-taken", "data-digest", "tabindex"]);

function morphChildren(old, fresh) {
  const spare = new Map();
  for (const child of old.childNodes) {
    if (child.dataset?.added !== undefined) continue;
    const key = keyOf(child);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(child);
  }
  const pairs = [...fresh.childNodes].map((child) => [spare.get(keyOf(child))?.shift(), child]);
  for (const child of [...spare.values()].flat()) child.remove();

  let next = old.firstChild;
  for (const [kept, child] of pairs) {
    while (next?.dataset?.added !== undefined) next = next.nextSibling;
    const node = kept ?? child;
    // Moving a field takes its focus away, so whatever holds the focus stays and the rest go round it.
    if (node === next || kept?.contains(document.activeElement)) next = node.nextSibling;
    else old.insertBefore(node, next);
    if (kept) morphNode(kept, child);
  }
}

function morphNode(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (fresh.hasAttribute("data-keep") || fresh.hasAttribute("data-part")) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if ((OURS.has(name) && (name === "open" || value === null)) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}
