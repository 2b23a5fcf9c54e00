// "Link to share" shows the address, and copies it. A page that comes over plain HTTP has no clipboard.

document.addEventListener("click", async (event) => {
  const link = event.target.closest(".sharing a");
  if (!link) return;
  event.preventDefault();
  const shown = link.nextElementSibling;
  const [status, box] = shown.children;
  shown.hidden = false;
  box.value = link.href;
  box.select();
  const copied = await navigator.clipboard?.writeText(link.href).then(() => true, () => false);
  status.textContent = copied ? "Copied. Paste it to share this page" : "Copy this address to share the page";
});
