// Shows the state on the page. Nothing here changes the state.
import { byId, element } from "/static/rules/elements.js";
import { offerReadingsSoon } from "/static/rules/readings.js";
import {
  askedOf, attackInWords, canAttack, caution, diceCount, isBorrowing, isForOneAttack, isUnfolded, needsOf,
  pickedWeapon, resultOfThrow,
} from "./asking.js";
import { attacker, combatant, isAiming, state, targetWith } from "./state.js";

const form = byId("attack");

export function draw() {
  drawCards();
  drawAim();
  drawWeapons();
  drawOptions();
  const { targets } = state.attack;
  drawList(byId("rolls"), targets, newRow).forEach((row, n) => drawRow(row, targets[n]));
  drawFailures();
  offerReadingsSoon();
}

// A screen reader repeats text that is set again, and a box would lose its caret.
function set(node, property, value) {
  if (node[property] !== value) node[property] = value;
}

const say = (node, words) => set(node, "textContent", words);
const fill = (input, value) => set(input, input.type === "checkbox" ? "checked" : "value", value);

// Gives `parent` a child for each item, and returns them. A child stays while its item does, to keep the focus.
const itemOf = new WeakMap();

function drawList(parent, items, make) {
  for (const child of [...parent.children]) if (!items.includes(itemOf.get(child))) child.remove();
  return items.map((item, n) => {
    if (itemOf.get(parent.children[n]) !== item) itemOf.set(parent.insertBefore(make(item), parent.children[n]), item);
    return parent.children[n];
  });
}

function drawCards() {
  for (const button of document.querySelectorAll("[data-role]")) {
    const { role } = button.dataset;
    const card = button.closest("[data-id]");
    const { id } = card.dataset;
    const chosen = role === "attacker" ? id === state.attack.attacker : Boolean(targetWith(id));
    button.setAttribute("aria-pressed", chosen);
    card.classList.toggle(`is-${role}`, chosen);
  }
}

function drawAim() {
  say(byId("aim"), attackInWords() || (state.saving.length ? "Saving…" : "Tap an attacker, then a target."));
  say(byId("caution"), caution());
  byId("caution").hidden = !caution();
  byId("go").disabled = !canAttack();
  const { classList } = form.closest(".console");
  classList.toggle("aiming", isAiming());
  classList.toggle("several", state.attack.targets.length > 1);
  classList.toggle("ranged", Boolean(state.fight.range));
}

function drawWeapons() {
  const carried = attacker()?.carried ?? [];
  const names = carried.map(([, name]) => name);
  byId("weapons").hidden = carried.every(([id]) => !id);
  drawList(byId("weapons"), names, (name) => element("button", { type: "button" }, name)).forEach((button, n) => {
    const [id, name] = carried[n];
    button.value = id;
    button.setAttribute("aria-pressed", pickedWeapon() ? name === pickedWeapon() : !id);
  });
}

function drawOptions() {
  const { fields, blows } = state.attack;
  for (const [name, value] of Object.entries({ ...fields, once: isForOneAttack() })) fill(form[name], value);
  fill(byId("more"), isUnfolded());
  fill(byId("real-dice"), state.realDice);
  // What is filled in does not fold away. The aim names the weapon, whose list stays only to replace typed damage.
  const filled = { ...fields, weapon: fields.damage };
  const more = [...byId("options").querySelectorAll(".field")];
  for (const field of more) field.hidden = !isUnfolded() && !filled[field.querySelector("input, select").name];
  byId("options").querySelector(".more").hidden = more.every((field) => field.hidden);
  byId("options").hidden = !isAiming();
  byId("once").hidden = !isBorrowing();
  byId("blows").hidden = !blows;
  say(byId("blows").querySelector("small"), blows);
}

function newRow(target) {
  const row = byId("target-rolls").content.firstElementChild.cloneNode(true);
  row.dataset.id = target.id;
  for (const name of row.querySelectorAll("b")) name.textContent = ` ${combatant(target).name}`;
  for (const input of row.querySelectorAll("[name]")) input.name = input.name.replace("target", target.id);
  return row;
}

function drawRow(row, target) {
  const part = (selector) => row.querySelector(selector);
  const asked = askedOf(target);
  for (const [name, value] of Object.entries(target.fields)) {
    const input = part(`[name$=-${name}]`);
    fill(input, value);
    input.closest("label").hidden = !asked[name];
  }
  part("[name$=-dice]").dataset.dice = diceCount();
  row.dataset.throw = resultOfThrow(target);
  part(".missed").hidden = row.dataset.throw !== "miss";
  part(".sum").hidden = !asked.dice || combatant(target).rolls.includes("each_die");
  part(".drop").hidden = combatant(target).canBeHit;
  part(".fold").hidden = part(".needs b").hidden = state.attack.targets.length === 1;
  part(".fold").setAttribute("aria-expanded", target.unfolded);
  // With no range and no dice, only the DM's label says whose line this is.
  part(".dm b").hidden = Boolean(state.fight.range) || state.realDice;

  const { words = "…", dms = [], refusal } = needsOf(target);
  part(".needs").hidden = !state.attack.fields.to_hit;
  part(".needs").classList.toggle("refused", Boolean(refusal));
  say(part(".needs strong"), refusal ?? words);
  say(part(".needs small"), dms.map((dm) => dm.replaceAll(" ", "\u00a0")).join(" · "));
}

// The attacks that wait to be put back, and then why the one in the console failed.
function drawFailures() {
  const { refused, attack } = state;
  drawList(byId("refusal"), attack.failure ? [...refused, attack.failure.words] : refused, newNotice);
  // Putting an attack back would wipe the one that is being set up.
  for (const button of byId("refusal").querySelectorAll(".put-back")) button.disabled = isAiming();
}

// A failure that has been put back is only its words, with no buttons.
function newNotice(failure) {
  const notice = element("p", { className: "notice error" }, failure.words ?? failure);
  if (failure.words) notice.append(byId("refusal-choices").content.cloneNode(true));
  return notice;
}
