// A form or a download with data-progress shows those words and a moving bar until the site answers.
import { element } from "/static/rules/elements.js";

const clear = () => document.querySelector(".working")?.remove();

function show({ dataset }, place) {
  clear();
  const bar = element("label", {}, dataset.progress, " ", element("progress", {}));
  place.after(element("p", { className: "working notice", role: "status" }, bar));
}

document.addEventListener("submit", ({ target }) => target.dataset.progress && show(target, target.lastElementChild));
// Back can return to the page as it was left.
addEventListener("pageshow", clear);

// A browser tells a page nothing about a download, so the page fetches the file itself.
async function download(link) {
  const reply = await fetch(link.href);
  const [, name] = reply.headers.get("Content-Disposition").match(/filename\*?=(?:utf-8''|")([^"]+)/);
  const href = URL.createObjectURL(await reply.blob());
  element("a", { href, download: decodeURIComponent(name) }).click();
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-progress]");
  if (!link) return;
  event.preventDefault();
  if (document.querySelector(".working")) return;
  show(link, link.parentElement);
  // If no file came, the address itself will say why.
  await download(link).catch(() => location.assign(link.href));
  clear();
});
