// The ways in: the host's link, a new table, an old one, and a player's seat.

import { explain, post, tradeFragment } from "./requests.js";

async function asReferee(url, body) {
  const { id, referee_token } = await (await post(url, body)).json();
  return { table: id, token: referee_token };
}

const doors = {
  create: async (fields) => ({ ...(await asReferee("/api/tables", fields)), tab: "#panel-table" }),
  import: ({ file }) => asReferee("/api/import", file),
  async resume(fields, table) {
    // A seat holds only so many tokens, so a browser that has one keeps it.
    const { you } = await (await fetch(`/api/tables/${table}/state`)).json();
    return you?.referee ? { table } : asReferee(`/api/tables/${table}/referee`);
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
