// Saving the draft as it is typed. Each save says what it was edited from, so the server merges in other changes.

import { explain } from "../requests.js";
import { deliver, leftOver } from "../table/outbox.js";
import { isConfirmed } from "../table/questions.js";
import { box, show } from "./lines.js";

const SAVE = "adventure-draft";
// The outbox forgets what is refused, so that is kept under this key instead.
const refusedKey = `refused ${SAVE} ${document.body.dataset.table}`;

/** The text that the next save builds on. */
let base = box.defaultValue;
let timer;
let onTheirWay = 0;
let latest = Promise.resolve();
let refusal = "";

const announce = () => document.dispatchEvent(new Event("draft"));

/** Why the latest save was refused, if it was. */
export const whyUnsaved = () => refusal;

/** Whether the server has all that was typed. */
export const isSaved = () => !onTheirWay && !refusal && box.value.trimEnd() === base.trimEnd();

function keepRefused() {
  try {
    localStorage.setItem(refusedKey, JSON.stringify({ text: box.value, base }));
  } catch {
    // It is too long for the browser to keep. Leaving the page asks first.
  }
}

async function send(letter) {
  const { text, "edited-from": from } = letter.command;
  let theirs;
  [base, refusal] = [text, ""];
  onTheirWay += 1;
  try {
    await deliver(letter);
    localStorage.removeItem(refusedKey);
  } catch (error) {
    // Several saves may be refused together, and the first of them has the true base.
    if (!refusal) [base, theirs] = [from, error.reply?.theirs];
    refusal = explain(error);
    keepRefused();
  }
  onTheirWay -= 1;
  announce();
  if (theirs !== undefined && (await isConfirmed(`${refusal} Save this version over the other?`))) {
    base = theirs;
    await save();
  }
}

/** Save now, and promise whether the server has taken it. */
export async function save() {
  clearTimeout(timer);
  if (box.value.trimEnd() !== base.trimEnd()) {
    latest = send({ command: { do: SAVE, text: box.value, "edited-from": base }, label: "What you typed", topic: SAVE });
  } else if (refusal) forgetRefused();
  await latest;
  return !refusal;
}

/** Give up a text that could not be saved. */
export function forgetRefused() {
  if (!refusal) return;
  refusal = "";
  localStorage.removeItem(refusedKey);
  show(base);
  announce();
}

/** Show the server's text. Call it only while all that was typed is saved. */
export function follow(text) {
  base = text;
  // The server drops white space at the end, where the typist may be about to go on.
  if (box.value.trimEnd() !== text.trimEnd()) show(text + (box.value.match(/\n*$/)[0] || "\n"));
}

/** Show and send what an earlier visit could not save. */
export function recover() {
  const waiting = leftOver().filter(({ topic }) => topic === SAVE);
  const refused = JSON.parse(localStorage.getItem(refusedKey));
  for (const letter of waiting) latest = send(letter);
  if (waiting.length) show(base);
  else if (refused) {
    base = refused.base;
    show(refused.text);
  }
  save();
}

box.addEventListener("input", () => {
  clearTimeout(timer);
  // A long text is sent less often.
  timer = setTimeout(save, 300 + box.value.length / 500);
  announce();
});
// Leaving the page, or a phone going to sleep, must not lose the last few words.
document.addEventListener("visibilitychange", save);
addEventListener("pagehide", save);
addEventListener("beforeunload", (event) => refusal && event.preventDefault());
