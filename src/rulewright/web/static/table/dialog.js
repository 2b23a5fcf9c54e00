// The dialog. `data-open` shows a live part in it, and `data-dialog` what the server draws once.

import { explain, post, tableUrl } from "../requests.js";
import { closeOnBack } from "./back.js";
import { drawParts } from "./parts.js";
import { isConfirmed } from "./questions.js";
import { coverTap, raiseRipples, whileTaken } from "./taps.js";

const dialog = document.querySelector("#details");
const contents = dialog.firstElementChild;

function show() {
  if (!dialog.open) dialog.showModal();
  closeOnBack();
  contents.scrollTop = 0;
  raiseRipples();
  document.dispatchEvent(new Event("shown"));
}

export function closeDialog() {
  dialog.close();
  raiseRipples();
}

export function openPart(name) {
  const place = document.createElement("div");
  place.dataset.part = name;
  contents.replaceChildren(place);
  drawParts();
  show();
}

/** Get this device a token that no other has. It is kept when the rest are ended, so a lost reply shuts no one out. */
async function takeOwnToken() {
  const { token } = await (await post(tableUrl("/api/tables/ID/links"))).json();
  await post(tableUrl("/api/tables/ID/session"), {}, token);
}

async function request(route, body) {
  if (body.keep) await takeOwnToken();
  return post(tableUrl(`/tables/ID/${route}`), body);
}

async function fetchDialog(button) {
  const { dialog: route, with: body = "{}", confirm: question } = button.dataset;
  if (question && !(await isConfirmed(question))) return;
  try {
    const reply = await whileTaken(button, request(route, JSON.parse(body)));
    contents.innerHTML = await reply.text();
    drawParts();
  } catch (error) {
    contents.textContent = explain(error);
  }
  show();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-open], [data-dialog]");
  if (!button) return;
  coverTap();
  if (button.dataset.open) openPart(button.dataset.open);
  else fetchDialog(button);
});

// A tap beside the dialog lands on the dialog itself. It closes one that has nothing typed in it to lose.
dialog.addEventListener("click", ({ target }) => {
  const typed = [...contents.querySelectorAll("input, textarea")].some((field) => field.value !== field.defaultValue);
  if (target !== dialog || typed) return;
  coverTap();
  closeDialog();
});
dialog.querySelector(":scope > form").addEventListener("submit", () => {
  coverTap();
  closeDialog();
});

// The move that was sent may be gone from the dialog by now, so it is marked when it is tapped.
let pressed;
contents.addEventListener("click", ({ target }) => (pressed = target.closest("button")), true);
document.addEventListener("sent", ({ detail: { form, button } }) => {
  const ours = (button && button === pressed) || contents.contains(form ?? null);
  if (ours && !button?.closest("[data-counts]")) closeDialog();
});

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  contents.replaceChildren();
  document.dispatchEvent(new Event("shown"));
});
