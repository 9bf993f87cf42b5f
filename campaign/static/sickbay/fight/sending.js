// Saving attacks, undoing and the next round, one at a time and in order.

// Attacks that have been sent, or wait their turn.
let saving = 0;
// Those, and the refused ones that have not been put back.
const unsaved = new Set();
// An attack that was put back after no reply came. Sent again unchanged, it must count once.
let lost = null;
let refusals = 0;
// The buttons whose next tap would be half of a double tap.
const stepping = new Set();
const DOUBLE_TAP = 500;
// Fields that say what the screen showed, which news may change under an attack that is put back.
const AS_SHOWN = /^(copy|wielded|fight_range|\d+-needs)$/;
const TICKS = ["to_hit", "weakened", "once", "shared", "improvised"];
// What can be typed, as the notice of an unsaved attack names it.
const TYPED = {
  throw: "throw", dm: "DM", margin: "hit by", dice: "dice", check: "check", random_stat: "random stat", note: "note",
};

function keepDraft(aim) {
  const draft = lost ? { aim, values: lost } : { aim, values: new FormData(form), unsent: true };
  keepUnsaved([...unsaved, ...(aim ? [draft] : [])].map(toKeep));
}

function toKeep({ aim, values, unsent }) {
  const filled = (key) => [...values].filter(([name, value]) => value && name.replace(/^\d+-/, "") === key);
  const kept = Object.keys(TYPED).filter((key) => filled(key).length);
  const words = [aim, ...kept.map((key) => `${TYPED[key]} ${filled(key).map(([, value]) => value).join(" and ")}`)];
  // The screen offers a DM by itself.
  const bare = kept.every((key) => key === "dm");
  return { words: words.join(", "), action: form.action, ...(unsent ? { bare } : { values: [...values] }) };
}

// The console is cleared at once, so that the next attack can be set up while this one is saved.
function send() {
  // The server writes each copy of the form once, so only a new attack gets a new name.
  form.copy.value = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const spelt = (values) => JSON.stringify([...values].filter(([name]) => !AS_SHOWN.test(name)));
  const values = lost && spelt(lost) === spelt(new FormData(form)) ? lost : new FormData(form);
  const attack = { values, rows: rows(), aim: byId("aim").textContent, more: byId("more").checked };
  rows().forEach(rememberRange);
  saving++;
  unsaved.add(attack);
  startOver();
  inTurn(async () => {
    const xhr = await post(form.action, attack.values);
    saving--;
    if (arrived(xhr)) unsaved.delete(attack);
    else refuse(attack, xhr);
    draw();
  });
}

function refuse(attack, xhr) {
  refusals++;
  attack.unsent = !unsure(xhr);
  const why = unsure(xhr) ? `${whyNot(xhr)} Check the log, or attack again: it counts once.` : whyNot(xhr);
  const textContent = `${unsure(xhr) ? "Perhaps not" : "Not"} saved: ${attack.aim}. ${why}`;
  const notice = element("p", { className: "notice error", textContent });
  byId("refusal").append(notice);
  const forget = () => {
    unsaved.delete(attack);
    notice.remove();
    draw();
  };
  const putBack = () => {
    unsaved.delete(attack);
    startOver();
    notice.classList.add("back");
    notice.textContent = textContent;
    for (const name of ["attacker", "weapon", "damage", "note"]) form[name].value = attack.values.get(name);
    typed.add(form.damage);
    typed.add(form.once);
    for (const name of TICKS) form[name].checked = attack.values.has(name);
    byId("blows").hidden = !form.weakened.checked;
    byId("more").checked = attack.more;
    byId("rolls").append(...attack.rows);
    lost = unsure(xhr) ? attack.values : null;
    draw();
    const inDoubt = /^\s*\d+\s*$/.test(form.damage.value);
    (inDoubt ? form.damage : rollFields(rows().pop()).pop())?.focus({ preventScroll: true });
  };
  if (!saving && !form.attacker.value && !rows().length) return putBack();
  const button = (textContent, onclick) => element("button", { className: "small", textContent, onclick });
  const choices = notice.appendChild(element("span", { className: "row" }));
  choices.append(button("Put it back", putBack), button("Forget it", forget));
}

// Undo and Next round wait for the attacks before them, and then act on what the screen shows.
function step(id, byPointer) {
  if (byPointer && stepping.has(id)) return;
  stepping.add(id);
  const before = refusals;
  const doubleTap = new Promise((over) => setTimeout(over, DOUBLE_TAP));
  const done = inTurn(async () => {
    const { path } = byId(id).dataset;
    if (refusals > before) report(`${byId(id).firstChild.data.trim()} was not done, since the attack before it failed.`);
    else if (path) reportTap(path, await post(path, new FormData(byId("steps"))));
  });
  Promise.all([done, doubleTap]).then(() => stepping.delete(id));
}
