// The hit form asks only for the rolls that count against its target, and any that is filled in.
const shot = document.getElementById("shot");

function showRolls() {
  const counting = JSON.parse(document.getElementById("counting").textContent)[shot.elements.target.value] ?? [];
  for (const field of shot.querySelectorAll("[data-roll]")) {
    field.hidden = !counting.includes(field.dataset.roll) && !field.querySelector("input").value;
  }
  const noDice = Boolean(document.getElementById("fixed")) && !shot.elements.dice.value;
  shot.elements.dice.closest(".field").hidden = noDice;
  document.getElementById("takes-sum").hidden = noDice || !shot.elements.target.value || counting.includes("each_die");
}

shot.elements.target.addEventListener("change", showRolls);
shot.addEventListener("htmx:afterSwap", showRolls);
addEventListener("pageshow", showRolls);
showRolls();
