// Keeps a page up to date. A poll asks for the page itself, with the revision that it shows, and
// the server holds it until there is news. It fires `sickbay:news` when it has drawn some, and
// `sickbay:steered` before it reloads the page.
const live = document.getElementById("live");
const offline = document.getElementById("offline");

// The server holds a poll for up to 15 seconds.
const HELD_PATIENCE = 20_000;
const PATIENCE = 5000;
// With no news, polls are this far apart, since a server that cannot hold them answers at once.
const INTERVAL = 1000;
const TIME_TO_LEAVE = 10_000;

let current;
let tapping = false;
let leavingUntil = 0;

function ask(held, signal) {
  const { revision, campaign } = document.getElementById("poll").dataset;
  const headers = {
    ...JSON.parse(live.getAttribute("hx-headers")),
    ...(held && { "Wait-For-Campaign": campaign }),
    "HX-Request": "true",
    "Seen-Revision": revision,
  };
  // Through its cache, a browser would make a second tab wait for the first one's poll.
  return fetch(location.href, { headers, signal, cache: "no-store" });
}

function show(html) {
  htmx.swap(live, html, { swapStyle: "none", settleDelay: htmx.config.defaultSettleDelay });
  document.dispatchEvent(new Event("sickbay:news"));
}

function reload() {
  document.dispatchEvent(new Event("sickbay:steered"));
  location.reload();
}

function letGo() {
  clearTimeout(current?.timer);
  current?.request.abort();
  current = undefined;
}

// After a failure or a sleep a poll is not held, so that its reply says at once whether we are back.
async function poll(held) {
  letGo();
  // A browser opens only six connections to a site, so a hidden tab must not keep one.
  if (document.hidden || tapping) return;
  const request = new AbortController();
  const began = performance.now();
  const timer = setTimeout(() => request.abort(), held ? HELD_PATIENCE : PATIENCE);
  const mine = (current = { request, timer });
  const { reply, html } = await ask(held, request.signal)
    .then(async (reply) => ({ reply, html: await reply.text() }))
    .catch(() => ({}));
  if (current !== mine) return;
  clearTimeout(timer);

  const reached = reply?.status < 500;
  if (reached || !held) offline.hidden = reached;
  // A poll can hear of a form's work before the form's own reply, and a reload would cancel that.
  if (reached && Date.now() >= leavingUntil) {
    // What the page is about may have been hidden or deleted, and a reload says so.
    if (reply.headers.has("HX-Refresh") || [403, 404].includes(reply.status)) reload();
    else if (reply.status === 200) {
      show(html);
      return poll(true);
    } else if (reply.status === 204 && !held) return poll(true);
  }
  mine.timer = setTimeout(poll, began + INTERVAL - performance.now(), reached);
}

// A tap's own reply brings the news, and an older poll's must not be drawn over it.
live.addEventListener("htmx:beforeSend", ({ detail: { requestConfig, xhr } }) => {
  if (requestConfig.elt !== live) return;
  tapping = true;
  letGo();
  xhr.addEventListener("loadend", () => {
    tapping = false;
    poll(xhr.status > 0 && offline.hidden);
  });
});

const leave = () => (leavingUntil = Date.now() + TIME_TO_LEAVE);
document.addEventListener("submit", ({ defaultPrevented }) => defaultPrevented || leave());
document.addEventListener("sickbay:steered", leave);
document.addEventListener("visibilitychange", () => poll(false));
addEventListener("online", () => poll(false));
addEventListener("offline", () => poll(false));
addEventListener("pagehide", letGo);
addEventListener("pageshow", ({ persisted }) => {
  leavingUntil = 0;
  if (persisted) poll(false);
});
poll(true);
