// The builder: turns taps into edits for the outbox, opens entries, and finishes drawing each answer.
// Load it after outbox.js and the other builder scripts.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const editsForm = byId("edits");
  // The id of the entry whose panel is open, or "".
  let openEntry = byId("force").dataset.opened;

  const typing = watchTyping(addEdit, () => say("Not applied yet"));
  const outbox = openOutbox(editsForm, {
    editFields: () => [["open", openEntry]],
    requestFields: describePage,
    beforeLeaving: typing.finish,
    onSaving: showSaving,
    onNotSaved: () => say("Not saved"),
    onSettled: showSettled,
    wasRefused,
  });

  // What the page is showing, so that the server draws the same and leaves out what has not changed.
  function describePage() {
    const filters = "partial" in byId("find").dataset ? new FormData(byId("filters")) : [];
    const page = new URLSearchParams(location.search).get("page") ?? "";
    return [["open", openEntry], ["frame", byId("force").dataset.frame], ["page", page], ...filters];
  }

  function wasRefused() {
    return !byId("refused").hidden;
  }

  function say(text) {
    byId("said").textContent = text;
  }

  function showSaving() {
    say("Saving…");
    byId("status").setAttribute("aria-busy", "true");
  }

  function showSettled() {
    for (const control of document.querySelectorAll(".busy")) control.classList.remove("busy");
    if (typing.hasUnsaved()) say("Not applied yet");
  }

  function showCounts(edits) {
    builderCounts.show(edits.map((fields) => fields.get("do")));
  }

  // Taps.

  function addEdit(fields) {
    outbox.add(fields);
    showCounts(outbox.waitingEdits());
  }

  site.on("submit", (event) => {
    const { target: form, submitter } = event;
    if (!form.matches("[data-edit]")) return;
    event.preventDefault();
    typing.finish();
    if (form.matches("[data-live]")) return;
    submitter?.classList.add("busy");
    // A button of the edits form carries its operation. Any other form is a menu of them.
    const operation = form === editsForm ? submitter.value : new FormData(form).get("do");
    addEdit([["do", operation]]);
  });

  site.on("click", (event) => {
    const link = event.target.closest("a[data-open], a[data-show]");
    if (!link || site.opensElsewhere(event)) return;
    event.preventDefault();
    followEntryLink(link);
  });

  site.on("keydown", (event) => {
    const isUndoKey = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    // A text field has an undo of its own.
    if (!isUndoKey || event.target.matches("input, textarea")) return;
    event.preventDefault();
    byId(event.shiftKey ? "redo" : "undo").click();
  });

  // Opening an entry or an offer.

  // A row's link (data-open) opens or shuts its panel. A problem's link (data-show) opens it and goes there.
  function followEntryLink(link) {
    typing.finish();
    const { open, show } = link.dataset;
    if (show) {
      openEntry = show;
      outbox.afterwards(() => goToEntry(show));
    } else if (open === openEntry) {
      openEntry = "";
    } else {
      openEntry = open;
    }
    link.classList.add("busy");
    outbox.refresh();
  }

  function goToEntry(id) {
    const link = byId(`o-${id}`);
    if (!link) return;
    builderTabs.show("force");
    let fold = link.closest("details");
    while (fold) {
      fold.open = true;
      fold = fold.parentNode.closest("details");
    }
    link.focus({ preventScroll: true });
    link.scrollIntoView();
  }

  // An offer holds only a link to its card until it is opened. The event does not bubble, so it is captured.
  function loadCard({ target: fold }) {
    const link = fold.open && fold.querySelector(":scope > a.more");
    if (link) htmx.ajax("GET", link.href, { source: link });
  }

  byId("offers").addEventListener("toggle", loadCard, { capture: true });

  // Answers.

  // An answer must not undo a choice that is still on its way, or wipe a refused value before it can be mended.
  patch.keepsField = (field) => {
    if (field.type === "checkbox" && field.form === byId("filters")) return true;
    if (typing.isTypingIn(field) || outbox.queuedCount() > 0) return true;
    return wasRefused() && field.closest("[data-live]") !== null;
  };

  let restorePlace;
  let removedRows;

  site.on("patching", () => {
    restorePlace = builderPlace.note();
    // Removed rows have done their job once the player has turned to something else.
    removedRows = builderPlace.wasInForce() ? builderCounts.noteRemoved() : [];
    // The messages that came with the page are out of date after an edit.
    if (outbox.sendingCount()) {
      for (const message of document.querySelectorAll("[data-message]")) message.remove();
    }
  });

  site.on("patched", ({ detail: patchedIds }) => {
    document.title = byId("heading").dataset.title;
    builderCounts.keepRemoved(removedRows);
    // The answer to a search says nothing of the edits that are being sent.
    const answered = patchedIds.includes("force") ? outbox.sendingCount() : 0;
    showCounts(outbox.waitingEdits().slice(answered));
    restorePlace();
  });

  showCounts(outbox.waitingEdits());
  if (outbox.waitingEdits().length) showSaving();
})();
