// Sends a live page's buttons one at a time, in the order that they were tapped.
import { byId } from "/static/rules/elements.js";
import { clearFailure, mayBeSaved, showFailure, succeeded, whyNot } from "./failures.js";

// Each reply replaces the buttons, so requests are sent from this element, which stays.
const live = byId("live");

let queue = Promise.resolve();
export const inTurn = (step) => (queue = queue.then(step).catch(console.error));

// Posts, swaps in the reply, and returns the request, whose status tells of any failure.
export async function post(path, values) {
  let xhr = new XMLHttpRequest();
  const keep = ({ detail }) => detail.requestConfig.elt === live && (xhr = detail.xhr);
  live.addEventListener("htmx:beforeSend", keep);
  await htmx.ajax("POST", path, { source: live, swap: "none", values }).catch(() => {});
  live.removeEventListener("htmx:beforeSend", keep);
  // A reply from another page, such as one that asks first, must be seen.
  if (xhr.status === 200 && !isThisPage(xhr) && !isSteered(xhr)) location.assign(xhr.responseURL);
  return xhr;
}

// An attack is answered with this page from the attack's own address.
const isThisPage = (xhr) => xhr.getResponseHeader("Redrawn") || new URL(xhr.responseURL).pathname === location.pathname;

// Whether the server asks for another page, as it does when a fight ends.
const isSteered = (xhr) => xhr.getResponseHeader("HX-Redirect") || xhr.getResponseHeader("HX-Refresh");

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (isSteered(detail.xhr)) document.dispatchEvent(new Event("sickbay:steered"));
});

// A failure stays in sight until it is closed, or the same tap gets through.
let failedPath;

export function reportTap(path, xhr) {
  if (succeeded(xhr)) return path === failedPath && clearFailure();
  failedPath = path;
  showFailure(`${mayBeSaved(xhr) ? "That may not have been" : "That was not"} saved. ${whyNot(xhr)}`);
}

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.elt === live) return;
  if (requestConfig.verb !== "get") reportTap(requestConfig.path, xhr);
  else if (xhr.status >= 400) showFailure(`Part of this page is out of date. ${whyNot(xhr)}`);
});

// Safari 15 does not say which button sent a form. Enter counts as a click on the first.
let pressed;
live?.addEventListener("click", ({ target }) => (pressed = target.closest("button")), true);

live?.addEventListener("htmx:confirm", (event) => {
  const { elt, verb, path } = event.detail;
  if (verb !== "post" || elt === live) return;
  event.preventDefault();
  const form = elt.closest("form");
  const values = new FormData(form);
  if (pressed?.name && pressed.form === form) values.append(pressed.name, pressed.value);
  inTurn(async () => reportTap(path, await post(path, values)));
});
