// What a poll's reply means: news, a lost connection, or a page that has gone.
const offline = document.getElementById("offline");

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => offline?.removeAttribute("hidden"));
}
document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  if (offline && xhr.status) offline.hidden = xhr.status < 500;
  if (!("Seen-Revision" in requestConfig.headers)) return;
  if (xhr.status === 200) document.dispatchEvent(new Event("sickbay:news"));
  // What this page is about has been hidden or deleted, and a reload says so.
  if ([403, 404].includes(xhr.status)) location.reload();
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
