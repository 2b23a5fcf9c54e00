// The referee's list of scenes keeps the one that is running in view.

let shown = null;

function showRunning() {
  const row = document.querySelector("#scenes [aria-current]");
  if (!row?.offsetHeight || row.textContent === shown) return;
  shown = row.textContent;
  // Not `scrollIntoView`, which would also scroll the column.
  row.parentElement.scrollTop = row.offsetTop - (row.parentElement.clientHeight - row.offsetHeight) / 2;
}

document.addEventListener("drawn", showRunning);
document.addEventListener("shown", showRunning);
showRunning();
