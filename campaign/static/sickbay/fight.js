// The fight screen's aim: who attacks whom. The server does everything else.
const byId = (id) => document.getElementById(id);
const form = byId("attack");
const card = (id) => document.querySelector(`.combatant[data-id="${id}"]:has(.roles)`);
const habitOf = (id) => JSON.parse(byId("habits").textContent)[id];
const rows = () => [...byId("rolls").children];
const targets = () => rows().map((row) => row.dataset.id);

// Whether the targets are only the remembered ones, which the first tap replaces.
let remembered = false;

function pickAttacker(id) {
  const chosen = form.attacker.value === id ? "" : id;
  const habit = habitOf(chosen);
  form.attacker.value = chosen;
  form.weapon.value = "";
  form.damage.value = habit?.damage ?? "";
  if (habit) form.to_hit.checked = habit.toHit;
  if (remembered || !targets().length) {
    byId("rolls").replaceChildren();
    habit?.targets.map(String).filter(card).forEach(addTarget);
    remembered = true;
  }
  for (const row of rows()) recallDm(row);
  draw();
}

function pickTarget(id) {
  if (remembered) byId("rolls").replaceChildren();
  remembered = false;
  const row = rows().find((each) => each.dataset.id === id);
  if (row) row.remove();
  else addTarget(id);
  draw();
  if (!row) rows().at(-1).querySelector("[name$=-dice]").focus({ preventScroll: true });
}

function addTarget(id) {
  const row = byId("target-rolls").content.firstElementChild.cloneNode(true);
  row.dataset.id = row.querySelector("[name=targets]").value = id;
  for (const name of row.querySelectorAll("b")) name.textContent = ` ${card(id).dataset.name}`;
  for (const input of row.querySelectorAll("[name^=target-]")) input.name = input.name.replace("target", id);
  row.querySelector(".sum").hidden = !("takesSum" in card(id).dataset);
  byId("rolls").append(row);
  recallDm(row);
}

function recallDm(row) {
  row.querySelector("[name$=-dm]").value = habitOf(form.attacker.value)?.dms[row.dataset.id] || "";
}

function startOver() {
  // The server writes each copy of the form once, so only a new attack gets a new name.
  form.copy.value = crypto.getRandomValues(new Uint32Array(2)).join("-");
  form.attacker.value = form.weapon.value = form.damage.value = form.note.value = "";
  byId("rolls").replaceChildren();
  byId("more").checked = false;
  byId("refusal").hidden = true;
  draw();
}

function draw() {
  for (const row of rows()) if (!card(row.dataset.id)) row.remove();
  if (!card(form.attacker.value)) form.attacker.value = "";
  const chosen = { attacker: [form.attacker.value], target: targets() };
  for (const button of document.querySelectorAll("[data-role]")) {
    const pressed = chosen[button.dataset.role].includes(button.closest(".combatant").dataset.id);
    button.setAttribute("aria-pressed", pressed);
  }
  const { name, weapon, warning } = card(form.attacker.value)?.dataset ?? {};
  const arm = form.damage.value || (form.weapon.value ? form.weapon.selectedOptions[0].text : weapon);
  const names = chosen.target.map((id) => card(id).dataset.name).join(", ");
  if (names && !arm) byId("more").checked = true;
  const aim = `${name ?? "Nobody"} → ${names || "tap a target"}${arm ? `, with ${arm}` : ""}`;
  byId("aim").textContent = name || names ? aim : "Tap an attacker, then a target.";
  byId("caution").textContent = warning ?? "";
  byId("caution").hidden = !warning;
  byId("options").hidden = byId("go").disabled = !names;
  // A disabled field is not sent, so what is out of sight cannot change the attack.
  for (const input of byId("rolls").querySelectorAll("label > :is(input, select)")) {
    input.disabled = !input.parentElement.offsetParent;
  }
}

document.addEventListener("click", ({ target }) => {
  const id = target.closest(".combatant")?.dataset.id;
  if (target.dataset.role === "attacker") pickAttacker(id);
  if (target.dataset.role === "target") pickTarget(id);
  if (target.matches(".sum")) {
    const dice = target.parentElement.querySelector("[name$=-dice]");
    dice.value = "=";
    dice.focus();
  }
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") return startOver();
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select, .more input")) return;
  const id = document.querySelector(`.combatant[data-key="${CSS.escape(key.toUpperCase())}"]:has(.roles)`)?.dataset.id;
  const button = { "<": "undo", ">": "next-round" }[key] ?? (key === "Enter" && target === document.body && "go");
  if (id && form.attacker.value) pickTarget(id);
  else if (id) pickAttacker(id);
  else if (button) byId(button).click();
  // Digits typed after a remembered target belong in its dice.
  else if (/^[1-6=]$/.test(key) && !target.matches("input")) rows()[0]?.querySelector("[name$=-dice]").focus();
  if (id || button) event.preventDefault();
});

form.addEventListener("input", draw);
document.addEventListener("htmx:afterSettle", draw);
form.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful } }) => {
  if (successful) return startOver();
  const lost = "The attack may not have been saved. Check the log, or press Attack again: it counts once.";
  byId("refusal").textContent = xhr.status === 422 ? xhr.responseText : lost;
  byId("refusal").hidden = false;
});

byId("real-dice").checked = localStorage.realDice !== "false";
byId("real-dice").addEventListener("change", ({ target }) => (localStorage.realDice = target.checked));
startOver();
