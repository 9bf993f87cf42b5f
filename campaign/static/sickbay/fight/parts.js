// Where things are on the fight screen. The scripts beside this one share these names.
const byId = (id) => document.getElementById(id);
const form = byId("attack");
const card = (id) => document.querySelector(`.combatant[data-id="${id}"]`);
const canBe = (role, id) => Boolean(card(id)?.querySelector(`[data-role=${role}]`));
const isDown = (id) => Boolean(card(id)?.matches(".fallen"));
const habitOf = (id) => JSON.parse(byId("habits").textContent)[id];
const carriedBy = (id) => JSON.parse(byId("carried").textContent)[id] ?? [];
// Of a weapon's name, or of typed damage.
const isFixedWound = (arm) =>
  JSON.parse(byId("fixed-wounds").textContent).includes(arm) || /\d ?(points?|pts?\.?|fixed)\s*$/i.test(arm);
const fightRange = () => byId("heading").dataset.range;

// The console has a row of rolls for each target.
const rows = () => [...byId("rolls").children];
const targets = () => rows().map((row) => row.dataset.id);
const field = (row, name) => row.querySelector(`[name$=-${name}]`);
const inSight = (input) => Boolean(input.parentElement.offsetParent);
const rollFields = (row) => [field(row, "throw"), field(row, "dice")].filter(inSight);

// With a range the throw comes first, and without one the damage.
function focusRolls(row) {
  const fields = row ? rollFields(row) : [];
  (fightRange() ? fields[0] : fields.pop())?.focus({ preventScroll: true });
}
