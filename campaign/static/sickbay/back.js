// Back returns to a form as it was sent. Browsers do that only for boxes that offer earlier entries.
const forgetfulBoxes = () => [...document.querySelectorAll("form[method=post] input[autocomplete=off][id]")];
const sentFromHere = `sent ${location.pathname}`;

document.addEventListener("submit", ({ defaultPrevented }) => {
  if (defaultPrevented) return;
  sessionStorage[sentFromHere] = JSON.stringify(Object.fromEntries(forgetfulBoxes().map((box) => [box.id, box.value])));
});

if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
  const sent = JSON.parse(sessionStorage[sentFromHere] ?? "{}");
  for (const box of forgetfulBoxes()) box.value = sent[box.id] ?? box.value;
}
