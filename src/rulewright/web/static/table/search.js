// Searching the story. The server reads a stretch at a time, so this asks again until it has enough to show.

import { Refusal, explain, tableUrl } from "../requests.js";
import { closeOnBack } from "./back.js";
import { dayOf } from "./dates.js";
import { element } from "./elements.js";
import { entryOf, point } from "./posts.js";

const ENOUGH = 10;

const dialog = document.querySelector("#search");
const [form, status, results, further] = ["[role=search]", "[role=status]", "#found", "#further"].map((it) => dialog.querySelector(it));
let asking;
let query, before;

async function fetchFound(parameters, signal) {
  const reply = await fetch(tableUrl("/tables/ID/search", parameters), { signal });
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (!reply.ok) throw new Refusal(page.querySelector(".lead")?.textContent ?? "That search failed. Try it again.");
  for (const time of page.querySelectorAll("time")) {
    const date = new Date(time.dateTime);
    time.textContent = `${dayOf(date)}, ${date.toLocaleTimeString([], { timeStyle: "short" })}`;
  }
  return page.querySelector("ol");
}

function highlight(entry) {
  const words = query.match(/[^\s"“”]+/g).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pattern = new RegExp(`(${words.join("|")})`, "i");
  const holders = [...entry.querySelectorAll(":not(time, summary, small, svg, svg *)")];
  for (const text of holders.flatMap(({ childNodes }) => [...childNodes]).filter((node) => node instanceof Text)) {
    text.replaceWith(...text.data.split(pattern).map((piece, place) => (place % 2 ? element("mark", {}, piece) : piece)));
  }
  for (const fold of entry.querySelectorAll("details:has(> :not(summary) mark)")) fold.open = true;
}

/** Go to a result in the story or, if it is too far back for that, show what came before and after it here. */
async function showInPlace(entry, button) {
  const { event } = entry.dataset;
  if (entryOf(event)) {
    dialog.close();
    return point(entryOf(event));
  }
  button.disabled = true;
  try {
    const around = await fetchFound({ around: event });
    around.replaceChildren(...[...around.children].reverse());
    const same = around.querySelector(`[data-event="${event}"]`);
    highlight(same);
    entry.replaceWith(element("li", { className: "around" }, around));
    point(same);
  } catch (error) {
    status.textContent = explain(error);
    button.disabled = false;
  }
}

function add(entry) {
  highlight(entry);
  const button = element("button", { className: "quiet to-post", onclick: () => showInPlace(entry, button) }, "Show in the story");
  entry.append(button);
  results.append(entry);
}

async function searchOn() {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  const wanted = results.childElementCount + ENOUGH;
  [status.textContent, further.hidden] = ["Searching…", true];
  try {
    do {
      const page = await fetchFound({ q: query, before }, signal);
      [...page.children].forEach(add);
      before = page.dataset.cursor;
    } while (before && results.childElementCount < wanted);
    const count = results.childElementCount;
    status.textContent = count ? `${count} found${before ? " so far" : ""}, the latest first.` : "Nothing in the story has all of those words.";
  } catch (error) {
    if (signal.aborted) return;
    status.textContent = explain(error);
  }
  further.hidden = !before;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  [query, before] = [form.elements.q.value, ""];
  results.replaceChildren();
  // It puts a phone's keyboard away, to make room for what is found.
  form.querySelector("button").focus();
  searchOn();
});
further.addEventListener("click", searchOn);

document.querySelector("#open-search").addEventListener("click", () => {
  dialog.showModal();
  closeOnBack();
  form.elements.q.select();
});
dialog.addEventListener("close", () => {
  asking?.abort();
  if (status.textContent === "Searching…") [status.textContent, further.hidden] = ["Stopped.", !before];
});
