// The line under the buttons, which says what was just done or why it was not.

import { explain } from "../requests.js";
import { coverTap, whileTaken } from "../table/taps.js";

const [said, refusal] = ["#said", "#refused"].map((id) => document.querySelector(id));

/** Say something in place of whatever was said before. */
export function say(words = "") {
  [said.textContent, refusal.textContent] = [words, ""];
}

/** Say why something was not done. */
export function refuse(words) {
  [said.textContent, refusal.textContent] = ["", words];
}

/** Do a button's work once however often it is tapped, and say why if it fails. */
export async function attempt(button, work) {
  say();
  if (button) coverTap();
  try {
    await whileTaken(button, work());
  } catch (error) {
    refuse(explain(error));
  }
}
