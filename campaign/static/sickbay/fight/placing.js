// Placing damage by hand: the steppers, and what is left. The rules judge the split when it is sent.
for (const placing of document.querySelectorAll(".placing")) {
  const shares = [...placing.querySelectorAll(".share")];
  const inputs = [...placing.querySelectorAll(".share input")];
  const pointsOf = (share) => Number(share.querySelector("input").value);

  function drawShares() {
    for (const share of shares) {
      const left = share.dataset.was - pointsOf(share);
      share.querySelector("b").textContent = left >= 0 ? left : "?";
    }
    const left = shares.reduce((sum, share) => sum - pointsOf(share), Number(placing.dataset.points));
    // A split can add up and still be one that the rules have refused, or that passes a zero.
    const refused = "refused" in placing.dataset && inputs.every((input) => input.value === input.defaultValue);
    const beyond = [...shares].some((share) => pointsOf(share) < 0 || pointsOf(share) > share.dataset.was);
    const done = refused || beyond ? "" : "All placed";
    const words = left > 0 ? `${left} still to place` : left < 0 ? `${-left} too many` : done;
    placing.querySelector("output").textContent = Number.isNaN(left) ? "" : words;
  }

  placing.addEventListener("click", ({ target }) => {
    if (!target.dataset.step) return;
    const share = target.closest(".share");
    const points = (pointsOf(share) || 0) + Number(target.dataset.step);
    share.querySelector("input").value = Math.max(0, Math.min(share.dataset.was, points));
    drawShares();
  });
  // Enter would press the form's first button, which is another's.
  placing.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    placing.querySelector("[name=place]").click();
  });
  placing.addEventListener("input", drawShares);
  drawShares();
}
