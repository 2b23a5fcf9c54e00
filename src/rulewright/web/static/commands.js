// Forms with `data-do` become commands, and those with `data-odds` show their chances as they are filled in.

import { Refusal, deliver, explain, post, tableUrl } from "./requests.js";

const sending = new WeakSet();
const latestQuestion = new WeakMap();
const draftTimers = new Map();
let drafting = Promise.resolve();

function commandOf(form, button) {
  if (button?.dataset.instead) return JSON.parse(button.dataset.instead);
  const command = { do: form.dataset.do };
  for (const field of form.querySelectorAll("input[name], select[name], textarea[name]")) {
    const { name, type, checked, value } = field;
    if ("list" in field.dataset) command[name] = [...(command[name] ?? []), ...(checked ? [value] : [])];
    else if (type === "checkbox") {
      if (checked || field.required || field.defaultChecked) command[name] = checked;
    } else if (type !== "radio" || checked) command[name] = value;
  }
  const names = button?.dataset.only?.split(" ") ?? Object.keys(command);
  return { ...Object.fromEntries(names.map((name) => [name, command[name]])), ...JSON.parse(button?.dataset.with ?? "{}") };
}

async function submit(form, button) {
  const refusal = form.querySelector(".refusal");
  const command = commandOf(form, button);
  const typed = JSON.stringify(commandOf(form));
  sending.add(form);
  forgetDraft(form);
  try {
    await drafting;
    await deliver(command, () => (refusal.textContent = "Offline. This will be sent when the table is back."));
    refusal.textContent = "";
    // Someone who has typed on meanwhile keeps their text.
    if ("reset" in form.dataset && typed === JSON.stringify(commandOf(form))) form.reset();
    for (const field of form.querySelectorAll("[data-once]")) field.value = "";
    document.dispatchEvent(new CustomEvent("sent", { detail: { form, command } }));
    showChances(form);
  } catch (error) {
    refusal.textContent = explain(error);
  } finally {
    sending.delete(form);
  }
}

export async function showChances(form) {
  if (!("odds" in form.dataset) || !form.isConnected) return;
  const question = post(tableUrl("/tables/ID/chances"), { ...commandOf(form), dice: "" }).then((reply) => reply.text());
  latestQuestion.set(form, question);
  const html = await question.catch(() => "");
  if (latestQuestion.get(form) === question) form.querySelector(".chances").innerHTML = html;
}

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.do) return;
  event.preventDefault();
  if (!sending.has(event.target)) submit(event.target, event.submitter);
});

// A form with `data-live` keeps a draft: each change is sent as the command that the attribute names.
function saveDraft(form) {
  forgetDraft(form);
  const command = { ...commandOf(form), do: form.dataset.live };
  const refusal = form.querySelector(".refusal");
  drafting = drafting.then(() => deliver(command)).catch((error) => (refusal.textContent = explain(error)));
}

function forgetDraft(form) {
  clearTimeout(draftTimers.get(form));
  draftTimers.delete(form);
}

// Leaving the page, or a phone going to sleep, must not lose the last few words.
document.addEventListener("visibilitychange", () => [...draftTimers.keys()].forEach(saveDraft));

async function upload(chooser) {
  const [file] = chooser.files;
  if (!file) return;
  const { form } = chooser;
  const field = form.querySelector(`[name="${chooser.dataset.into}"]`);
  try {
    if (file.size > field.maxLength * 4) throw new Refusal(`${file.name} is too large for this.`);
    field.value = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    field.dispatchEvent(new Event("input", { bubbles: true }));
  } catch (error) {
    form.querySelector(".refusal").textContent =
      error instanceof Refusal ? error.message : `${file.name} is not UTF-8 text. Save it again, choosing UTF-8.`;
  }
  chooser.value = "";
}

document.addEventListener("change", ({ target }) => target.dataset.into && upload(target));

document.addEventListener("input", ({ target }) => {
  if (!target.form?.dataset.do) return;
  if (!sending.has(target.form)) target.form.querySelector(".refusal").textContent = "";
  showChances(target.form);
  if (!target.form.dataset.live) return;
  forgetDraft(target.form);
  draftTimers.set(target.form, setTimeout(saveDraft, 300, target.form));
});

// A select with `data-every` sends its form again every so many seconds, until it is set to 0.
const repeats = new WeakMap();
document.addEventListener("change", ({ target }) => {
  if (!("every" in target.dataset)) return;
  clearInterval(repeats.get(target));
  const again = () => (target.isConnected ? target.form.requestSubmit() : clearInterval(repeats.get(target)));
  if (+target.value) repeats.set(target, setInterval(again, target.value * 1000));
});

// A button with `data-save` downloads the field that it names, as the file `data-as`.
document.addEventListener("click", ({ target }) => {
  if (!target.dataset?.save) return;
  const href = URL.createObjectURL(new Blob([target.form.elements[target.dataset.save].value]));
  Object.assign(document.createElement("a"), { href, download: target.dataset.as }).click();
  URL.revokeObjectURL(href);
});

// An undo stops it, here or on another device, or the next beat would do again what was undone.
function stopRepeating() {
  for (const select of document.querySelectorAll("[data-every]")) {
    clearInterval(repeats.get(select));
    select.value = "0";
  }
}
document.addEventListener("undone", stopRepeating);
document.addEventListener("submit", ({ target }) => target.dataset.do === "undo" && stopRepeating());
