// The builder: turns taps into edits for the outbox, opens entries, and finishes drawing each answer.
// Load it after outbox.js, builder-typing.js and builder-place.js.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const editsForm = byId("edits");
  // The id of the entry whose panel is open, or "".
  let openEntry = byId("force").dataset.opened;

  const typing = watchTyping((fields) => outbox.add(fields));
  const outbox = openOutbox(editsForm, {
    editFields: () => [["open", openEntry]],
    requestFields: describePage,
    beforeLeaving: typing.finish,
    onSaving: () => say("Saving…"),
    onNotSaved: () => say("Not saved"),
    onSettled: clearBusyMarks,
    wasRefused,
  });

  // What the page is showing, so that the server draws the same and leaves out what has not changed.
  function describePage() {
    const search = byId("find");
    const query = "partial" in search.dataset ? search.value : "";
    return [
      ["open", openEntry],
      ["frame", byId("force").dataset.frame],
      ["q", query],
    ];
  }

  function wasRefused() {
    return !byId("refused").hidden;
  }

  function say(text) {
    byId("said").textContent = text;
  }

  function clearBusyMarks() {
    for (const control of document.querySelectorAll(".busy")) control.classList.remove("busy");
  }

  // Taps.

  site.on("submit", (event) => {
    const { target: form, submitter } = event;
    if (!form.matches("[data-edit]")) return;
    event.preventDefault();
    typing.finish();
    if (form.matches("[data-live]")) return;
    submitter?.classList.add("busy");
    // A button of the edits form carries its operation. Any other form is a menu of them.
    const operation = form === editsForm ? submitter.value : new FormData(form).get("do");
    outbox.add([["do", operation]]);
  });

  let lastRemover = null;

  site.on("click", (event) => {
    const control = event.target.closest("a, button, summary, input, select");
    if (!control) return;
    // The second half of a double click must not land on the row that slid in when the first removed its own.
    if (event.detail > 1 && lastRemover && !lastRemover.isConnected) {
      event.preventDefault();
      return;
    }
    lastRemover = /^(less|remove):/.test(control.value) ? control : null;
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (control.matches("a[data-open], a[data-show]") && !opensElsewhere) {
      event.preventDefault();
      followEntryLink(control);
    }
  });

  site.on("keydown", (event) => {
    const isUndoKey = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    // A text field has an undo of its own.
    if (!isUndoKey || event.target.matches("input, textarea")) return;
    event.preventDefault();
    byId(event.shiftKey ? "redo" : "undo").click();
  });

  // Opening an entry.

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
    let fold = link.closest("details");
    while (fold) {
      fold.open = true;
      fold = fold.parentNode.closest("details");
    }
    link.focus({ preventScroll: true });
    link.scrollIntoView();
  }

  // Answers.

  // An answer must not undo a choice that is still on its way, or wipe a refused value before it can be mended.
  patch.keepsField = (field) => {
    if (typing.isTypingIn(field) || outbox.queuedCount() > 0) return true;
    return wasRefused() && field.closest("[data-live]") !== null;
  };

  // The messages that came with the page are out of date after an edit.
  site.on("patching", () => {
    if (!outbox.sendingCount()) return;
    for (const message of document.querySelectorAll(".head > p.notice")) message.remove();
  });

  site.on("patched", () => {
    document.title = byId("heading").dataset.title;
    showTally();
  });

  // The catalogue is not sent with every answer, so its buttons get their counts from the force.
  function showTally() {
    const counts = new Map(Object.entries(JSON.parse(byId("force").dataset.tally)));
    for (const button of document.querySelectorAll("button[data-tally]")) {
      if (counts.has(button.dataset.tally)) {
        button.dataset.have = counts.get(button.dataset.tally);
      } else {
        delete button.dataset.have;
      }
    }
  }

  showTally();
})();
