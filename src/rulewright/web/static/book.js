// Remembers where a reader was in each book. The pages themselves need no script.
// Each reading has a place of its own, so beginning again or opening a friend's link erases none.

const MAX_PLACES = 20;

const list = document.querySelector("#places");
const { book, address, who, section } = list.dataset;
const [key, releasedKey] = [`places ${book}`, `book ${book}`];

const query = (url) => new URL(url, location.href).searchParams;
const samePlace = (one, other) => ["as", "moves"].every((name) => query(one).get(name) === query(other).get(name));
const moveCount = (url) => query(url).get("moves").split("_").filter(Boolean).length;

/** Return the places, the latest first. The first release kept one address, under another key. */
function load() {
  const places = JSON.parse(localStorage.getItem(key) ?? "[]");
  const released = localStorage.getItem(releasedKey);
  return released ? [...places, { address: released, who: query(released).get("as") }] : places;
}

/** Move the place that the reader came from to this page. A reading that came from none gets a new place. */
function keepPlace() {
  const places = load();
  const turned = document.referrer.startsWith(`${location.origin}${location.pathname}?`);
  // Two readings may stand at one place for a while. Only one of them moves on.
  const replaced = places.findIndex((place) => samePlace(place.address, turned ? document.referrer : location.href));
  if (replaced >= 0) places.splice(replaced, 1);
  if (address && moveCount(address)) places.unshift({ address, who, section, at: Date.now() });
  localStorage.setItem(key, JSON.stringify(places.slice(0, MAX_PLACES)));
  localStorage.removeItem(releasedKey);
}

function linkTo(place) {
  const link = list.querySelector("template").content.firstElementChild.cloneNode(true);
  const moves = moveCount(place.address);
  const when = place.at && new Date(place.at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  link.href = place.address;
  link.querySelector("b").textContent = place.who ? `Resume as ${place.who}` : "Resume";
  link.querySelector("small").textContent = [place.section, `${moves} ${moves === 1 ? "move" : "moves"} in`, when].filter(Boolean).join(" · ");
  return link;
}

function showOtherPlaces() {
  const others = load().filter((place, index, all) => place.address !== address && all.findIndex((it) => it.address === place.address) === index);
  list.querySelector(".choices").replaceChildren(...others.map(linkTo));
  list.hidden = !others.length;
}

// To reload a page, or to look back through the browser's history, is not a move: each arrival counts once.
if (section && !history.state?.kept) {
  keepPlace();
  history.replaceState({ kept: true }, "");
}

showOtherPlaces();
// A page that comes back from the browser's own history does not run its script again.
addEventListener("pageshow", showOtherPlaces);
