// The page on which the referee writes an adventure.

import { Refusal, newId, post, tableUrl } from "../requests.js";
import "../table/viewer.js";
import { isConfirmed } from "../table/questions.js";
import { forgetRefused, recover, save, whyUnsaved } from "./draft.js";
import "./fights.js";
import { writePicture } from "./files.js";
import "./inserting.js";
import { box, goTo } from "./lines.js";
import { attempt, say } from "./messages.js";
import { delivered, recoverChanges } from "./plan-changes.js";
import { openOutliner, outliner, settle } from "./plan-editor.js";
import { redraw, refresh, report } from "./report.js";

const { dataset } = document.body;
const address = new URL(location);
const menu = document.querySelector("#file");

/** Send a command at once. It does not wait in the outbox, since it means the draft as it is now. */
async function command(fields) {
  await post(tableUrl("/api/tables/ID/commands"), { id: newId(), ...fields }, "", AbortSignal.timeout(60_000));
  await refresh();
}

async function putIntoPlay() {
  await delivered();
  if (!(await save())) throw new Refusal(whyUnsaved());
  await refresh();
  if (report.problems) {
    document.querySelector("#findings [data-line]")?.click();
    throw new Refusal("Correct the problems first. Your draft is saved.");
  }
  const question = "The table’s adventure has changed in the same lines as your draft. Replace it with your draft?";
  const overwrite = report.clashes;
  if (!overwrite || (await isConfirmed(question))) await command({ do: "play-draft", overwrite });
}

/** Someone who came from the table to outline a plan goes straight back to it. */
async function playPlan() {
  settle();
  await delivered();
  outliner.close();
  await putIntoPlay();
  if (address.searchParams.has("plan") && report.in_play) location.assign(document.querySelector(".back").href);
}

async function discard() {
  if (!(await isConfirmed("Discard all that the table does not have? This cannot be undone."))) return;
  await save();
  forgetRefused();
  await command({ do: "drop-draft" });
}

async function removePicture(name) {
  await command({ do: "remove-picture", name });
  say(`Removed ${name}. Undo, at the table, brings it back.`);
}

/** Show the text, or a pane. A wide screen shows both. */
function showTab(tab) {
  dataset.writing = tab === "write";
  if (tab !== "write" && tab !== dataset.pane) {
    dataset.pane = tab;
    document.querySelector("#pane").replaceChildren();
    redraw();
  }
  markTab();
}

function markTab() {
  const writeTab = document.querySelector('[data-tab="write"]');
  const current = writeTab.offsetWidth && dataset.writing === "true" ? "write" : dataset.pane;
  for (const tab of document.querySelectorAll("[data-tab]")) tab.ariaPressed = tab.dataset.tab === current;
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#file > summary")) menu.open = false;
  const button = target.closest("button");
  if (!button) return;
  const { line, preview, tab, openTab, showPicture, removePicture: picture, editPlan } = button.dataset;
  if (line) goTo(Number(line));
  if (preview) redraw(Number(preview));
  if (tab) say();
  if (tab ?? openTab) showTab(tab ?? openTab);
  if (showPicture) writePicture(showPicture);
  if (picture) attempt(button, () => removePicture(picture));
  if (button.id === "play-draft") attempt(button, putIntoPlay);
  if (editPlan !== undefined) attempt(button, () => openOutliner(editPlan));
  if (button.id === "outliner-play") attempt(button, playPlan);
  if (button.id === "discard") attempt(button, discard);
});
document.addEventListener("change", ({ target }) => {
  if (target.id !== "contents" || !target.value) return;
  goTo(Number(target.value));
  target.value = "";
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") menu.open = false;
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  save();
});
box.addEventListener("click", () => say());
box.addEventListener("wanted", () => showTab("write"));
box.addEventListener("input", () => document.querySelector("#refused").replaceChildren());
addEventListener("resize", markTab);

// One browser may hold several seats, so the address says which this is.
history.replaceState(null, "", tableUrl("/tables/ID/adventure"));
markTab();
recoverChanges();
recover();
refresh();
if (address.searchParams.has("plan")) attempt(null, () => openOutliner(address.searchParams.get("plan")));
