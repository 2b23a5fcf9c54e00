// Swaps in a panel's new HTML by editing the old, so that what someone is typing, and their focus, stay put.

export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
}

// Not `node.id`, which a form's field called "id" would shadow.
const idOf = (node) => node.getAttribute?.("id") ?? "";
const keyOf = (node) => [node.nodeName, idOf(node), node.dataset?.do, node.getAttribute?.("name")].join(" ");

function morphChildren(old, fresh) {
  const spare = new Map();
  for (const child of old.childNodes) {
    const key = keyOf(child);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(child);
  }
  const pairs = [...fresh.childNodes].map((child) => [spare.get(keyOf(child))?.shift(), child]);
  for (const child of [...spare.values()].flat()) child.remove();

  let next = old.firstChild;
  for (const [kept, child] of pairs) {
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
  if (old.hasAttribute("data-keep")) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}
