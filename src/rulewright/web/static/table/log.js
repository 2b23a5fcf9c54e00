// The log: new entries at the foot, earlier ones on request, and undone or overruled ones struck through.

import { tableUrl } from "../requests.js";
import { showDates } from "./dates.js";
import { isMine, isPost, showPosts } from "./posts.js";

const log = document.querySelector("#log");
const entries = document.querySelector("#entries");
const earlier = document.querySelector("#earlier");
let following = true;

/** Say what was undone or redone, from what this reader was shown of it, since that may be far up the page. */
function nameCorrections() {
  for (const entry of entries.querySelectorAll(":is([data-undoes], [data-redoes]):not(:has(.quoted))")) {
    const original = document.getElementById(`event-${entry.dataset.undoes ?? entry.dataset.redoes}`);
    const words = original?.querySelector(".title, .story, .note")?.firstChild.textContent.trim();
    const quoted = Object.assign(document.createElement("span"), { className: "quoted", textContent: `“${words}”` });
    if (words) entry.querySelector(".story")?.append(quoted);
  }
}

function dress(fresh = entries.children) {
  nameCorrections();
  for (const time of entries.querySelectorAll("time:empty")) {
    time.textContent = new Date(time.dateTime).toLocaleTimeString([], { timeStyle: "short" });
  }
  // An overruling that has been undone strikes nothing out.
  const struck = new Map();
  for (const { dataset } of entries.querySelectorAll("[data-undoes], [data-redoes]")) {
    if (dataset.undoes) struck.set(`event-${dataset.undoes}`, "undone");
    else struck.delete(`event-${dataset.redoes}`);
  }
  const overrulings = [...entries.querySelectorAll("[data-overrules]")].filter(({ id }) => !struck.has(id));
  for (const id of overrulings.flatMap(({ dataset }) => dataset.overrules.split(" "))) struck.set(`event-${id}`, "overruled");
  for (const { id, dataset } of entries.querySelectorAll("[data-reveals]")) {
    if (struck.has(`event-${dataset.reveals}`)) struck.set(id, struck.get(`event-${dataset.reveals}`));
  }
  for (const entry of [...entries.querySelectorAll(".undone"), ...[...struck.keys()].map((id) => document.getElementById(id))]) {
    entry?.classList.toggle("undone", struck.has(entry.id));
    entry?.querySelector("time").setAttribute("data-struck", struck.get(entry.id) ?? "");
  }
  joinPausedRolls();
  showPosts(entries);
  showDates(fresh);
}

/** A roll that paused for a choice is one line: its result takes over the dice and the working. */
function joinPausedRolls() {
  for (const paused of entries.querySelectorAll("[data-opens]")) {
    const result = entries.querySelector(`.entry:not(.undone) > [data-settles="${paused.dataset.opens}"]`);
    paused.hidden = Boolean(result);
    if (!result || "joined" in result.dataset) continue;
    result.dataset.joined = "";
    const dice = paused.querySelector("summary > .dice");
    if (dice && !result.querySelector("summary > .dice")) result.querySelector("summary").prepend(dice.cloneNode(true));
    const tags = [...paused.querySelectorAll(".gist > .tag:not(.secret)")];
    result.querySelector(".gist").append(...tags.map((tag) => tag.cloneNode(true)));
    const working = result.querySelector(".working");
    const said = new Set([...working.children].map(({ textContent }) => textContent));
    const before = [...paused.querySelector(".working").children].filter(({ textContent }) => !said.has(textContent));
    working.prepend(...before.map((line) => line.cloneNode(true)));
  }
}

const isAtFoot = () => log.scrollHeight - log.scrollTop - log.clientHeight < 40;

function follow() {
  if (following) log.scrollTop = log.scrollHeight;
}

export function append(html) {
  const known = entries.childElementCount;
  entries.insertAdjacentHTML("beforeend", html);
  const added = [...entries.children].slice(known);
  entries.lastElementChild.classList.add("fresh");
  if (added.some(({ dataset }) => dataset.undoes)) document.dispatchEvent(new Event("undone"));
  dress(added);
  // A post that is too long to see whole is shown from its start.
  const long = following && !document.hidden && added.find((entry) => isPost(entry) && !isMine(entry) && entry.offsetHeight > log.clientHeight);
  if (long) showFrom(long);
  follow();
  document.dispatchEvent(new CustomEvent("appended", { detail: added }));
}

export function showLatest() {
  following = true;
  follow();
}

/** Show the story from an entry onwards, and follow it again only if all the rest fits. */
export function showFrom(entry) {
  log.scrollTop += entry.getBoundingClientRect().top - log.getBoundingClientRect().top - log.firstElementChild.offsetHeight - 8;
  following = isAtFoot();
}

export async function loadEarlier() {
  const first = entries.firstElementChild;
  const before = first.id.replace("event-", "");
  earlier.disabled = true;
  const reply = await fetch(tableUrl("/tables/ID/earlier", { before })).finally(() => (earlier.disabled = false));
  const html = await reply.text();
  if (!reply.ok || first !== entries.firstElementChild) return;
  entries.insertAdjacentHTML("afterbegin", html);
  earlier.hidden = first === entries.firstElementChild;
  dress();
  follow();
  document.dispatchEvent(new Event("prepended"));
}

earlier.addEventListener("click", async () => {
  const first = entries.firstElementChild;
  following = false;
  await loadEarlier();
  first.scrollIntoView({ block: "center" });
});
document.addEventListener("visibilitychange", () => showDates(entries.children));

// Only scrolling up leaves the foot: a prompt that shrinks the log must not.
let lastTop = 0;
log.addEventListener("scroll", () => {
  const atFoot = isAtFoot();
  if (atFoot || log.scrollTop < lastTop) following = atFoot;
  lastTop = log.scrollTop;
});
new ResizeObserver(follow).observe(log);
entries.addEventListener("toggle", ({ target }) => target.open && target.scrollIntoView({ block: "nearest" }), true);
dress();
