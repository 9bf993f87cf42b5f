// The Hit lab. The server works out and draws every step; this turns them over, fills in the
// form from its pickers, and keeps the page's address true to what is shown.
(() => {
  const form = document.getElementById("lab");
  const byId = (id) => document.getElementById(id);
  const fillsOf = (option) => Object.entries(JSON.parse(option.dataset.fills ?? "{}"));
  const fits = (option) => fillsOf(option).every(([name, value]) => form.elements[name].value === value);
  let asking = new AbortController();

  function tidyForm() {
    for (const picker of form.querySelectorAll("[data-picker]")) {
      if (!fits(picker.selectedOptions[0])) picker.value = "";
    }
    // Many weapons share a damage, but only one preset has a given set of options.
    const { preset, system } = form.elements;
    preset.value = [...preset.options].find((option) => option.value && fits(option))?.value ?? "";
    for (const group of form.querySelectorAll("[data-system]")) {
      group.hidden = group.dataset.system !== system.value;
    }
  }

  function markProblems() {
    for (const field of form.elements) {
      const wrong = Boolean(field.id && byId(`${field.id}_error`));
      field.setAttribute("aria-invalid", wrong);
      if (wrong) field.closest("details")?.setAttribute("open", "");
    }
  }

  function show(wanted) {
    const answer = byId("answer");
    const frames = answer.querySelectorAll(".lab-frame");
    if (!frames.length) return;
    const step = Math.min(Math.max(wanted, 1), frames.length);
    answer.dataset.step = step;
    frames.forEach((frame, index) => (frame.hidden = index + 1 !== step));
    for (const button of answer.querySelectorAll("[data-turn]")) {
      // Not `disabled`, which would throw the keyboard's focus off the button.
      button.setAttribute("aria-disabled", step === (button.dataset.turn < 0 ? 1 : frames.length));
    }
    history.replaceState(null, "", `${answer.dataset.address}&step=${step}`);
  }

  const currentStep = () => Number(byId("answer").dataset.step);

  // Only the answer is replaced, so that nothing being typed is lost.
  async function ask(address) {
    asking.abort();
    asking = new AbortController();
    try {
      const reply = await fetch(address, { signal: asking.signal });
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      byId("problems").replaceChildren(...page.getElementById("problems").children);
      byId("answer").replaceWith(page.getElementById("answer"));
      markProblems();
      show(currentStep());
    } catch (error) {
      if (error.name === "AbortError") return;
      const notice = Object.assign(document.createElement("p"), { className: "notice error" });
      notice.textContent = "Sickbay did not answer. Check the connection, and try again.";
      byId("problems").replaceChildren(notice);
      byId("answer").replaceChildren();
    }
  }

  function askForm() {
    tidyForm();
    // Someone who has reached the result is comparing results.
    const atEnd = document.querySelector(".lab-frame:last-child:not([hidden])");
    return ask(`?${new URLSearchParams(new FormData(form))}&step=${atEnd ? "last" : 1}`);
  }

  // On a phone the answer is below the form.
  const reveal = () => (byId("problems").firstElementChild ?? byId("answer").firstElementChild)?.scrollIntoView({ block: "nearest" });

  form.addEventListener("change", ({ target }) => {
    if (target.matches("[data-picker]")) {
      for (const [name, value] of fillsOf(target.selectedOptions[0])) form.elements[name].value = value;
    }
    askForm();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    askForm().then(reveal);
  });
  byId("roll").addEventListener("click", () => {
    form.elements.seed.value = Math.floor(Math.random() * 1e6);
    for (const name of ["dice", "random_stat", "check"]) form.elements[name].value = "";
    askForm().then(reveal);
  });
  document.addEventListener("click", async (event) => {
    const turn = event.target.closest("[data-turn]");
    if (turn) show(currentStep() + Number(turn.dataset.turn));
    const choice = event.target.closest("[data-choice]");
    if (choice) {
      event.preventDefault();
      await ask(choice.href);
      document.querySelector(".lab-frame:not([hidden]) [data-choice][aria-current]")?.focus();
    }
  });

  tidyForm();
  markProblems();
  show(currentStep());
})();
