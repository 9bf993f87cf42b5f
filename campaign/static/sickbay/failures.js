// Saying why a request failed.
import { byId, element, smallButton } from "/static/rules/elements.js";

export const succeeded = ({ status }) => status >= 200 && status < 400;
// With no reply, or the server's own error, the write may still have been saved.
export const mayBeSaved = ({ status }) => !status || status >= 500;

export function whyNot({ status, responseText }) {
  if (status === 422) return responseText;
  if (status === 403) return "Your sign-in or your rights have changed since this page opened. Reload it.";
  if (status === 404) return "What it was about has gone. Reload the page.";
  const said = new DOMParser().parseFromString(responseText, "text/html").querySelector("main p");
  if ([413, 429, 503, 507].includes(status) && said) return said.textContent;
  return status ? `The site could not do it (error ${status}).` : "No reply came.";
}

export const clearFailure = () => byId("failed")?.remove();

export function showFailure(words) {
  clearFailure();
  const notice = element("p", { id: "failed", className: "notice error", role: "alert" });
  notice.append(words, " ", smallButton("Close", clearFailure));
  document.querySelector("main").append(notice);
}
