// Back returns to a form as it was sent. Browsers do that only for boxes that offer earlier entries.
const forgetfulBoxes = () => [...document.querySelectorAll("form[method=post] input[autocomplete=off][id]")];

document.addEventListener("submit", ({ defaultPrevented }) => {
  if (defaultPrevented) return;
  const typed = Object.fromEntries(forgetfulBoxes().map((box) => [box.id, box.value]));
  history.replaceState({ typed }, "");
});

if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
  for (const box of forgetfulBoxes()) box.value = history.state?.typed?.[box.id] ?? box.value;
}
