// While a sheet is being read or applied, show that it is, and for how long.
"use strict";

(() => {
  // The notice first shows at the first tick, so a quick answer does not make it flash.
  const TICK_MS = 400;
  let timer;

  function start(form) {
    const notice = form?.querySelector("[data-progress]");
    if (!notice) return;
    stop();
    const label = notice.querySelector("[data-doing]");
    const startedAt = Date.now();
    timer = setInterval(() => {
      const seconds = Math.floor((Date.now() - startedAt) / 1000);
      const elapsed = seconds ? ` ${seconds} s` : "";
      notice.hidden = false;
      label.textContent = `${label.dataset.doing}…${elapsed}`;
    }, TICK_MS);
  }

  function stop() {
    clearInterval(timer);
    for (const notice of document.querySelectorAll("[data-progress]")) notice.hidden = true;
  }

  window.addEventListener("submit", ({ target, submitter }) => {
    // A download leaves the page where it is, so nothing would stop the clock.
    if (!submitter?.matches("[data-download]")) start(target);
  });
  window.addEventListener("htmx:beforeSend", ({ target }) => start(target.closest("form")));
  window.addEventListener("htmx:afterRequest", stop);
  window.addEventListener("pageshow", stop);

  // Refuse a file that is too large before the wait, not after it.
  window.addEventListener("change", ({ target: input }) => {
    if (!input.dataset.most) return;
    const isTooLarge = input.files[0]?.size > Number(input.dataset.most);
    input.setCustomValidity(isTooLarge ? "This file is past the limit of 10 MB." : "");
    input.reportValidity();
  });
})();
