// What has not been read: its count, a divider above its first line, and a recap. The server keeps the seat's mark.

import { Refusal, post, tableUrl } from "../requests.js";
import { element } from "./elements.js";
import { loadEarlier, showFrom, showLatest } from "./log.js";
import { isVisible } from "./parts.js";
import { entryOf, idOf, isMine } from "./posts.js";

// A busy table is read far more often than its marks need to be written.
const SAVED_AFTER = 5000;
const PATIENCE = 10_000;
const MOST_PAGES = 5;
const WORTH_A_RECAP = 4;

const { dataset } = document.body;
const key = `read ${dataset.table} ${dataset.seat}`;
const [log, entries, jump] = ["#log", "#entries", "#jump"].map((it) => document.querySelector(it));
const divider = element("p", { className: "divider" }, "New");
const recap = element("div", { className: "recap" });

/** The id of the last entry that was read, which may be too far back to be on the page. */
let mark = dataset.cursor;
let saving;
/** The latest return to the page, until the server has said what other devices have read meanwhile. */
let returning = null;
let wasReading = false;
let firstUnread;
let hasActed = false;

export const isNews = (entry) => !isMine(entry) && !entry.dataset.corrects;
export const isAwaited = () => Boolean(document.querySelector("#dock [data-awaited]"));

function* afterMark() {
  for (let entry = entryOf(mark) ? entryOf(mark).nextElementSibling : entries.firstElementChild; entry; entry = entry.nextElementSibling) yield entry;
}

// The mark

async function save() {
  clearTimeout(saving);
  saving = undefined;
  const event = localStorage.getItem(key);
  if (event === null) return;
  try {
    await post(tableUrl("/api/tables/ID/read"), { event }, "", AbortSignal.timeout(PATIENCE));
  } catch (error) {
    if (!(error instanceof Refusal)) return;
  }
  if (localStorage.getItem(key) === event) localStorage.removeItem(key);
}

/** It waits on the device until the server has it, through a reload or a lost network. */
function moveMark(id) {
  localStorage.setItem(key, (mark = id));
  saving ??= setTimeout(save, SAVED_AFTER);
}

/** An entry is read once its end has been on screen. */
function readWhatIsShown() {
  const foot = log.getBoundingClientRect().bottom + 24;
  let last;
  for (const entry of afterMark()) {
    if (entry.getBoundingClientRect().bottom > foot) break;
    last = entry;
  }
  if (last) moveMark(idOf(last));
}

function update() {
  const isReading = !returning && !document.hidden && isVisible(log);
  if (isReading && !wasReading) resume();
  if ((wasReading = isReading)) readWhatIsShown();
  const count = [...afterMark()].filter(isNews).length;
  const shown = count > 99 ? "99+" : count ? `${count}` : "";
  jump.hidden = !count;
  jump.textContent = `${shown} new`;
  if (count && !returning && !isVisible(log)) document.dispatchEvent(new Event("missed"));
  document.dispatchEvent(new CustomEvent("counted", { detail: shown }));
}

// The divider and the recap

function placeDivider() {
  entryOf(firstUnread)?.querySelector(":scope > time").before(divider);
}

/** Take up the story at the first line that has not been read. */
function resume() {
  const first = [...afterMark()].find(isNews);
  if (!first) return;
  if (entryOf(mark) || !firstUnread) firstUnread = idOf(first);
  if (!first.contains(recap)) recap.remove();
  placeDivider();
  if (!hasActed) showFrom(first);
}

function showRecap({ count, more, recap: lines }) {
  const first = [...afterMark()].find(isNews);
  if (!first || count < WORTH_A_RECAP) return;
  const items = lines.map((line) => element("li", {}, line));
  if (isAwaited()) items.push(element("li", { className: "awaited" }, "The table is waiting for you"));
  if (!items.length) return;
  const heading = more ? "Lately, of a long time away" : "While you were away";
  recap.replaceChildren(element("h2", {}, heading), element("ul", {}, ...items));
  first.querySelector(":scope > time").before(recap);
}

/** Promise that an entry is on the page. After a sleep, the socket may be behind the server's answer. */
function arrivalOf(id) {
  return new Promise((resolve) => {
    const look = () => (!id || entryOf(id) ? resolve() : document.addEventListener("appended", look, { once: true }));
    setTimeout(resolve, PATIENCE);
    look();
  });
}

async function fetchUnread() {
  await save();
  const reply = await fetch(tableUrl("/api/tables/ID/unread"), { signal: AbortSignal.timeout(PATIENCE) });
  if (!reply.ok) return null;
  const unread = await reply.json();
  await arrivalOf(unread.latest);
  for (let pages = 0; unread.first && !entryOf(unread.first) && pages < MOST_PAGES; pages++) await loadEarlier();
  return unread;
}

async function comeBack() {
  const visit = (returning = {});
  hasActed = false;
  // With no network, this device's own mark has to do.
  const unread = await fetchUnread().catch(() => null);
  if (returning !== visit) return;
  if (unread?.read === null) moveMark(mark);
  else if (unread) {
    [mark, firstUnread] = [unread.read, unread.first];
    divider.remove();
    recap.remove();
    showRecap(unread);
  }
  returning = null;
  update();
  hasActed = false;
}

// Someone who is only viewing as a player reads nothing on their behalf.
if (!("borrowed" in dataset)) {
  for (const type of ["appended", "shown"]) document.addEventListener(type, update);
  document.addEventListener("prepended", placeDivider);
  document.addEventListener("sent", () => (hasActed = Boolean(returning)));
  document.addEventListener("submit", () => (hasActed = Boolean(returning)));
  log.addEventListener("scroll", update);
  new ResizeObserver(update).observe(log);
  jump.addEventListener("click", showLatest);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) save();
    else comeBack();
    update();
  });
  comeBack();
}
