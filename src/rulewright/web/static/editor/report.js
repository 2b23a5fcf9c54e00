// What the server says of the draft: its problems, whether the table has it, and the pane that is open.

import { Busy, Refusal, explain, post, tableUrl } from "../requests.js";
import { morph } from "../table/morph.js";
import { follow, isSaved, whyUnsaved } from "./draft.js";
import { box, cursorLine, mark } from "./lines.js";

// How often to ask whether another device, or the table, has changed anything.
const EVERY = 3000;
const PATIENCE = 20_000;

const [standing, play, pane] = ["#standing", "#play-draft", "#pane"].map((id) => document.querySelector(id));

/** The latest report. */
export const report = { pictures: [], missing: [], sections: [], cast: [], plans: {}, trouble: [] };
let typed = 0;
let reportedAt = -1;
let trouble = "";
let asking;
let askAgain = false;
let composing = false;
let section = 0;
/** The line that the preview has been turned to, away from the cursor. */
let browsed = 0;

/** Return the first line of the section that the cursor is in, or 0 before the first. */
function sectionAtCursor() {
  const cursor = browsed || cursorLine();
  return report.sections.findLast((line) => line <= cursor) ?? 0;
}

function saying() {
  if (whyUnsaved()) return ["awful", `Not saved, but kept on this device. ${whyUnsaved()}`];
  if (!isSaved() && document.querySelector("#unsent li")) return ["bad", "Offline. What you type is kept on this device."];
  if (trouble) return ["bad", trouble];
  if (!isSaved() || reportedAt !== typed) return ["plain", "Saving and checking…"];
  return [report.in_play ? "good" : "plain", report.standing];
}

function showStanding() {
  const [tone, words] = saying();
  standing.className = tone;
  if (standing.textContent !== words) standing.textContent = words;
  play.classList.toggle("primary", tone !== "good");
}

function showSection() {
  const now = sectionAtCursor();
  const shown = pane.querySelector(`[data-section="${now}"]`);
  const covered = pane.querySelector(".sticky")?.offsetHeight ?? 0;
  if (shown && now !== section) pane.scrollTop = shown.offsetTop - covered;
  if (shown) section = now;
  return Boolean(shown);
}

function draw({ text, findings, pane: html, marks, ...rest }) {
  Object.assign(report, rest);
  follow(text);
  morph(document.querySelector("#findings"), findings);
  morph(pane, html);
  mark(marks);
  showSection();
  document.dispatchEvent(new Event("reported"));
}

async function ask() {
  const [at, { pane: shown }] = [typed, document.body.dataset];
  const question = { pane: shown, line: browsed || cursorLine(), held: reportedAt === at ? report.version : "" };
  const reply = await post(tableUrl("/tables/ID/adventure/report"), question, "", AbortSignal.timeout(PATIENCE));
  const news = reply.status === 204 ? null : await reply.json();
  // A report on an older text would put its marks on the wrong lines.
  if (!news || at !== typed || shown !== document.body.dataset.pane || composing || !isSaved()) return;
  draw(news);
  // The pane may have been asked for afresh meanwhile.
  if (!askAgain) reportedAt = at;
}

async function askUntilCurrent() {
  do {
    askAgain = false;
    try {
      if (isSaved()) await ask();
      trouble = "";
    } catch (error) {
      const away = "Offline. The table may have changed meanwhile.";
      if (!(error instanceof Busy)) trouble = error instanceof Refusal ? explain(error) : away;
    }
  } while (askAgain);
}

/** Promise that the page is up to date, if the server can be reached. One question is asked at a time. */
export function refresh() {
  askAgain = true;
  return (asking ??= askUntilCurrent().finally(() => {
    asking = undefined;
    showStanding();
  }));
}

/** Draw the pane afresh, at a line or else at the cursor. */
export function redraw(line = 0) {
  [browsed, reportedAt] = [line, -1];
  return refresh();
}

function followCursor() {
  if (document.activeElement !== box || document.body.dataset.pane !== "preview") return;
  browsed = 0;
  if (!showSection()) redraw();
}

box.addEventListener("input", () => (typed += 1), true);
box.addEventListener("compositionstart", () => (composing = true));
box.addEventListener("compositionend", () => (composing = false));
document.addEventListener("draft", () => (showStanding(), isSaved() && refresh()));
document.addEventListener("selectionchange", followCursor);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
new MutationObserver(showStanding).observe(document.querySelector("#unsent"), { childList: true });
setInterval(() => document.hidden || asking || refresh(), EVERY);
