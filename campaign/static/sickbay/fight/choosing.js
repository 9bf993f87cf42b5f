// Who attacks whom, and with what.

// What the referee typed stays as it is. Only what the screen offered is replaced.
const typed = new WeakSet();
const offer = (input, value) => typed.has(input) || (input.value = value ?? "");
// Targets left from an earlier attack or attacker, which the next tap on a target replaces.
let offered = [];

function dropOffered() {
  for (const row of offered) if (![...row.querySelectorAll("input, select")].some((i) => typed.has(i))) row.remove();
  offered = [];
}

function pickAttacker(id) {
  const was = form.attacker.value;
  if (was === id) return startOver();
  const habit = habitOf(id);
  form.attacker.value = id;
  // A weapon that was picked for one attacker is not handed to the next.
  if (was) form.weapon.value = "";
  form.weakened.checked = false;
  if (!form.weapon.value) offer(form.damage, habit?.damage);
  const throwTyped = rows().some((row) => typed.has(field(row, "throw")) || typed.has(field(row, "dm")));
  if (habit && !throwTyped && !fightRange()) form.to_hit.checked = habit.toHit;
  dropOffered();
  const fresh = !rows().length;
  if (fresh) stillWorthIt(habit?.targets.map(String) ?? []).forEach(addTarget);
  if (fresh || was) offered = rows();
  rows().forEach(recallPair);
  draw();
}

// Of the last attack's targets, those who stand. With none, the fallen are offered with a warning.
function stillWorthIt(ids) {
  const alive = ids.filter((id) => canBe("target", id)), standing = alive.filter((id) => !isDown(id));
  return standing.length ? standing : alive;
}

function pickTarget(id) {
  const row = rows().find((each) => each.dataset.id === id);
  const confirmed = offered.includes(row);
  offered = offered.filter((each) => each !== row);
  dropOffered();
  if (!row) addTarget(id);
  else if (!confirmed) row.remove();
  draw();
  focusRolls(rows().find((each) => each.dataset.id === id));
}

function addTarget(id) {
  const row = byId("target-rolls").content.firstElementChild.cloneNode(true);
  row.dataset.id = row.querySelector("[name=targets]").value = id;
  for (const name of row.querySelectorAll("b")) name.textContent = ` ${card(id).dataset.name}`;
  for (const input of row.querySelectorAll("[name^=target-]")) input.name = input.name.replace("target", id);
  byId("rolls").append(row);
  recallPair(row);
}

// An empty `id` is the weapon that is wielded.
function pickWeapon(id) {
  form.weapon.value = id;
  form.damage.value = "";
  draw();
  focusRolls(rows()[0]);
}

// A pair's own range holds either way round, for as long as the fight is at this one.
function pairKey(row) {
  return `range ${form.action} ${fightRange()} ${[form.attacker.value, row.dataset.id].sort()}`;
}

function recallPair(row) {
  offer(field(row, "dm"), habitOf(form.attacker.value)?.dms[row.dataset.id] || "");
  offer(field(row, "range"), sessionStorage[pairKey(row)]);
}

function rememberRange(row) {
  sessionStorage[pairKey(row)] = field(row, "range").value;
}

// A range asks for the throw, and taking it away leaves a plain wound log.
function followRange() {
  if (form.fight_range.value === fightRange()) return;
  if (!form.fight_range.value || !fightRange()) form.to_hit.checked = Boolean(fightRange());
  form.fight_range.value = fightRange();
  rows().forEach(recallPair);
}

function startOver() {
  form.attacker.value = form.weapon.value = form.damage.value = form.note.value = "";
  typed.delete(form.damage);
  typed.delete(form.once);
  byId("rolls").replaceChildren();
  byId("more").checked = form.weakened.checked = form.shared.checked = form.improvised.checked = false;
  if (fightRange()) form.to_hit.checked = true;
  offered = [];
  lost = null;
  byId("refusal").querySelector(".back")?.remove();
  draw();
}
