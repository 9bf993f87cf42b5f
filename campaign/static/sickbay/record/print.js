// Print leads to the whole record of the typed day, and opens the dialogue once the chart is drawn.
const chart = document.getElementById("chart");

function printIfAsked() {
  const drawing = chart.querySelector("[data-drawing]") && !chart.closest("[hidden]");
  if (location.hash !== "#print" || drawing) return;
  history.replaceState(null, "", location.pathname + location.search);
  if (!document.querySelector(".past [aria-invalid=true]")) print();
}

addEventListener("load", printIfAsked);
addEventListener("hashchange", printIfAsked);
document.addEventListener("htmx:afterSettle", printIfAsked);
