// What every page has: failures that show, steppers, copying, a guard against double taps, menus and tabs.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: other scripts use it.
const site = (() => {
  const DOUBLE_TAP_MS = 1000;
  const COPIED_MS = 2000;

  function on(type, listener) {
    document.addEventListener(type, listener);
  }

  // Listens on the document, so that buttons which arrive in a later answer work too.
  function onButton(selector, listener) {
    on("click", (event) => {
      const button = event.target.closest("button");
      if (button?.matches(selector)) listener(button);
    });
  }

  function opensElsewhere(click) {
    return click.ctrlKey || click.metaKey || click.shiftKey;
  }

  // Failures. By default htmx shows nothing when a request fails.

  const fault = document.getElementById("fault");
  let faultActions = {};

  function showFault(message, retry, dismiss, dismissLabel = "Dismiss") {
    fault.querySelector("p").textContent = message;
    fault.querySelector("[data-dismiss]").textContent = dismissLabel;
    fault.hidden = false;
    faultActions = { retry, dismiss };
  }

  function hideFault() {
    fault.hidden = true;
  }

  function causeOfFailure(xhr) {
    if (!xhr.status) return "The server cannot be reached.";
    // The server words its refusals to a script as plain text.
    const isRefusal = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    if (isRefusal) return xhr.responseText.slice(0, 400);
    return `The server answered with error ${xhr.status}.`;
  }

  function showFailedRequest({ detail }) {
    const { verb, path } = detail.requestConfig;
    const retry = () => htmx.ajax(verb, path, { source: detail.elt });
    showFault(`That did not go through. ${causeOfFailure(detail.xhr)}`, retry);
  }

  function closeNotice(button, action) {
    const notice = button.parentNode;
    notice.hidden = true;
    if (notice === fault) action?.();
  }

  const failureEvents = ["htmx:sendError", "htmx:timeout", "htmx:responseError"];
  for (const type of failureEvents) on(type, showFailedRequest);
  on("htmx:beforeSwap", ({ detail }) => {
    if (detail.shouldSwap) hideFault();
  });
  onButton("[data-retry]", (button) => closeNotice(button, faultActions.retry));
  onButton("[data-dismiss]", (button) => closeNotice(button, faultActions.dismiss));

  // Steppers.

  onButton("[data-step]", (button) => {
    const input = button.parentNode.querySelector("input");
    input.stepUp(Number(button.dataset.step));
    // stepUp fires no event of its own.
    input.dispatchEvent(new Event("input", { bubbles: true }));
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });

  // Copying.

  async function copyText(field) {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      return true;
    } catch {
      // The clipboard API is missing on plain HTTP, which is how a club's wi-fi serves the site.
      return document.execCommand("copy");
    }
  }

  onButton("[data-copy]", async (button) => {
    const copied = await copyText(document.getElementById(button.dataset.copy));
    button.dataset.label ??= button.textContent;
    button.textContent = copied ? "Copied" : "Selected: now copy it";
    setTimeout(() => {
      button.textContent = button.dataset.label;
    }, COPIED_MS);
  });

  // A double tap on an ordinary form sends it once.

  const lastSubmissions = new WeakMap();

  // On the window, so that every listener on the document has had its chance to take the form over.
  window.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.method !== "post") return;
    const last = lastSubmissions.get(form);
    const isRepeat = last && last.submitter === event.submitter && Date.now() - last.time < DOUBLE_TAP_MS;
    if (isRepeat) {
      event.preventDefault();
    } else {
      lastSubmissions.set(form, { submitter: event.submitter, time: Date.now() });
    }
  });

  // A page that Back brings out of the browser's memory still has its forms' tokens, which may be spent.

  window.addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    for (const input of document.querySelectorAll("input[data-token], input[name=token]")) {
      const bytes = crypto.getRandomValues(new Uint8Array(11));
      input.value = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    }
  });

  // Menus shut on Escape, on a tap anywhere else, and on a link, since a download leaves the page as it is.

  on("click", ({ target }) => {
    for (const menu of document.querySelectorAll(".menu[open]")) {
      if (!menu.contains(target) || target.closest("a")) menu.open = false;
    }
  });

  on("keydown", ({ key }) => {
    const menu = document.querySelector(".menu[open]");
    if (key !== "Escape" || !menu) return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });

  // Tabs.

  for (const tab of document.querySelectorAll(".tabs [aria-current]")) {
    // A phone shows only some of the tabs. Bring this one into view, with a glimpse of the next.
    const strip = tab.parentNode;
    const glimpse = 40;
    strip.scrollLeft = tab.offsetLeft + tab.offsetWidth + glimpse - strip.offsetWidth;
  }

  return { on, opensElsewhere, showFault, hideFault, causeOfFailure, failureEvents };
})();
