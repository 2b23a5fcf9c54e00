// What the page must ask before it can go on: whether someone is sure, or what their real dice show.

import { closeOnBack } from "./back.js";
import { element } from "./elements.js";
import { coverTap, raiseRipples } from "./taps.js";

const MOST_BUTTONS = 30;

const dialog = document.querySelector("#question");
const [title, contents] = dialog.children;
let asking = Promise.resolve();

/** Promise the answer that `draw` gives, or undefined if the question is closed. They are asked one at a time. */
function ask(text, draw) {
  const answered = (resolve) => {
    let answer;
    title.textContent = text;
    contents.replaceChildren(
      ...draw((given) => {
        answer = given;
        coverTap();
        dialog.close();
        raiseRipples();
      }),
    );
    dialog.addEventListener("close", () => resolve(answer), { once: true });
    dialog.showModal();
    closeOnBack();
    raiseRipples();
  };
  return (asking = asking.then(() => new Promise(answered)));
}

dialog.querySelector("form").addEventListener("submit", () => {
  coverTap();
  setTimeout(raiseRipples);
});

/** Promise whether someone says yes. */
export function isConfirmed(question) {
  const yes = (answer) => element("button", { className: "primary", onclick: () => answer(true) }, "Yes");
  return ask(question, (answer) => [element("div", { className: "buttons" }, yes(answer))]);
}

/** Promise the faces of one throw of real dice, or none to leave this and any others to the server. */
export function askForFaces({ name, count, sides, lowest }) {
  const die = lowest === 1 ? `d${sides}` : `dice that show ${lowest} to ${lowest + sides - 1}`;
  return ask(name, (answer) => {
    const faces = [];
    const fallen = element("output", { className: "fallen" });
    const show = () => (fallen.textContent = Array.from({ length: Math.min(count, 30) }, (_, place) => faces[place] ?? "·").join(" "));
    const add = (face) => (faces.push(face) === count ? answer(faces) : show());
    const back = element("button", { className: "quiet", onclick: () => (faces.pop(), show()) }, "Take back");
    show();
    return [
      element("p", {}, `Roll ${count}${lowest === 1 ? "" : " "}${die}, and give ${count === 1 ? "the face" : "each face"}.`),
      ...(count > 1 ? [element("p", { className: "so-far" }, fallen, back)] : []),
      sides <= MOST_BUTTONS ? faceButtons(sides, lowest, add) : faceField(sides, lowest, add),
      element("button", { className: "quiet", onclick: () => answer([]) }, "Roll the rest for me"),
    ];
  });
}

function faceButtons(sides, lowest, add) {
  const faces = Array.from({ length: sides }, (_, place) => lowest + place);
  const buttons = faces.map((face) => element("button", { onclick: () => add(face), autofocus: face === lowest }, face));
  return element("div", { className: "values faces" }, ...buttons);
}

function faceField(sides, lowest, add) {
  const field = element("input", { type: "number", min: lowest, max: lowest + sides - 1, required: true, ariaLabel: "Face" });
  const onsubmit = (event) => {
    event.preventDefault();
    add(field.valueAsNumber);
    field.value = "";
  };
  return element("form", { className: "tight", onsubmit }, field, element("button", {}, "Next"));
}
