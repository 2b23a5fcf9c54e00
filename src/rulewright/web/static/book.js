// Remembers where a reader was in each book. The pages themselves need no script.

const marker = document.querySelector("[data-book]");
const key = `book ${marker.dataset.book}`;
const { place } = marker.dataset;

if (marker.id === "resume") {
  // A page that comes back from the browser's own history does not run its script again.
  addEventListener("pageshow", () => {
    const saved = localStorage.getItem(key);
    marker.parentElement.hidden = !saved;
    if (saved) marker.href = saved;
  });
} else if (place) {
  localStorage.setItem(key, place);
} else {
  localStorage.removeItem(key);
}
