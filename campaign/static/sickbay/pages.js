// What every page shares: the connection's banner, refused fields, copying and printing.
const offline = document.getElementById("offline");

// On a phone, the field that was refused may be far down the page.
document.querySelector("[aria-invalid=true]")?.scrollIntoView({ block: "center" });

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => offline?.removeAttribute("hidden"));
}
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const { status } = detail.xhr;
  if (!offline || !status) return;
  const poll = "Seen-Revision" in detail.requestConfig.headers;
  // What this page is about has been hidden or deleted, and a reload says so.
  if (poll && (status === 403 || status === 404)) location.reload();
  offline.hidden = status < 500;
});

// A poll can hear of a form's work before the form's own reply, and its reload would cancel that.
let leavingUntil = 0;
document.addEventListener("submit", ({ defaultPrevented }) => {
  if (!defaultPrevented) leavingUntil = Date.now() + 10_000;
});
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (Date.now() < leavingUntil) event.preventDefault();
});
addEventListener("pageshow", () => (leavingUntil = 0));

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-print]")) print();
  if (!target.matches("[data-copy]")) return;
  // The clipboard API is missing on plain HTTP, which is how the table's network is served.
  const spare = document.createElement("textarea");
  spare.value = document.getElementById(target.dataset.copy).textContent;
  spare.className = "unseen";
  target.after(spare);
  spare.select();
  target.textContent = document.execCommand("copy") ? "Copied" : "Could not copy";
  spare.remove();
  target.focus();
});
