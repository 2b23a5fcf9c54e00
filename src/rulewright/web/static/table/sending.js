// Sending a command, with real dice if this device uses them.

import { explain } from "../requests.js";
import { showNotice } from "./notices.js";
import { deliver, leftOver } from "./outbox.js";
import { askForFaces } from "./questions.js";

const key = `real dice ${document.body.dataset.table}`;
export const usesRealDice = () => localStorage.getItem(key) === "true";

function showRealDice() {
  for (const button of document.querySelectorAll("[data-real-dice]")) button.ariaPressed = usesRealDice();
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-real-dice]")) return;
  localStorage.setItem(key, !usesRealDice());
  showRealDice();
});
addEventListener("storage", showRealDice);
showRealDice();

/** Promise true once the server has taken it, or false if its sender would not give its dice. */
export async function send(letter) {
  try {
    await deliver(letter);
    return true;
  } catch (error) {
    if (!error.reply?.roll) throw error;
    const faces = await askForFaces(error.reply.roll);
    const dice = [letter.command.dice ?? [], faces].flat().join(" ");
    return Boolean(faces) && send({ ...letter, command: { ...letter.command, dice, "roll-the-rest": !faces.length } });
  }
}

export function sendWhatWaited() {
  for (const letter of leftOver()) {
    send(letter).catch((error) => showNotice(`Not sent: ${letter.label}. ${explain(error)}`, { refusal: true }));
  }
}
