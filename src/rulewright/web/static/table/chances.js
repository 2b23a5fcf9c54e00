// A form with `data-odds` shows its chances as it is filled in, for as long as it is on screen.

import { post, tableUrl } from "../requests.js";
import { commandOf } from "./forms.js";
import { isVisible } from "./parts.js";

const asked = new WeakMap();

async function showChances(form) {
  const command = { ...commandOf(form), dice: "" };
  // The same question has the same answer until something happens.
  const question = JSON.stringify([command, document.body.dataset.cursor]);
  if (asked.get(form) === question) return;
  asked.set(form, question);
  const html = await post(tableUrl("/tables/ID/chances"), command).then((reply) => reply.text(), () => "");
  if (asked.get(form) === question) form.querySelector(".chances").innerHTML = html;
}

function refresh() {
  const forms = [...document.querySelectorAll("form[data-odds]")];
  forms.filter((form) => isVisible(form) && !form.closest("details:not([open])")).forEach(showChances);
}

for (const type of ["input", "change", "drawn", "shown", "sent", "appended", "toggle"]) {
  document.addEventListener(type, () => setTimeout(refresh), true);
}
