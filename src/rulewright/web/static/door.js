// The ways in: the host's link, a new table, an old one, and a player's seat.

import { explain, newId, post, tradeFragment } from "./requests.js";

// Some apps' own browsers have no storage. A retry then works until the page is loaded again.
const retryKeys = window.localStorage ?? {};
const folded = (name) => name.trim().toLowerCase();
const joinItem = (table, name) => `retry join ${table} ${folded(name)}`;

// A retry key opens its seat, so none is kept once the cookie is here.
const heldSeats = [...document.querySelectorAll("[data-seated]")];
for (const { dataset } of heldSeats) delete retryKeys[joinItem(dataset.table, dataset.seated)];

/** Run `enter` with a key that stays the same until it succeeds, so that a lost reply costs and doubles nothing. */
async function withRetryKey(item, enter) {
  const address = await enter((retryKeys[item] ??= newId()));
  delete retryKeys[item];
  return address;
}

/** Trade a token for a cookie, and return the table's address. */
async function sit(table, token) {
  await post(`/api/tables/${table}/session`, {}, token);
  return `/tables/${table}`;
}

async function sitAsReferee(url, body) {
  const { id, referee_token } = await (await post(url, body)).json();
  return sit(id, referee_token);
}

const start = (what, body) => withRetryKey(`retry start ${what}`, (retry_key) => sitAsReferee("/api/tables", { ...body, retry_key }));

// Each takes its form's fields and data, and returns the address to go to.
const doors = {
  create: ({ system, name }) => start(`${system} ${folded(name)}`, { system, name }),
  adventure({ tale }) {
    const [system, adventure] = tale.split(/\/(.*)/);
    return start(tale, { system, adventure });
  },
  import: ({ file }) =>
    withRetryKey(`retry import ${file.name} ${file.size}`, (key) => sitAsReferee(`/api/import?retry_key=${key}`, file)),
  resume: (fields, { table, address }) => address ?? sitAsReferee(`/api/tables/${table}/referee`),
  join({ name }, { table }) {
    const held = heldSeats.find((link) => folded(link.dataset.seated) === folded(name));
    if (held) return held.href;
    const join_code = new URLSearchParams(location.hash.slice(1)).get("code");
    return withRetryKey(joinItem(table, name), async (retry_key) => {
      const { token } = await (await post(`/api/tables/${table}/seats`, { name, join_code, retry_key })).json();
      return sit(table, token);
    });
  },
};

function setBusy(form, button, busy) {
  form.setAttribute("aria-busy", busy);
  button.setAttribute("aria-disabled", busy);
}

// A form stays busy until the next page comes, so a second tap does nothing.
document.addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  if (!form.dataset.door) return;
  event.preventDefault();
  if (form.matches("[aria-busy=true]")) return;
  const refusal = form.querySelector(".refusal");
  const fields = { ...Object.fromEntries(new FormData(form)), [button.name]: button.value };
  refusal.textContent = "";
  setBusy(form, button, true);
  try {
    location.assign(await doors[form.dataset.door](fields, form.dataset));
  } catch (error) {
    refusal.textContent = explain(error);
    refusal.scrollIntoView({ block: "nearest" });
    setBusy(form, button, false);
  }
});

// A page that comes back from the browser's own history is still busy, and lacks the seat just taken.
addEventListener("pageshow", ({ persisted }) => persisted && document.querySelector("[data-door]") && location.reload());

document.querySelector("#print")?.addEventListener("click", () => print());

function trade() {
  tradeFragment().catch((error) => (document.querySelector("#door-refusal").textContent = explain(error)));
}
addEventListener("hashchange", trade);
trade();
