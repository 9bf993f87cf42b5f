// Lists the attacks that were not saved when the fight screen was reloaded or left. The tab remembers them.
// Each has its `words` and its fight's `action`. One that may have arrived has the `values` to send
// again, and one that is `bare` had nothing typed.
import { byId, element, smallButton } from "/static/rules/elements.js";
import { whyNot } from "../failures.js";
import { inTurn } from "../taps.js";

const KEY = `unsaved ${location.pathname}`;
const sameFight = ({ action }) => action === byId("attack")?.action;
const leftBehind = new Set(JSON.parse(sessionStorage[KEY] ?? "[]").filter((each) => !each.bare || !sameFight(each)));
let onScreen = [];

export function keepUnsaved(attacks) {
  onScreen = attacks;
  sessionStorage[KEY] = JSON.stringify([...leftBehind, ...onScreen]);
}

// Returns why it failed, if it did. The values are those first sent, so the server counts them once.
async function sendAgain({ action, values }) {
  const reply = await fetch(action, { method: "POST", body: new URLSearchParams(values) }).catch(() => null);
  if (!reply) return whyNot({ status: 0 });
  if (!reply.ok) return whyNot({ status: reply.status, responseText: await reply.text() });
  return new URL(reply.url).pathname === location.pathname ? "" : whyNot({ status: 403 });
}

function whatHappened(attack) {
  const why = sameFight(attack) ? "The page closed first." : "The fight ended first.";
  if (!attack.values) return `Not saved: ${attack.words}. ${why}`;
  return `Perhaps not saved: ${attack.words}. The page closed before the reply came. Sent again, it counts once.`;
}

for (const attack of leftBehind) {
  const words = element("span", {}, whatHappened(attack));
  const buttons = element("span", { className: "row" });
  const notice = element("p", { className: "notice warning unsaved", role: "alert" }, words, buttons);
  const forget = () => {
    leftBehind.delete(attack);
    keepUnsaved(onScreen);
    notice.remove();
  };
  const again = async () => {
    const failure = await sendAgain(attack);
    if (failure) words.textContent = `Perhaps not saved: ${attack.words}. ${failure}`;
    else forget();
  };
  if (attack.values) buttons.append(smallButton("Send it again", () => inTurn(again)));
  buttons.append(smallButton("Forget it", forget));
  byId("unsaved").append(notice);
}
keepUnsaved([]);
