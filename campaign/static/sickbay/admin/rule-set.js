// A rule set shows only the options that count, and anything that is at fault.
const ruleSet = document.getElementById("ruleset_form");

function showOptions() {
  const show = (panel, counts) => (panel.hidden = !counts && !panel.querySelector(".errorlist"));
  const chosen = `.of-${ruleSet.elements.system.value}`;
  for (const panel of ruleSet.querySelectorAll(".options")) show(panel, panel.matches(chosen));
  show(ruleSet.querySelector("#bands-group"), ruleSet.querySelector(`${chosen} [value=own]:checked`));
}

if (ruleSet) {
  ruleSet.addEventListener("change", showOptions);
  addEventListener("pageshow", showOptions);
  showOptions();
}
