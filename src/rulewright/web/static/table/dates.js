// Dates between days, in the reader's own time zone. They come from the entries that are shown, and so betray no other.

import { element } from "./elements.js";

const DAY = 86_400_000;

const midnight = (date) => new Date(date).setHours(0, 0, 0, 0);

/** Return "Today", "Yesterday" or the date. */
export function dayOf(date) {
  const now = new Date();
  // Rounded, since a day on which the clocks change is an hour longer or shorter.
  const near = ["Today", "Yesterday"][Math.round((midnight(now) - midnight(date)) / DAY)];
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return near ?? date.toLocaleDateString([], { weekday: "long", day: "numeric", month: "long", year });
}

const dateOf = (entry) => new Date(entry.querySelector("time").dateTime);

/** Head each of these entries with its date, if it is the first of a day. A story that all happened today needs none. */
export function showDates(entries) {
  for (const entry of entries) {
    const before = entry.previousElementSibling;
    entry.querySelector(":scope > .day")?.remove();
    if (midnight(dateOf(entry)) !== midnight(before ? dateOf(before) : new Date())) entry.prepend(element("p", { className: "day" }));
  }
  // "Today" may have become yesterday.
  for (const heading of document.querySelectorAll("#entries .day")) {
    const words = dayOf(dateOf(heading.parentElement));
    if (heading.textContent !== words) heading.textContent = words;
  }
}
