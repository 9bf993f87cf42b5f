// Finding and making elements.

export const byId = (id) => document.getElementById(id);

export function element(tag, { role, ...properties }, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  // Chromium 96 has no `role` property.
  if (role) made.setAttribute("role", role);
  made.append(...children);
  return made;
}

export const smallButton = (words, onclick) =>
  element("button", { type: "button", className: "small", onclick }, words);
