// A button with data-copy copies the text of the element that it names.
import { byId, element } from "/static/rules/elements.js";

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  // The clipboard API is missing on plain HTTP, which is how the table's network is served.
  const spare = element("textarea", { className: "unseen", value: byId(target.dataset.copy).textContent });
  target.after(spare);
  spare.select();
  target.textContent = document.execCommand("copy") ? "Copied" : "Could not copy";
  spare.remove();
  target.focus();
});
