// Select2 hides the select that a label points at, and leaves its own box without a name.
window.addEventListener("load", () => {
  for (const select of document.querySelectorAll("select.admin-autocomplete")) {
    const name = select.labels[0].textContent;
    const box = select.parentElement.querySelector(".select2-selection");
    box.removeAttribute("aria-labelledby");
    const label = (part) => part.setAttribute("aria-label", name);
    const labelAll = () => {
      [box, ...box.querySelectorAll("input, [role=textbox]")].forEach(label);
      document.querySelectorAll(".select2-dropdown input, .select2-results__options").forEach(label);
    };
    labelAll();
    django.jQuery(select).on("select2:open", labelAll);
  }
});
