// What the theme leaves out for keyboards, screen readers, phones and printers.

// These icons' titles would be the button's text, and contradict its name.
for (const icon of document.querySelectorAll(".theme-switch")) icon.removeAttribute("title");

// A screen reader finds its way by landmarks, and these parts lie outside any.
for (const [selector, role, label] of [
  ["#pst-skip-link", "navigation", "Skip"],
  ["#pst-primary-sidebar", "region", "The book"],
]) {
  Object.assign(document.querySelector(selector) ?? {}, { role, ariaLabel: label });
}

// The theme takes the focus from a button that was pressed, to be rid of its tooltip.
// The browser's own tooltips need no such thing, and never stick on a touch screen.
for (const control of document.querySelectorAll("[data-bs-toggle=tooltip]")) {
  control.removeAttribute("data-bs-toggle");
  control.title ||= control.dataset.bsTitle ?? "";
  control.blur = () => {};
}

// An explorer is sealed from the page's styles, and would keep the system's type.
for (const { shadowRoot } of document.querySelectorAll(".explorer")) {
  const textContent = ".live, .live text { font-family: var(--book-sans) !important; }";
  shadowRoot?.append(Object.assign(document.createElement("style"), { textContent }));
}

// The page's contents lead to the same headings.
for (const link of document.querySelectorAll(".headerlink")) link.tabIndex = -1;

for (const drawer of document.querySelectorAll("dialog[id$=sidebar-modal]")) {
  drawer.addEventListener("click", ({ target }) => {
    const link = target.closest("a");
    if (!link) return;
    drawer.close();
    // The theme now returns the focus to the drawer's button. A reader wants the section.
    const section = document.getElementById(link.hash.slice(1));
    if (!section) return;
    section.tabIndex = -1;
    section.style.outline = "none";
    drawer.addEventListener("close", () => section.focus({ preventScroll: true }), { once: true });
  });
}

// Paper is white, whatever the screen's theme, and has every figure.
let screenTheme;
addEventListener("beforeprint", () => {
  screenTheme ??= document.documentElement.dataset.theme;
  document.documentElement.dataset.theme = "light";
  for (const image of document.images) image.loading = "eager";
});
addEventListener("afterprint", () => {
  document.documentElement.dataset.theme = screenTheme ?? document.documentElement.dataset.theme;
  screenTheme = undefined;
});
