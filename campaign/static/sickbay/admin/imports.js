// The forms of an import.

// The server refuses too many files before it reads the form, which would lose any pasted text.
document.addEventListener("change", ({ target }) => {
  const most = Number(target.dataset.mostFiles);
  if (!most || target.files.length <= most) return;
  target.setCustomValidity(`Choose at most ${most} files at a time. That was ${target.files.length}.`);
  target.reportValidity();
  target.value = "";
  target.addEventListener("click", () => target.setCustomValidity(""), { once: true });
});

// In the preview, a tick for all is worked out by the server, since it spans the pages.
const FOR_ALL = "[name=all-npc], [name=all-hidden]";

document.addEventListener("change", ({ target }) => {
  if (target.matches(FOR_ALL)) document.getElementById("again").click();
  if (!target.closest(".arrival")) return;
  // It shows a dash once a row differs. To untick it would be to ask for every row to be unticked.
  for (const all of document.querySelectorAll(FOR_ALL)) {
    const unticked = `.arrival [name$=${all.name.replace("all", "")}]:not(:checked)`;
    all.indeterminate = all.checked && document.querySelector(unticked) !== null;
  }
});
