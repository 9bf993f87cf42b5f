// What each throw needs. The server works that out, and this shows it beside the throw that is typed.

// The attack that was last asked about, the campaign's revision then, and the server's answer.
let asked = {};
let answer = null;

function aimQuery() {
  if (!form.to_hit.checked || !rows().length) return "";
  const query = new URLSearchParams({ fight_range: fightRange() });
  for (const name of ["attacker", "weapon", "damage"]) query.set(name, form[name].value);
  for (const name of ["weakened", "improvised"]) if (form[name].checked) query.set(name, "on");
  for (const row of rows()) {
    query.append("targets", row.dataset.id);
    for (const { name, value } of [field(row, "dm"), field(row, "range")]) query.set(name, value);
  }
  return String(query);
}

async function ask() {
  const now = { query: aimQuery(), revision: byId("heading").dataset.revision };
  if (now.query === asked.query && now.revision === asked.revision) return;
  if (now.query !== asked.query) answer = null;
  asked = now;
  if (!now.query) return;
  const reply = await fetch(`${form.dataset.aim}?${now.query}`).then((got) => got.json()).catch(() => null);
  if (asked !== now) return;
  answer = reply ?? { refusal: "No reply came about what the throw needs. You can still attack." };
  draw();
}

function drawNeeds() {
  ask();
  // The choice of a weakened blow stays put while its own answer is awaited.
  if (answer || !asked.query) {
    byId("blows").hidden = !answer?.blows;
    byId("blows").querySelector("small").textContent = answer?.blows ?? "";
  }
  for (const row of rows()) {
    const { needs, words = "…", dms = [], refusal } = answer?.targets?.[row.dataset.id] ?? answer ?? {};
    const shown = row.querySelector(".needs");
    shown.classList.toggle("refused", Boolean(refusal));
    say(shown.querySelector("strong"), refusal ?? words);
    say(shown.querySelector("small"), dms.map((dm) => dm.replaceAll(" ", "\u00a0")).join(" · "));
    field(row, "needs").value = fightRange() ? needs ?? "" : "";
    row.dataset.throw = stateOfThrow(row, needs);
  }
}

// A screen reader repeats text that is set again.
function say(where, words) {
  if (where.textContent !== words) where.textContent = words;
}

// The damage is asked for once there is a throw that is not known to miss.
function stateOfThrow(row, needs) {
  const text = field(row, "throw").value.trim();
  if (!fightRange() || !form.to_hit.checked) return "";
  if (!text) return field(row, "dice").value ? "" : "awaited";
  const thrown = totalThrown(text);
  if (needs === undefined || !thrown) return "";
  return thrown < needs ? "miss" : "hit";
}

// Where Enter leads from a row's field: a hit's damage, or the next target's throw.
function nextRoll(input) {
  const row = input.closest(".rolls");
  if (!row || !fightRange() || !input.value) return null;
  const own = rollFields(row);
  if (!own.includes(input)) return null;
  const later = rows().slice(rows().indexOf(row) + 1).flatMap(rollFields);
  return [...own.slice(own.indexOf(input) + 1), ...later].find((each) => !each.value);
}
