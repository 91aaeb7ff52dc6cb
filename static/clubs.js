// Clubs and events.
"use strict";

// A new club starts in the browser's time zone, if the server knows that one.
for (const select of document.querySelectorAll("[data-local-zone] [name=time_zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

// A cached page holds no CSRF token, so it links to a page with the form. This sends that form in the same tap.
site.on("click", async (event) => {
  const link = event.target.closest("a[data-send]");
  if (!link) return;
  event.preventDefault();
  if (link.matches(".busy")) return;
  link.classList.add("busy");
  try {
    const page = new DOMParser().parseFromString(await (await fetch(link.href)).text(), "text/html");
    const form = page.getElementById(link.dataset.send);
    form.hidden = true;
    document.body.appendChild(form).submit();
  } catch {
    location.assign(link.href);
  }
});
addEventListener("pageshow", () => document.querySelector("a[data-send]")?.classList.remove("busy"));

// What is typed in a form marked data-save-first is saved before any other link or button takes the page away.
let unsaved = null;
site.on("input", ({ target }) => { if (target.form?.matches("[data-save-first]")) unsaved = target.form; });
site.on("submit", ({ target }) => { if (target === unsaved) unsaved = null; });
site.on("click", async (event) => {
  const control = event.target.closest("a, button");
  if (!unsaved || !control || control.form === unsaved) return;
  event.preventDefault();
  const [form, save] = [unsaved, unsaved.querySelector("button")];
  const body = new URLSearchParams([...new FormData(form), [save.name, save.value]]);
  const answer = await fetch(location.pathname, { method: "POST", body, redirect: "manual" }).catch(() => null);
  if (!answer) return site.showFault("Not saved. The server cannot be reached.", () => control.click());
  unsaved = null;
  // Anything but a redirect is a refusal, which the form's own answer explains.
  (answer.type === "opaqueredirect" ? control : save).click();
});
addEventListener("beforeunload", (event) => { if (unsaved) event.preventDefault(); });
