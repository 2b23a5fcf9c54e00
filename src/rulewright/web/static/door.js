// The ways in: the host's link, a new table, an old one, and a player's seat.

import { explain, post, tradeFragment } from "./requests.js";

const doors = {
  async create(fields) {
    const made = await (await post("/api/tables", fields)).json();
    return { table: made.id, token: made.referee_token, tab: "#panel-table" };
  },
  async resume(fields, table) {
    return { table, ...(await (await post(`/api/tables/${table}/referee`)).json()) };
  },
  async join(fields, table) {
    const join_code = new URLSearchParams(location.hash.slice(1)).get("code");
    return { table, ...(await (await post(`/api/tables/${table}/seats`, { ...fields, join_code })).json()) };
  },
};

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.door) return;
  event.preventDefault();
  const button = form.querySelector("button");
  button.disabled = true;
  try {
    const fields = Object.fromEntries(new FormData(form));
    const { table, token, tab = "" } = await doors[form.dataset.door](fields, form.dataset.table);
    await post(`/api/tables/${table}/session`, {}, token);
    location.assign(`/tables/${table}${tab}`);
  } catch (error) {
    form.querySelector(".refusal").textContent = explain(error);
  }
  button.disabled = false;
});

document.querySelector("#print")?.addEventListener("click", () => print());

function trade() {
  tradeFragment().catch((error) => (document.querySelector("#door-refusal").textContent = explain(error)));
}
addEventListener("hashchange", trade);
trade();
