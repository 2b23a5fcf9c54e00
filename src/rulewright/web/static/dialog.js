// A button with `data-dialog` asks the server for that dialog, and shows it until its form is sent.

import { explain, post, tableUrl } from "./requests.js";

const dialog = document.querySelector("dialog");
const contents = dialog.firstElementChild;

document.addEventListener("click", async ({ target }) => {
  if (!target.dataset?.dialog) return;
  try {
    const reply = await post(tableUrl(`/tables/ID/${target.dataset.dialog}`), JSON.parse(target.dataset.with ?? "{}"));
    contents.innerHTML = await reply.text();
  } catch (error) {
    contents.textContent = explain(error);
  }
  dialog.showModal();
});

document.addEventListener("sent", ({ detail: { form } }) => dialog.contains(form) && dialog.close());
dialog.addEventListener("close", () => dialog.open || contents.replaceChildren());
