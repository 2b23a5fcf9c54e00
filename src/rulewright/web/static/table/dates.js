// Dates between days, in the reader's own time zone. They come from the entries that are shown, and so betray no other.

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

/** Head the first entry of each day with its date. A story that all happened today needs none. */
export function showDates(entries) {
  let day = midnight(new Date());
  for (const entry of entries.children) {
    const date = new Date(entry.querySelector("time").dateTime);
    let heading = entry.querySelector(":scope > .day");
    if (day === (day = midnight(date))) {
      heading?.remove();
      continue;
    }
    if (!heading) entry.prepend((heading = Object.assign(document.createElement("p"), { className: "day" })));
    const words = dayOf(date);
    if (heading.textContent !== words) heading.textContent = words;
  }
}
