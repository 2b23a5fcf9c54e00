// The table's page: tabs, and news put in its place.

import { showChances } from "./commands.js";
import "./composer.js";
import "./dialog.js";
import { listen } from "./live.js";
import { append, showLatest } from "./log.js";
import { morph } from "./morph.js";
import { tradeFragment } from "./requests.js";

const { table, cursor } = document.body.dataset;
const wide = matchMedia("(min-width: 56rem)");

function showTab(name) {
  // On a wide screen the log is always in view, beside a panel.
  if (name === "log" && wide.matches) name = "roll";
  document.body.dataset.tab = name;
  sessionStorage.setItem(`tab-${table}`, name);
  for (const panel of document.querySelectorAll(".panel")) panel.hidden = panel.id !== `panel-${name}`;
  for (const tab of document.querySelectorAll("#tabs button")) tab.ariaCurrent = tab.dataset.tab === name;
  refreshChances();
}

function reveal(id) {
  const target = document.getElementById(id);
  const panel = target?.closest(".panel");
  if (!panel) return;
  showTab(panel.id.replace("panel-", ""));
  if (target !== panel) target.focus();
  history.replaceState(null, "", location.pathname + location.search);
}

function refreshChances() {
  const forms = [...document.querySelectorAll("form[data-odds]")];
  forms.filter((form) => form.checkVisibility?.() ?? form.offsetParent).forEach(showChances);
}

function onNews({ entries, undo, ...parts }) {
  const panels = Object.entries(parts).filter(([id]) => id.startsWith("panel-"));
  for (const [id, html] of panels) morph(document.getElementById(id), html);
  if (panels.length) refreshChances();
  if (entries) append(entries);
  if (undo !== undefined) Object.assign(document.querySelector("#undo"), { disabled: !undo, title: undo ?? "" });
}

document.querySelector("#tabs").addEventListener("click", ({ target }) => target.dataset.tab && showTab(target.dataset.tab));
document.addEventListener("sent", ({ detail: { form } }) => {
  if ("showsLog" in form.dataset && !wide.matches) showTab("log");
  showLatest();
});
// A form comes into view when it is unfolded, or chosen by a control that belongs to no form.
document.addEventListener("toggle", ({ target }) => target.open && !target.closest("form") && refreshChances(), true);
document.addEventListener("change", ({ target }) => target.form || refreshChances());
document.addEventListener("focusin", ({ target }) => target.readOnly && target.select());
wide.addEventListener("change", () => showTab(document.body.dataset.tab));
addEventListener("hashchange", () => reveal(location.hash.slice(1)));

tradeFragment();
showTab(sessionStorage.getItem(`tab-${table}`) ?? "log");
reveal(location.hash.slice(1));
listen({
  cursor,
  onNews,
  onConnection: (up) => (document.querySelector("#connection").textContent = up ? "" : "Offline"),
});
