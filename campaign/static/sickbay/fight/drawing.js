// Draws the console from what is chosen.

// Everyone who has been on this screen, by id.
const seen = new Map();

function draw() {
  for (const { dataset } of document.querySelectorAll(".combatant")) seen.set(dataset.id, { ...dataset });
  followRange();
  drawChosen();
  const aim = drawAim();
  drawWeapons();
  form.classList.toggle("ranged", Boolean(fightRange()));
  form.classList.toggle("throwing", form.to_hit.checked);
  form.classList.toggle("unfolded", byId("more").checked);
  form.classList.toggle("real-dice", byId("real-dice").checked);
  form.closest(".console").classList.toggle("several", rows().length > 1);
  // What is filled in does not fold away. The aim names the weapon, whose list stays only to replace typed damage.
  for (const more of form.querySelectorAll(".more, .more .field, .pair-only")) {
    const shows = (input) => (input === form.weapon ? form.damage : input).value;
    more.classList.toggle("filled", [...more.querySelectorAll("[name]:not([type=checkbox]), [name]:checked")].some(shows));
  }
  drawNeeds();
  rows().forEach(drawRolls);
  // A disabled field is not sent, so what is out of sight cannot change the attack.
  for (const input of form.querySelectorAll("#rolls label > :is(input, select), [name=weakened], [name=once]")) {
    input.disabled = !inSight(input);
    input.parentElement.classList.toggle("unsent", input.disabled);
  }
  // Putting an attack back would wipe the one that is being set up.
  for (const button of byId("refusal").querySelectorAll("button:first-of-type")) button.disabled = Boolean(aim);
  keepDraft(aim);
}

function drawChosen() {
  const chosen = { attacker: [form.attacker.value], target: targets() };
  for (const button of document.querySelectorAll("[data-role]")) {
    const { role } = button.dataset, holder = button.closest("[data-id]");
    const isChosen = chosen[role].includes(holder.dataset.id);
    button.setAttribute("aria-pressed", isChosen);
    holder.classList.toggle(`is-${role}`, isChosen);
  }
}

// Returns the attack in words, if one is being set up.
function drawAim() {
  const { name, weapon = "", warning = "" } = seen.get(form.attacker.value) ?? {};
  const picked = form.weapon.value && form.weapon.selectedOptions[0].text;
  const held = form.improvised.checked ? "" : weapon || (name && !form.damage.value ? "Hands" : "");
  const arm = [picked || held, form.damage.value].filter(Boolean).join(" doing ");
  const names = targets().map((id) => seen.get(id).name).join(", ");
  form.wielded.value = weapon;
  form.classList.toggle("fixed", isFixedWound(arm));
  if (names && !arm) byId("more").checked = true;
  const aim = name || names ? `${name ?? "Nobody"} → ${names || "tap a target"}${arm ? `, with ${arm}` : ""}` : "";
  byId("aim").textContent = aim || (saving ? "Saving…" : "Tap an attacker, then a target.");
  form.closest(".console").classList.toggle("aiming", Boolean(aim));
  // Whoever dies or leaves meanwhile stays chosen, with a warning, for the referee to change.
  const gone = new Set(targets().filter((id) => !canBe("target", id)));
  if (name && !canBe("attacker", form.attacker.value)) gone.add(form.attacker.value);
  const absent = [...gone].map((id) => `${seen.get(id).name} is dead or out of the fight.`).join(" ");
  const fallen = targets().filter(isDown).map((id) => seen.get(id).name);
  const down = fallen.length ? `${fallen.join(", ")} ${fallen.length > 1 ? "are" : "is"} down already.` : "";
  byId("caution").textContent = absent || `${warning} ${down}`.trim();
  byId("caution").hidden = !byId("caution").textContent;
  byId("options").hidden = !aim;
  byId("go").disabled = !names || Boolean(absent);
  return aim;
}

// The buttons are made again only when they change, so that they keep the focus.
function drawWeapons() {
  const carried = carriedBy(form.attacker.value), tray = byId("weapons");
  if (tray.dataset.shown !== JSON.stringify(carried)) {
    tray.dataset.shown = JSON.stringify(carried);
    const button = ([value, textContent]) => element("button", { type: "button", value, textContent });
    tray.replaceChildren(...carried.map(button));
  }
  tray.hidden = carried.every(([id]) => !id);
  for (const button of tray.children) {
    const picked = form.weapon.value && button.textContent === form.weapon.selectedOptions[0].text;
    button.setAttribute("aria-pressed", Boolean(picked || !(button.value || form.weapon.value)));
  }
  // Someone with empty hands is likelier to be getting a weapon than borrowing one.
  const armed = seen.get(form.attacker.value)?.weapon;
  byId("once").hidden = !form.attacker.value || !form.weapon.value || Boolean(tray.querySelector("[aria-pressed=true]"));
  if (!typed.has(form.once)) form.once.checked = Boolean(armed);
}

// A row asks only for the rolls that count against its target, and any that is filled in.
function drawRolls(row) {
  const counting = seen.get(row.dataset.id).rolls.split(" ");
  row.querySelector(".drop").hidden = canBe("target", row.dataset.id);
  row.querySelector(".fold").setAttribute("aria-expanded", row.classList.contains("open"));
  row.querySelector(".sum").hidden = counting.includes("each_die");
  for (const label of row.querySelectorAll("[data-roll]")) {
    label.hidden = !counting.includes(label.dataset.roll) && !label.control.value;
  }
}

// Gear is cut short only when that is the way to keep everyone in sight.
function fitCards() {
  const arena = document.querySelector(".arena");
  arena.classList.remove("tight");
  arena.classList.toggle("tight", document.documentElement.scrollHeight > innerHeight);
}
