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
