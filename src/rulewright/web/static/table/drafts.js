// Text that is saved whole. A form with `data-live` saves itself as it is typed in, as the command that it names.
// One with `data-edits` says what the text of that field was, so that the server can merge in anyone else's changes.

import { explain } from "../requests.js";
import { commandOf } from "./forms.js";
import { send } from "./sending.js";

const timers = new Map();
/** For each field that has been typed in: the text that its edits build on, and how many saves are on their way. */
const edits = new Map();

const editedField = (form) => form.dataset.edits && form.querySelector(`[name="${form.dataset.edits}"]`);

function editOf(field) {
  if (!edits.has(field)) edits.set(field, { base: field.defaultValue, saving: 0 });
  return edits.get(field);
}

/** Send a form's command, with the text that it was edited from. */
export async function saveText(form, letter) {
  // Words that are still waiting to be saved go first.
  if (timers.has(form)) saveDraft(form);
  const field = editedField(form);
  if (!field || !(field.name in letter.command)) return send(letter);
  const edit = editOf(field);
  const { base } = edit;
  edit.base = field.value;
  edit.saving += 1;
  try {
    return await send({ ...letter, command: { ...letter.command, "edited-from": base } });
  } catch (error) {
    // Several saves may be refused together, and the first of them has the true base.
    if (!edit.refused) edit.base = base;
    edit.refused = true;
    if (error.reply?.theirs !== undefined) offerBoth(form, field, error.reply.theirs);
    throw error;
  } finally {
    if (--edit.saving === 0) edit.refused = false;
    follow();
  }
}

function offerBoth(form, field, theirs) {
  const both = document.createElement("div");
  both.dataset.added = "";
  both.className = "clash";
  both.innerHTML = `<label><span class="label">The other version</span><textarea rows="5" readonly></textarea></label>
    <div class="buttons"><button type="button">Keep mine</button><button type="button">Take the other</button></div>`;
  both.querySelector("textarea").value = theirs;
  const [mine, other] = both.querySelectorAll("button");
  const settle = (text) => {
    both.remove();
    [editOf(field).base, field.value] = [theirs, text];
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
  mine.onclick = () => settle(field.value);
  other.onclick = () => settle(theirs);
  form.querySelector(".clash")?.remove();
  form.querySelector(".refusal").after(both);
}

function saveDraft(form) {
  clearTimeout(timers.get(form));
  timers.delete(form);
  const letter = { command: { ...commandOf(form), do: form.dataset.live }, label: "What you typed", topic: form.getAttribute("id") };
  saveText(form, letter).catch((error) => (form.querySelector(".refusal").textContent = explain(error)));
}

/** Once all that was typed is saved, and the typist has left it, a field shows the server's text again. */
function follow() {
  for (const [field, { base, saving }] of edits) {
    if (!field.isConnected) edits.delete(field);
    else if (field.form.dataset.live && !saving && field.value === base && field !== document.activeElement) {
      edits.get(field).base = field.value = field.defaultValue;
    }
  }
}

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (form && target === editedField(form)) editOf(target);
  if (!form?.dataset.live) return;
  clearTimeout(timers.get(form));
  timers.set(form, setTimeout(saveDraft, 300, form));
});
document.addEventListener("reset", ({ target }) => edits.delete(editedField(target)));
document.addEventListener("drawn", follow);
document.addEventListener("focusout", () => setTimeout(follow));

// Leaving the page, or a phone going to sleep, must not lose the last few words.
const saveAll = () => [...timers.keys()].forEach(saveDraft);
document.addEventListener("visibilitychange", saveAll);
addEventListener("pagehide", saveAll);
