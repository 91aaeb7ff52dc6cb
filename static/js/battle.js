// Keeps a battle's sheet in step with the server: sends marks, asks for news, and says when there is no signal.
// The document gets a "sheet-changed" event after each answer that changed the sheet.
"use strict";

(() => {
  const POLL_MS = 1500;
  const SLOW_MS = 3000;
  const PATIENCE_MS = 8000;
  // Both players may reach for the next turn at once.
  const TURN_HELD_MS = 4000;
  const NO_SIGNAL = "No signal.";

  const byId = (id) => document.getElementById(id);
  const battle = byId("battle");
  const standing = byId("standing").dataset;
  // A spectator has none.
  const outboxForm = byId("outbox");

  // A kept copy may have missed an answer, so it asks for everything.
  if (byId("kept-copy")) standing.version = "";

  let outbox = null;
  // Why the last request failed, or "" if it did not.
  let trouble = "";
  let isPolling = false;
  let sentAt = 0;
  // The timer that runs just after the other phone has started a turn, or 0.
  let turnHeld = 0;
  let announcedVersion = standing.version;

  function pageFields() {
    return Object.entries({ since: standing.version, frame: standing.frame, page: battle.dataset.page });
  }

  function draw() {
    const waiting = outbox?.waitingEdits().map(battleMarking.read) ?? [];
    battleTracks.draw(waiting);
    battleMarking.draw();
    battleView.draw();
    // Every answer draws all the offers that there are, so one from an earlier answer has lapsed.
    for (const offer of battle.querySelectorAll("[data-offer]")) {
      offer.hidden = offer.dataset.offer !== standing.version;
    }
    battle.classList.toggle("behind", trouble !== "");
    const kept = waiting.length === 1 ? "1 mark is" : `${waiting.length} marks are`;
    let notice = trouble && waiting.length ? `${trouble} ${kept} kept, to send later.` : trouble;
    if (turnHeld) {
      battle.querySelector("#turn .primary")?.setAttribute("aria-disabled", true);
      notice ||= `The other player has just started turn ${battleTracks.turn()}.`;
    }
    battleTracks.setText(byId("signal"), notice);
  }

  function holdTurn() {
    clearTimeout(turnHeld);
    turnHeld = setTimeout(() => {
      turnHeld = 0;
      draw();
    }, TURN_HELD_MS);
    draw();
  }

  function answered(cause = "") {
    const hasChanged = announcedVersion !== standing.version;
    announcedVersion = standing.version;
    trouble = cause;
    const turn = battleTracks.turn();
    draw();
    if (outbox && battleTracks.turn() > turn) holdTurn();
    if (!hasChanged) return;
    document.dispatchEvent(new Event("sheet-changed"));
    loadLog();
  }

  // Asking.

  function ask(address) {
    return fetch(address, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(PATIENCE_MS) });
  }

  function patchWith(html) {
    htmx.swap(battle, html, { swapStyle: "patch" }, { contextElement: battle });
  }

  async function loadLog() {
    if (battle.dataset.tab !== "log") return;
    try {
      const response = await ask(`?only=log&page=${battle.dataset.page}`);
      if (response.ok) patchWith(await response.text());
    } catch {
      // The next poll tells of the signal.
    }
  }

  function isSending() {
    return outboxForm?.matches(".htmx-request");
  }

  async function askForNews() {
    const since = standing.version;
    const response = await ask(`${battle.dataset.news}?${new URLSearchParams(pageFields())}`);
    const html = await response.text();
    // The answer to a mark has all the news, and may be newer. So answers are only ever drawn in order.
    if (isSending() || since !== standing.version) return;
    const isNews = response.headers.has("Edits-Handled");
    if (isNews) {
      patchWith(html);
      // For offline.js, which adds it to the kept copy.
      document.dispatchEvent(new CustomEvent("sheet-news", { detail: html }));
    }
    if (isNews || response.status === 204) {
      if (trouble) loadLog();
      if (isNews || trouble) answered();
    } else {
      answered(response.status === 404 ? "This battle is gone, or you are signed out." : NO_SIGNAL);
    }
  }

  async function poll() {
    // A weak signal loses a request without saying so.
    if (isSending() && Date.now() - sentAt > SLOW_MS) answered(NO_SIGNAL);
    if (document.hidden || isPolling || isSending()) return;
    if (outbox?.queuedCount()) {
      outbox.refresh();
      return;
    }
    isPolling = true;
    await askForNews().catch(() => answered(NO_SIGNAL));
    isPolling = false;
  }

  // Marking.

  function send(edits) {
    byId("refusals").replaceChildren();
    for (const edit of edits) outbox.add(edit);
    draw();
  }

  battle.addEventListener("click", (event) => {
    if (event.target.dataset.opens) loadLog();
    const button = event.target.closest("[name=mark], #undo");
    if (!button) return;
    event.preventDefault();
    if (button.matches("[aria-disabled=true]")) return;
    send(button.name ? battleMarking.tap(button) : battleMarking.undo());
  });

  if (outboxForm) {
    outbox = openOutbox(outboxForm, {
      requestFields() {
        sentAt = Date.now();
        return pageFields();
      },
      onFailed: (xhr) => answered(xhr.status >= 400 ? site.causeOfFailure(xhr) : NO_SIGNAL),
    });
    // After the outbox's own listener, which forgets the marks that were answered.
    outboxForm.addEventListener("htmx:afterRequest", ({ detail }) => {
      if (detail.xhr.getResponseHeader("Edits-Handled")) answered();
    });
  }

  // The browser lets go of the lock whenever the page is hidden.
  function wake() {
    if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
    poll();
  }

  draw();
  battleView.restore();
  loadLog();
  wake();
  site.on("visibilitychange", wake);
  setInterval(poll, POLL_MS);
})();
