// For a page that prints, publishes or submits a list: saves the edits that the builder left waiting on this device,
// and then draws the page again with them. See templates/lists/_unsent_edits.html.
"use strict";

(() => {
  function storedKeys() {
    try {
      return Object.keys(localStorage);
    } catch {
      return [];
    }
  }

  // Not reload, which would send again the form that this page may be the answer to.
  function drawAgain() {
    // That would empty the box. Such a page checks for itself that the list is still as it showed it.
    if (document.querySelector("[data-holds-text]")) return;
    location.replace(location.pathname + location.search);
  }

  const keys = storedKeys();
  for (const form of document.querySelectorAll("form[data-unsent-edits]")) {
    const prefix = outboxKeyPrefix(form);
    if (!keys.some((key) => key.startsWith(prefix))) continue;
    document.querySelector("main").dataset.needsEdits = "";
    openOutbox(form, { onSettled: drawAgain });
  }
})();
