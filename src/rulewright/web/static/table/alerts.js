// For someone who is looking elsewhere: a count in the page's title, and a notification if they have asked for those.

import { showNotice } from "./notices.js";
import { authorOf } from "./posts.js";
import { isAwaited, isNews } from "./unread.js";

const { dataset } = document.body;
const key = `notify ${dataset.table} ${dataset.seat}`;
const bell = document.querySelector("#bell");
const { title } = document;
let count = "";
let wasAwaited = isAwaited();

function showTitle() {
  const words = `${count && `(${count}) `}${isAwaited() ? "Waiting for you · " : ""}${title}`;
  if (document.title !== words) document.title = words;
}

document.addEventListener("counted", ({ detail }) => {
  count = detail;
  showTitle();
});
document.addEventListener("drawn", showTitle);
showTitle();

// Notifications

const isWanted = () => localStorage.getItem(key) === "true" && Notification.permission === "granted";

async function notifier() {
  const registration = await navigator.serviceWorker.register("/static/notifier.js");
  while (!registration.active) {
    const worker = registration.installing ?? registration.waiting;
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return registration;
}

/** One with the same `topic` takes the place of the last, and makes no more noise. */
async function notify(topic, body) {
  if (!document.hidden || !isWanted()) return;
  (await notifier()).showNotification(title, { body, tag: `${key} ${topic}`, icon: "/static/icon.svg", data: location.href });
}

/** A locked screen can be read by anyone, so it gets no secret's words. */
function gist(entry) {
  if (entry.querySelector(".whisper")) return `${authorOf(entry)} whispers to you.`;
  if (entry.querySelector(".private, .secret")) return "There is something for your eyes.";
  const line = entry.querySelector(".talk, .gist, .scene-name, .story, .title, .note, .outcome")?.cloneNode(true);
  for (const block of line?.querySelectorAll("p, blockquote") ?? []) block.before(" ");
  return line?.textContent.replace(/\s+/g, " ").trim().slice(0, 160) ?? "Something has happened.";
}

async function toggle() {
  const wanted = !isWanted() && (await Notification.requestPermission()) === "granted";
  if (Notification.permission === "denied") showNotice("This browser blocks notifications from here. Allow them in its settings for the site.");
  if (wanted) showNotice("You will be notified while this page is open and out of sight.");
  localStorage.setItem(key, wanted);
  bell.ariaPressed = wanted;
}

async function clear() {
  if (document.hidden || !isWanted()) return;
  for (const each of await (await notifier()).getNotifications()) if (each.tag.startsWith(key)) each.close();
}

// Browsers offer these only over HTTPS, or on the host's own computer.
if (window.Notification && navigator.serviceWorker && !("borrowed" in dataset)) {
  bell.hidden = false;
  bell.ariaPressed = isWanted();
  bell.addEventListener("click", toggle);
  document.addEventListener("visibilitychange", clear);
  document.addEventListener("appended", ({ detail: entries }) => {
    const news = document.hidden && entries.findLast(isNews);
    if (news) notify("news", gist(news));
  });
  document.addEventListener("drawn", () => {
    if (!wasAwaited && isAwaited()) notify("turn", "The table is waiting for you.");
    wasAwaited = isAwaited();
  });
}
