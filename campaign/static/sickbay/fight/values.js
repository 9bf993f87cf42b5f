// What is sent to the server, worked out from the state.
import { askedOf, isBorrowing, isForOneAttack, needsOf } from "./asking.js";
import { attacker, state } from "./state.js";

// As a form would send them: a tick is "on" or is left out.
const asSent = (fields) =>
  Object.entries(fields)
    .filter(([, value]) => value !== false)
    .map(([name, value]) => [name, value === true ? "on" : value]);

const ofTargets = (fieldsOf) =>
  state.attack.targets.flatMap((target) => [
    ["targets", target.id],
    ...fieldsOf(target).map((name) => [`${target.id}-${name}`, target.fields[name]]),
  ]);

// What the referee chose and typed, as pairs of name and value.
export function chosenValues() {
  const { attacker, fields, blows } = state.attack;
  const once = isBorrowing() && isForOneAttack();
  const weakened = Boolean(blows) && fields.weakened;
  const asked = (target) => Object.keys(target.fields).filter((name) => askedOf(target)[name]);
  return [...asSent({ attacker, ...fields, once, weakened }), ...ofTargets(asked)];
}

// What the screen showed. The server refuses the attack if any of it has changed.
export function shownValues() {
  const { range } = state.fight;
  const needs = state.attack.targets.map((target) => [`${target.id}-needs`, range ? needsOf(target).needs ?? "" : ""]);
  return [["wielded", attacker()?.weapon ?? ""], ["fight_range", range], ...needs];
}

// The question of what each throw needs, or nothing if there is no throw.
export function needsQuery() {
  const { attacker, targets, fields } = state.attack;
  if (!fields.to_hit || !targets.length) return "";
  const { weapon, damage, weakened, improvised } = fields;
  const common = asSent({ fight_range: state.fight.range, attacker, weapon, damage, weakened, improvised });
  return String(new URLSearchParams([...common, ...ofTargets(() => ["dm", "range"])]));
}
