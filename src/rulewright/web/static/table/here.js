// Who else has the table in front of them.

const here = document.querySelector("#here");

/** With no names, as when the socket is lost, it claims nothing. */
export function showHere(names) {
  const others = names?.filter((name) => name !== document.body.dataset.name);
  here.classList.toggle("company", others?.length > 0);
  here.textContent = here.title = !others ? "" : others.length ? `Here now: ${others.join(", ")}` : "No one else is here";
}
