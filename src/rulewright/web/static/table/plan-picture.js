// The picture under a plan. One stays until the next has come, so that a reveal does not blink.

// About as many as the usual file has. The large one is fetched only for someone who could see more.
const USUAL_PIXELS = 2_000_000;

const sharpened = new WeakSet();

export function showPicture(backdrop, scale) {
  if (!backdrop) return;
  const { picture, sharper, width, height } = backdrop.dataset;
  if (width * height * Math.min(1, scale * devicePixelRatio) ** 2 > 1.5 * USUAL_PIXELS) sharpened.add(backdrop);
  const href = sharpened.has(backdrop) ? sharper : picture;
  if (backdrop.lastElementChild?.getAttribute("href") === href) return;
  const image = document.createElementNS(backdrop.namespaceURI, "image");
  image.addEventListener("load", () => {
    while (image.previousElementSibling) image.previousElementSibling.remove();
  });
  // It is asked for again when the plan is next drawn.
  image.addEventListener("error", () => setTimeout(() => image.remove(), 3000));
  for (const [name, value] of Object.entries({ width, height, preserveAspectRatio: "none", "data-added": "", href })) image.setAttribute(name, value);
  backdrop.append(image);
}
