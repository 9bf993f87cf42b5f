// What every page shares: sending taps, reporting failures, refused fields and copying.
const offline = document.getElementById("offline");
const live = document.getElementById("live");

// A page that answered a form becomes a plain visit, so that Back does not ask to send it again.
history.replaceState(history.state, "", location.href);

// On a phone, the field that was refused may be far down the page.
document.querySelector("[aria-invalid=true]")?.scrollIntoView({ block: "center" });

const isPoll = (detail) => "Seen-Revision" in detail.requestConfig.headers;
const arrived = ({ status }) => status >= 200 && status < 400;
const unsure = ({ status }) => !status || status >= 500;

function element(tag, { role, ...properties }) {
  const made = Object.assign(document.createElement(tag), properties);
  if (role) made.setAttribute("role", role);
  return made;
}

function whyNot({ status, responseText }) {
  if (status === 422) return responseText;
  if (status === 403) return "Your sign-in or your rights have changed since this page opened. Reload it.";
  if (status === 404) return "What it was about has gone. Reload the page.";
  const said = new DOMParser().parseFromString(responseText, "text/html").querySelector("main p");
  if ([413, 429, 503, 507].includes(status) && said) return said.textContent;
  return status ? `The site could not do it (error ${status}).` : "No reply came.";
}

function report(failure) {
  document.getElementById("failed")?.remove();
  if (!failure) return;
  const notice = element("p", { id: "failed", className: "notice error", role: "alert" });
  const close = element("button", { className: "small", textContent: "Close", onclick: () => report() });
  notice.append(failure, " ", close);
  document.querySelector("main").append(notice);
}

// A failure stays in sight until it is closed, or the same tap gets through.
let failedPath;
function reportTap(path, xhr) {
  if (arrived(xhr)) return path === failedPath && report();
  failedPath = path;
  report(`${unsure(xhr) ? "That may not have been" : "That was not"} saved. ${whyNot(xhr)}`);
}

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => offline?.removeAttribute("hidden"));
}
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const { xhr, requestConfig } = detail;
  if (offline && xhr.status) offline.hidden = xhr.status < 500;
  // What this page is about has been hidden or deleted, and a reload says so.
  if (isPoll(detail)) return [403, 404].includes(xhr.status) && location.reload();
  if (requestConfig.elt === live) return;
  if (requestConfig.verb !== "get") reportTap(requestConfig.path, xhr);
  else if (xhr.status >= 400) report(`Part of this page is out of date. ${whyNot(xhr)}`);
});

// Taps are sent one at a time, in order. Each reply replaces the buttons, so they are sent from
// #live, which stays.
let turns = Promise.resolve();
const inTurn = (step) => (turns = turns.then(step).catch(console.error));

async function post(path, values) {
  let xhr = new XMLHttpRequest();
  const keep = ({ detail }) => detail.requestConfig.elt === live && (xhr = detail.xhr);
  live.addEventListener("htmx:beforeSend", keep);
  // A failure is told by the status.
  await htmx.ajax("POST", path, { source: live, swap: "none", values }).catch(() => {});
  live.removeEventListener("htmx:beforeSend", keep);
  // A reply from another page, such as one that asks first, must be seen.
  const steered = xhr.getResponseHeader("HX-Redirect") || xhr.getResponseHeader("HX-Refresh");
  const elsewhere = xhr.status === 200 && new URL(xhr.responseURL).pathname !== location.pathname;
  if (elsewhere && !steered) location.assign(xhr.responseURL);
  return xhr;
}

// Safari 15 does not say which button sent a form. Enter counts as a click on the first.
let pressed;
live?.addEventListener("click", ({ target }) => (pressed = target.closest("button")), true);

live?.addEventListener("htmx:confirm", (event) => {
  const { elt, verb, path } = event.detail;
  if (verb !== "post" || elt === live) return;
  event.preventDefault();
  const sender = elt.closest("form"), values = new FormData(sender);
  if (pressed?.name && pressed.form === sender) values.append(pressed.name, pressed.value);
  inTurn(async () => reportTap(path, await post(path, values)));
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
