// Forms with `data-do` become commands, and those with `data-odds` show their chances as they are filled in.

import { Refusal, explain, post } from "./requests.js";

const table = document.body.dataset.table;
const sending = new WeakSet();
const latestQuestion = new WeakMap();

// Phones on plain HTTP have no crypto.randomUUID.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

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
  return { ...command, ...JSON.parse(button?.dataset.with ?? "{}") };
}

/** Keep trying until the server answers. The id makes a command that arrives twice count once. */
async function deliver(command, whileWaiting) {
  const sent = { id: newId(), ...command };
  for (let wait = 500; ; wait = Math.min(wait * 2, 5000)) {
    try {
      return await post(`/api/tables/${table}/commands`, sent);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      whileWaiting();
      await pause(wait);
    }
  }
}

async function submit(form, button) {
  const refusal = form.querySelector(".refusal");
  const command = commandOf(form, button);
  const typed = JSON.stringify(commandOf(form));
  sending.add(form);
  try {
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
  const question = post(`/tables/${table}/chances`, { ...commandOf(form), dice: "" }).then((reply) => reply.text());
  latestQuestion.set(form, question);
  // A half-typed value is no mistake yet. Sending the form says what is wrong with it.
  const html = await question.catch(() => "");
  if (latestQuestion.get(form) === question) form.querySelector(".chances").innerHTML = html;
}

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.do) return;
  event.preventDefault();
  if (!sending.has(event.target)) submit(event.target, event.submitter);
});

document.addEventListener("input", ({ target }) => {
  if (!target.form?.dataset.do) return;
  if (!sending.has(target.form)) target.form.querySelector(".refusal").textContent = "";
  showChances(target.form);
});
