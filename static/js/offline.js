// Has the service worker (offline-worker.js) keep a copy of a page whose view is marked `kept_offline`.
// Load it after patch.js, and before any script that reads the page.
"use strict";

(() => {
  const QUIET_MS = 5000;

  const worker = document.querySelector("meta[name=offline-worker]")?.content;
  // Plain HTTP has no service workers.
  if (!worker || !navigator.serviceWorker) return;

  // A copy comes with the answers that changed the page after it was taken.
  for (const answer of document.querySelectorAll("template[data-answer]")) {
    htmx.swap(document.body, answer.innerHTML, { swapStyle: "patch" }, { contextElement: document.body });
  }

  // With an answer, the worker adds it to the copy. With none, it takes a new copy.
  async function tellWorker(answer) {
    const { active } = await navigator.serviceWorker.ready;
    active.postMessage({ path: location.pathname, answer });
  }

  let timer;

  function copyWhenQuiet() {
    clearTimeout(timer);
    timer = setTimeout(tellWorker, QUIET_MS);
  }

  // An answer is kept at once, since the signal may go before the next copy is taken.
  function keepAnswer(answer) {
    document.getElementById("kept-copy")?.remove();
    tellWorker(answer);
    copyWhenQuiet();
  }

  site.on("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    if (xhr.getResponseHeader("Edits-Handled")) keepAnswer(xhr.responseText);
  });
  site.on("sheet-news", ({ detail }) => keepAnswer(detail));
  site.on("sheet-changed", copyWhenQuiet);

  window.addEventListener("load", () => {
    // A browser may be set to refuse workers.
    navigator.serviceWorker.register(worker).catch(() => {});
    tellWorker();
  });
})();
