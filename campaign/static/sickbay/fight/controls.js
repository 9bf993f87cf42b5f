// Taps, keys and news, each passed to the script that deals with it.

// The last button that was tapped, and when.
let tapped = {};
// Whether the server asked for another page, as it does when the fight ends.
let steered = false;

// A touch screen may count each tap as a first. Its second would take back what the first chose.
function isDoubleTap(button, clicks) {
  const last = tapped;
  // One player's proposal moves up into the place of another's.
  tapped = { id: (button.closest("#proposals") ?? button).id, at: performance.now() };
  const takesBack = button.type === "submit" || button.getAttribute("aria-pressed") === "true";
  return last.id === tapped.id && (clicks > 1 || (takesBack && tapped.at - last.at < DOUBLE_TAP));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button"), clicks = event.detail;
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(event.target);
  if (!button) return;
  // A button that kept the focus would take the Enter that was meant for the attack.
  if (clicks) button.blur();
  // The reply folds the menu away, with its buttons.
  else button.closest(".menu")?.querySelector("summary").focus();
  if (clicks && button.matches("[data-role], .stance, #pass, #proposals button") && isDoubleTap(button, clicks)) {
    return event.preventDefault();
  }
  const id = button.closest("[data-id]")?.dataset.id;
  if (button.dataset.role === "attacker") pickAttacker(id);
  if (button.dataset.role === "target") pickTarget(id);
  if (button.matches("#steps button")) step(button.id, clicks > 0);
  if (button.matches("#weapons button")) pickWeapon(button.value);
  if (button.matches(".drop")) {
    button.closest(".rolls").remove();
    draw();
  }
  if (button.matches(".fold")) {
    button.closest(".rolls").classList.toggle("open");
    draw();
  }
  if (button.matches(".sum")) {
    const dice = field(button.closest(".rolls"), "dice");
    dice.value = "=";
    dice.focus();
  }
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const menu = document.querySelector(".menu[open]");
  if (key === "Escape") return menu ? (menu.open = false) : startOver();
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("select, .more input, input:not(#attack input)")) return;
  const next = key === "Enter" && nextRoll(target);
  if (next || (key === "Enter" && event.repeat)) {
    event.preventDefault();
    return event.repeat || next.focus();
  }
  const keyed = `.combatant[data-key="${CSS.escape(key.toUpperCase())}"]`;
  const role = form.attacker.value ? "target" : "attacker";
  const id = document.querySelector(`${keyed} [data-role=${role}]`)?.closest(".combatant").dataset.id;
  const button = { "<": "undo", ">": "next-round" }[key] ?? (key === "Enter" && target === document.body && "go");
  if (id && target.matches("button, a, summary")) target.blur();
  if ((id || button) && event.repeat) return event.preventDefault();
  if (id) (role === "target" ? pickTarget : pickAttacker)(id);
  else if (button) byId(button).click();
  // Digits typed after a remembered target belong in its rolls.
  else if (/^[1-9=]$/.test(key) && !target.matches("input")) focusRolls(rows()[0]);
  if (id || button) event.preventDefault();
});

form.addEventListener("input", ({ target }) => {
  typed.add(target);
  if (target === form.weapon && target.value) form.damage.value = "";
  // A field that is being emptied must not fold away under the finger.
  if (target.closest(".rolls:not(:only-child) :is(.more, .pair-only)")) target.closest(".rolls").classList.add("open");
  else if (target.closest(".more")) byId("more").checked = true;
  draw();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!byId("go").disabled) send();
});
document.addEventListener("htmx:afterSettle", draw);
document.addEventListener("htmx:afterSettle", fitCards);
addEventListener("resize", fitCards);
document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  steered = Boolean(xhr.getResponseHeader("HX-Refresh") || xhr.getResponseHeader("HX-Redirect"));
});
addEventListener("beforeunload", (event) => {
  if (saving && !steered) event.preventDefault();
});
// With news from elsewhere, what was last said here is out of date.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!isPoll(detail) || detail.xhr.status !== 200) return;
  for (const said of byId("said").querySelectorAll(":not(.error)")) said.remove();
});

byId("real-dice").checked = localStorage.realDice !== "false";
byId("real-dice").addEventListener("change", ({ target }) => (localStorage.realDice = target.checked));
startOver();
fitCards();
