// A retry-safe outbox for any page. Each edit is written down at the moment of the tap, with a token of its own, and
// stays until the server has answered for it. The server ignores a token that it has seen, so resending is safe.
//
//   <form action="URL" hx-post="URL" hx-trigger="send" hx-swap="patch" data-csrf="TOKEN"></form>
//   const outbox = openOutbox(form, hooks);
//
// A request has one `edit` field for each edit, holding that edit's fields and `token`, URL-encoded. The view marks
// its answer with armybuilder.web.outbox.mark_handled. Links, and forms not marked data-edit, wait for the outbox.
// If it cannot be emptied, those inside an element marked data-needs-edits do not go at all.
//
// Fields are arrays of [name, value]. Every hook is optional:
//   editFields()      fields to add to each edit
//   requestFields()   fields to add to each request
//   beforeLeaving()   the last chance to add edits before the page goes
//   onSaving()        edits are on their way
//   onNotSaved()      edits could not be sent, and are still waiting
//   onFailed(xhr)     takes the place of the failure's notice, for a page that retries by itself and may be left
//   onSettled()       everything has been answered
//   wasRefused()      whether the last answer refused an edit, which must be seen before leaving
//
// The outbox has:
//   add(fields)       write an edit down and send it
//   refresh()         ask for an answer even if there are no edits
//   afterwards(step)  call `step` when next settled, in place of any earlier step; a failure drops it
//   waitingEdits()    the fields of each edit that has not been answered, oldest first, as URLSearchParams
//   sendingCount()    how many edits the request under way holds
//   queuedCount()     how many are waiting for a later request
"use strict";

// A key is "edit ADDRESS TIME SERIAL TOKEN". Browsers hold edits from earlier versions, so this must not change.
function outboxKeyPrefix(form) {
  return `edit ${form.getAttribute("action")} `;
}

