// Tabs, and their unread marks. `data-go="more rulings"` shows a tab, and opens each fold that it goes on to name.

import { closeDialog } from "./dialog.js";
import { showLatest } from "./log.js";
import { hideNotice, showNotice } from "./notices.js";
import { isVisible } from "./parts.js";
import { coverTap } from "./taps.js";

const { body } = document;
const key = `tab ${body.dataset.table} ${body.dataset.seat}`;
const wide = matchMedia("(min-width: 56rem)");
const log = document.querySelector("#log");
const tabs = [...document.querySelectorAll("#tabs button")];
const tabCalled = (name) => tabs.find(({ dataset }) => dataset.go === name);
const storyTab = tabCalled("story") ?? tabCalled("play");
let toOpen = [];

function showTab(name) {
  // On a wide screen the story is always in view.
  if (!tabCalled(name) || (name === "story" && wide.matches)) name = "play";
  body.dataset.tab = name;
  sessionStorage.setItem(key, name);
  for (const tab of tabs) tab.ariaCurrent = tab.dataset.go === name;
  tabCalled(name).classList.remove("unread");
  if (isVisible(log)) hideNotice();
  document.dispatchEvent(new Event("shown"));
}

/** A fold may be inside another, or in a part that has yet to come, so this is tried again after each drawing. */
function openFolds() {
  for (let fold; toOpen.length && (fold = document.getElementById(toOpen[0])); toOpen.shift()) {
    if (fold.matches("details")) fold.open = true;
    fold.scrollIntoView({ block: "start" });
  }
}

function go(destination) {
  const [tab, ...folds] = destination.split(" ");
  toOpen = folds;
  closeDialog();
  showTab(tab);
  openFolds();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-go]:not([data-send])");
  if (!button || (button.form && button.type === "submit")) return;
  if (!tabs.includes(button)) coverTap();
  go(button.dataset.go);
});

document.addEventListener("sent", ({ detail: { form, button } }) => {
  const destination = button?.dataset.go ?? form?.dataset.go;
  // The form was the end of that pane's job, so whatever it shows next starts at the top.
  if (destination && form) document.querySelector(`#${body.dataset.tab}.panel`)?.scrollTo(0, 0);
  if (destination) go(destination);
  else if (form && "showsLog" in form.dataset && !isVisible(log)) showTab(storyTab.dataset.go);
  showLatest();
});

// Results and whispers reach someone on any tab.
document.addEventListener("appended", ({ detail: entries }) => {
  const journal = tabCalled("journal");
  if (body.dataset.tab !== "journal" && entries.some((entry) => entry.querySelector(".handed"))) journal?.classList.add("unread");
  if (isVisible(log)) return;
  storyTab.classList.add("unread");
  const news = entries.findLast((entry) => entry.querySelector(".result, .outcome, .whisper, .story, .scene-name"));
  if (news) showNotice(news, { go: storyTab.dataset.go });
});

document.addEventListener("missed", () => storyTab.classList.add("unread"));

// So does their turn.
function markMyTurn() {
  const awaited = document.querySelector("#dock [data-awaited]");
  document.querySelector("#my-turn").hidden = !awaited || isVisible(document.querySelector("#dock"));
}

// A finished character's sheet takes its builder's place, and should be seen from the top.
let sheetsShown = 0;
function showNewSheetFromTheTop() {
  const count = document.querySelectorAll("#sheets [id^=own-]").length;
  if (count && !sheetsShown) document.querySelector("#sheets").scrollTop = 0;
  sheetsShown = count;
}

document.addEventListener("drawn", () => {
  showNewSheetFromTheTop();
  openFolds();
  markMyTurn();
});
document.addEventListener("shown", markMyTurn);
wide.addEventListener("change", () => showTab(body.dataset.tab));
showTab(sessionStorage.getItem(key) ?? "play");
