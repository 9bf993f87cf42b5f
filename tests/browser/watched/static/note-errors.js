// Keeps each error in sessionStorage, which outlasts the page.
/* global addEventListener, console, location, sessionStorage */
(() => {
  sessionStorage.errors ??= "";
  const note = (error) => (sessionStorage.errors += `${location.pathname} ${error}\n`);
  addEventListener("error", (event) => note(event.message ?? event.target.outerHTML), true);
  addEventListener("unhandledrejection", (event) => note(event.reason));
  addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
  console.error = note;
})();