// biome-ignore lint/correctness/noUnusedVariables: other scripts use it.
function openOutbox(form, hooks = {}) {
  const HANDLED_HEADER = "Edits-Handled";
  const BATCH_SIZE = 100;
  // The server remembers tokens for longer than this.
  const KEPT_FOR_MS = 30 * 24 * 3600 * 1000;

  const address = form.getAttribute("action");
  const keyPrefix = outboxKeyPrefix(form);

  // Each edit is { key, body }, oldest first. Those being sent stay here until they are answered.
  let waiting = [];
  // The edits of the request under way, or null if there is none.
  let sending = null;
  let lastRequestFailed = false;
  let needsRefresh = false;
  let nextStep = null;
  let serial = 0;

  // Storage.

  function withStorage(use) {
    try {
      return use(localStorage);
    } catch {
      // Storage may be off or full. The outbox then lasts only as long as the page.
      return null;
    }
  }

  function newKey(token) {
    // Padded, so that the edits of one millisecond sort in the order that they were made.
    const paddedSerial = String(serial).padStart(6, "0");
    serial += 1;
    return `${keyPrefix}${Date.now()} ${paddedSerial} ${token}`;
  }

  function loadEdits(storage) {
    const keys = Object.keys(storage).filter((key) => key.startsWith(keyPrefix));
    const edits = [];
    for (const key of keys.sort()) {
      const madeAt = parseInt(key.slice(keyPrefix.length), 10);
      if (Date.now() - madeAt < KEPT_FOR_MS) {
        edits.push({ key, body: storage.getItem(key) });
      } else {
        storage.removeItem(key);
      }
    }
    return edits;
  }

  function forget(edits) {
    for (const edit of edits) withStorage((storage) => storage.removeItem(edit.key));
    waiting = waiting.filter((edit) => !edits.includes(edit));
  }

  // Sending.

  function add(fields) {
    const token = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const pageFields = hooks.editFields?.() ?? [];
    const body = new URLSearchParams([...fields, ["token", token], ...pageFields]).toString();
    const key = newKey(token);
    withStorage((storage) => storage.setItem(key, body));
    waiting.push({ key, body });
    hooks.onSaving?.();
    send();
  }

  function refresh() {
    needsRefresh = true;
    send();
  }

  function hasWork() {
    return waiting.length > 0 || needsRefresh;
  }

  // One request at a time, so that edits arrive in order.
  function send() {
    if (!sending && hasWork()) htmx.trigger(form, "send");
  }

  function nextBatch() {
    return waiting.slice(0, BATCH_SIZE);
  }

  function requestFor(edits) {
    const pageFields = hooks.requestFields?.() ?? [];
    const editFields = edits.map((edit) => ["edit", edit.body]);
    return [["csrfmiddlewaretoken", form.dataset.csrf], ...pageFields, ...editFields];
  }

  form.addEventListener("htmx:configRequest", ({ detail }) => {
    sending = nextBatch();
    needsRefresh = false;
    for (const [name, value] of requestFor(sending)) detail.formData.append(name, value);
  });

  // Answers.

  // A sign-in page from a wi-fi portal is a 200 too, so only an answer with our header counts.
  function isHandled(xhr) {
    return xhr.getResponseHeader(HANDLED_HEADER) !== null;
  }

  // Nothing of any other answer is drawn.
  form.addEventListener("htmx:beforeOnLoad", (event) => {
    if (!isHandled(event.detail.xhr)) event.preventDefault();
  });

  // The outbox shows its own failures, with a retry that knows what is waiting.
  for (const type of site.failureEvents) form.addEventListener(type, (event) => event.stopPropagation());

  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    const sent = sending;
    sending = null;
    lastRequestFailed = !(detail.successful && isHandled(detail.xhr));
    if (lastRequestFailed) {
      fail(detail.xhr);
    } else {
      succeed(sent);
    }
  });

  function succeed(sent) {
    forget(sent);
    site.hideFault();
    if (sent.length && hooks.wasRefused?.()) nextStep = null;
    if (waiting.length) hooks.onSaving?.();
    if (hasWork()) {
      // htmx counts this request as under way until its listeners have returned.
      setTimeout(send);
      return;
    }
    hooks.onSettled?.();
    takeNextStep();
  }

  function takeNextStep() {
    const step = nextStep;
    nextStep = null;
    step?.();
  }

  function fail(xhr) {
    if (hooks.onFailed) {
      hooks.onFailed(xhr);
      takeNextStep();
      return;
    }
    needsRefresh = true;
    const heldBack = nextStep ? " Nothing is submitted, printed or downloaded without every edit." : "";
    nextStep = null;
    const cause = site.causeOfFailure(xhr);
    if (!waiting.length) {
      site.showFault(`That did not open. ${cause}`, send);
      return;
    }
    hooks.onNotSaved?.();
    const edits = waiting.length === 1 ? "1 edit is" : `${waiting.length} edits are`;
    site.showFault(`Not saved: ${edits} waiting. ${cause}${heldBack}`, send, discard, "Discard");
  }

  function discard() {
    forget(waiting);
    location.reload();
  }

  // Leaving.

  function afterwards(step) {
    nextStep = step;
  }

  // Leaving for another page waits for the outbox, so that a download has the last tap in it.
  function waitBeforeLeaving(event, leave) {
    hooks.beforeLeaving?.();
    if (!waiting.length) return;
    if (lastRequestFailed && !needsEdits(event)) return;
    event.preventDefault();
    afterwards(leave);
    send();
  }

  function needsEdits(event) {
    return event.target.closest("[data-needs-edits]") !== null;
  }

  // On the document, ahead of site.js's guard on the window, which would take the second try for a double tap.
  site.on("submit", (event) => {
    const { target, submitter } = event;
    if (event.defaultPrevented || target.matches("[data-edit]")) return;
    waitBeforeLeaving(event, () => target.requestSubmit(submitter));
  });

  // On the window, so that the page has had its chance to take the link over.
  window.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([href^='#'])");
    if (!link || event.defaultPrevented) return;
    if (site.opensElsewhere(event) && !needsEdits(event)) return;
    waitBeforeLeaving(event, () => link.click());
  });

  // A beacon outlives the page but has no answer, so its edits stay waiting and are sent again later.
  function sendBeacon() {
    hooks.beforeLeaving?.();
    if (waiting.length) navigator.sendBeacon(address, new URLSearchParams(requestFor(nextBatch())));
  }

  site.on("visibilitychange", () => {
    if (document.hidden) {
      sendBeacon();
    } else {
      // Catch up with other tabs.
      refresh();
    }
  });
  window.addEventListener("pagehide", sendBeacon);
  window.addEventListener("online", send);
  window.addEventListener("beforeunload", (event) => {
    if (!lastRequestFailed || !waiting.length) return;
    const willBeRetried = hooks.onFailed && withStorage((storage) => storage.getItem(waiting.at(-1).key));
    if (!willBeRetried) event.preventDefault();
  });

  function waitingEdits() {
    return waiting.map((edit) => new URLSearchParams(edit.body));
  }

  function sendingCount() {
    return sending?.length ?? 0;
  }

  function queuedCount() {
    return waiting.length - sendingCount();
  }

  waiting = withStorage(loadEdits) ?? [];
  // htmx would not listen to the form until every script had run.
  htmx.process(form);
  send();

  return { add, refresh, afterwards, waitingEdits, sendingCount, queuedCount };
}
