// Keeps the player's place in the builder: an answer must not move what was last touched, or drop the focus.
// Load it after search.js, whose filtering moves things too.
"use strict";

(() => {
  let lastTouched = null;
  let scrollBefore = null;
  let focusBefore = null;

  function isInView(element) {
    if (!element?.isConnected) return false;
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < window.innerHeight;
  }

  function noteScroll() {
    const anchor = [lastTouched, document.getElementById("offers")].find(isInView);
    return { anchor, top: anchor?.getBoundingClientRect().top };
  }

  function restoreScroll({ anchor, top }) {
    if (anchor?.isConnected) window.scrollBy(0, anchor.getBoundingClientRect().top - top);
  }

  // The answer may remove the focused row, and then its neighbours can no longer be found from it.
  function noteFocus() {
    const focused = document.activeElement;
    const row = focused.closest("#force li[id]");
    if (!row) return { focused, nearestRows: [] };
    const nearestRows = [row, row.nextElementSibling, row.previousElementSibling, row.parentNode.closest("li")];
    return { focused, nearestRows };
  }

  function restoreFocus({ focused, nearestRows }) {
    if (document.activeElement === focused) return;
    let target = focused;
    if (!focused.isConnected) {
      const row = nearestRows.find((each) => each?.isConnected);
      target = row?.querySelector("a") ?? document.getElementById("force-title");
    }
    target.focus({ preventScroll: true });
  }

  site.on("click", ({ target }) => {
    lastTouched = target.closest("a, button, summary, input, select") ?? lastTouched;
  });

  site.on("patching", () => {
    scrollBefore = noteScroll();
    focusBefore = noteFocus();
  });

  site.on("patched", () => {
    restoreScroll(scrollBefore);
    restoreFocus(focusBefore);
  });
})();
