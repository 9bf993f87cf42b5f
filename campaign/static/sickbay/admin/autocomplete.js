// Select2 hides the select that a label points at, and leaves its own parts without a name.
/* global django */
for (const select of document.querySelectorAll("select.admin-autocomplete")) {
  django.jQuery(($) => {
    const name = select.labels[0].textContent;
    const box = $(select).next().find(".select2-selection");
    box.removeAttr("aria-labelledby").attr("aria-controls", `select2-${select.id}-results`);
    box.find("input, [role=textbox]").addBack().attr("aria-label", name);
    $(select).on("select2:open", () => {
      const parts = $(".select2-dropdown").find("input, ul").attr("aria-label", name);
      if (!select.multiple) parts[0].focus();
    });
  });
}
