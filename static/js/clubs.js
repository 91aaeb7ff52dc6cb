// Clubs and events.
"use strict";

// A new club starts in the browser's time zone, if the server knows that one.
for (const select of document.querySelectorAll("[data-local-zone] [name=time_zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const isKnown = [...select.options].some((option) => option.value === zone);
  if (isKnown) select.value = zone;
}

// A form marked data-folded has fields in folds.
for (const form of document.querySelectorAll("[data-folded]")) {
  function unfoldAround({ target }) {
    target.closest("details")?.setAttribute("open", "");
  }

  // The browser can point at a wrong field only once its fold is open.
  form.addEventListener("invalid", unfoldAround, true);
  form.noValidate = false;

  // A fold's summary of its fields is out of date once one of them changes.
  form.addEventListener("input", ({ target }) => {
    target.closest(".fold")?.classList.add("changed");
  });
}

// A cached page holds no CSRF token, so it links to a page with the form. This sends that form in the same tap.
(() => {
  async function sendLinkedForm(link) {
    const answer = await fetch(link.href);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const form = page.getElementById(link.dataset.send);
    form.hidden = true;
    document.body.appendChild(form);
    form.submit();
  }

  site.on("click", (event) => {
    const link = event.target.closest("a[data-send]");
    if (!link) return;
    event.preventDefault();
    if (link.matches(".busy")) return;
    link.classList.add("busy");
    sendLinkedForm(link).catch(() => location.assign(link.href));
  });

  // The Back button brings the page back as it was left.
  window.addEventListener("pageshow", () => {
    document.querySelector("a[data-send]")?.classList.remove("busy");
  });
})();

// What is typed in a form marked data-save-first is saved before any other link or button takes the page away.
(() => {
  let unsavedForm = null;

  async function saveThenClick(form, control) {
    const saveButton = form.querySelector("button");
    const body = new URLSearchParams([...new FormData(form), [saveButton.name, saveButton.value]]);
    let answer;
    try {
      answer = await fetch(location.pathname, { method: "POST", body, redirect: "manual" });
    } catch {
      site.showFault("Not saved. The server cannot be reached.", () => control.click());
      return;
    }
    unsavedForm = null;
    if (answer.type === "opaqueredirect") {
      control.click();
    } else {
      // Anything but a redirect is a refusal, which the form's own answer explains.
      saveButton.click();
    }
  }

  site.on("input", ({ target }) => {
    if (target.form?.matches("[data-save-first]")) unsavedForm = target.form;
  });

  site.on("submit", ({ target }) => {
    if (target === unsavedForm) unsavedForm = null;
  });

  site.on("click", (event) => {
    const control = event.target.closest("a, button:not([hx-post])");
    if (!unsavedForm || !control || control.form === unsavedForm) return;
    event.preventDefault();
    saveThenClick(unsavedForm, control);
  });

  window.addEventListener("beforeunload", (event) => {
    if (unsavedForm) event.preventDefault();
  });
})();
