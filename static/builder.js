// The builder's edits. Each is written down at the moment of the tap, with a token of its own, and stays
// in the outbox until the server has answered for it. The server ignores a token that it has seen, so
// sending an edit again is always safe.
"use strict";

(() => {
  const { on } = site;
  const byId = (id) => document.getElementById(id);
  const form = byId("edits");
  const prefix = `edit ${form.getAttribute("action")} `;
  // The server remembers tokens for longer than this.
  const KEPT_FOR = 30 * 24 * 3600 * 1000;
  const BATCH = 100;

  let outbox = [];
  let sending = null;
  let failed = false;
  let stale = false;
  let open = byId("force").dataset.opened;
  let afterwards = null;
  let serial = 0;

  // Storage may be off or full. The outbox then lasts only as long as the page.
  const stored = (use) => { try { return use(localStorage); } catch { return null; } };
  const forget = (edits) => stored((storage) => edits.forEach((edit) => storage.removeItem(edit.key)));

  function record(fields) {
    const token = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const body = new URLSearchParams([...fields, ["token", token], ["open", open]]).toString();
    const key = `${prefix}${Date.now()} ${String(serial++).padStart(6, "0")} ${token}`;
    stored((storage) => storage.setItem(key, body));
    outbox.push({ key, body });
    byId("said").textContent = "Saving…";
    send();
  }

  function send() {
    if (!sending && (outbox.length || stale)) htmx.trigger(form, "send");
  }

  function request(edits) {
    const { frame } = byId("force").dataset;
    const q = "partial" in byId("find").dataset ? byId("find").defaultValue : "";
    return [["csrfmiddlewaretoken", form.dataset.csrf], ["open", open], ["frame", frame], ["q", q], ...edits.map((edit) => ["edit", edit.body])];
  }

  form.addEventListener("htmx:configRequest", ({ detail }) => {
    sending = outbox.slice(0, BATCH);
    stale = false;
    for (const [name, value] of request(sending)) detail.formData.append(name, value);
  });

  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    // A sign-in page from a wi-fi portal is a 200 too, so only our own answer counts.
    failed = !(detail.successful && detail.xhr.responseText.includes('id="force"'));
    if (!failed) {
      forget(sending);
      outbox = outbox.filter((edit) => !sending.includes(edit));
    }
    sending = null;
    if (failed) return showFailure(detail.xhr);
    if (outbox.length) byId("said").textContent = "Saving…";
    if (outbox.length || stale) return setTimeout(send);
    document.querySelectorAll(".busy").forEach((element) => element.classList.remove("busy"));
    const next = afterwards;
    afterwards = null;
    next?.();
  });

  function showFailure(xhr) {
    stale = true;
    afterwards = null;
    const number = outbox.length;
    if (!number) return site.showFault(`That did not open. ${site.cause(xhr)}`, send);
    byId("said").textContent = "Not saved";
    const discard = () => { forget(outbox); outbox = []; location.reload(); };
    site.showFault(`Not saved: ${number} ${number > 1 ? "edits are" : "edit is"} waiting. ${site.cause(xhr)}`, send, discard, "Discard");
  }

  // Only the field that changed is sent, so it cannot undo what another tab did to the others.
  const typing = new Map();
  // With the notes as they were, the server can tell that it is replacing another device's, and say so.
  const typedOver = new WeakMap();
  on("beforeinput", ({ target }) => { if (target.name === "notes" && !typing.has(target)) typedOver.set(target, target.value); });
  function recordField(field) {
    clearTimeout(typing.get(field));
    typing.delete(field);
    if (!field.form) return;
    const data = new FormData(field.form);
    const was = typedOver.has(field) ? [["was", typedOver.get(field)]] : [];
    record([["do", data.get("do")], ...data.getAll(field.name).map((value) => [field.name, value]), ...was]);
  }
  const finishTyping = () => [...typing.keys()].forEach(recordField);
  on("input", ({ target }) => {
    if (!target.form?.matches("[data-live]")) return;
    clearTimeout(typing.get(target));
    typing.set(target, "typed" in target.dataset ? setTimeout(recordField, 800, target) : null);
  });
  on("change", ({ target }) => { if (typing.has(target)) recordField(target); });

  // Leaving for another page waits for the outbox, so that a download has the last tap in it.
  function waitForOutbox(event, again) {
    finishTyping();
    if (!outbox.length || failed) return;
    event.preventDefault();
    afterwards = again;
  }

  on("submit", (event) => {
    const { target, submitter } = event;
    if (!target.matches("[data-edit]")) return waitForOutbox(event, () => target.requestSubmit(submitter));
    event.preventDefault();
    finishTyping();
    if (target.matches("[data-live]")) return;
    submitter?.classList.add("busy");
    record([["do", target === form ? submitter.value : new FormData(target).get("do")]]);
  });

  let anchor = null;
  let last = {};
  on("click", (event) => {
    const control = event.target.closest("a, button, summary, input, select");
    if (!control) return;
    anchor = control;
    // The second half of a double click must not land on the row that slid in when the first removed its own.
    if (event.detail > 1 && last.removes && !last.control.isConnected) return event.preventDefault();
    last = { control, removes: /^(less|remove):/.test(control.value) };
    if (!control.matches("a") || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const { open: toggled, show } = control.dataset;
    if (toggled || show) {
      event.preventDefault();
      finishTyping();
      open = show ?? (toggled === open ? "" : toggled);
      if (show) afterwards = () => reveal(show);
      control.classList.add("busy");
      stale = true;
      send();
    } else if (!control.getAttribute("href").startsWith("#")) {
      waitForOutbox(event, () => control.click());
    }
  });

  function reveal(id) {
    const link = byId(`o-${id}`);
    for (let fold = link?.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
    link?.focus({ preventScroll: true });
    link?.scrollIntoView();
  }

  // An answer must not move what was last touched, drop the focus, or undo a choice that is still on its way.
  site.hooks.keepField = (field) =>
    typing.has(field) || outbox.length > sending.length || (field === document.activeElement && "typed" in field.dataset) || (field.closest("[data-live]") && !byId("refused").hidden);

  let before;
  on("patching", () => {
    const inView = (element) => element?.isConnected && element.getBoundingClientRect().bottom > 0 && element.getBoundingClientRect().top < innerHeight;
    const held = [anchor, byId("offers")].find(inView);
    const focused = document.activeElement;
    const row = focused.closest("#force li[id]");
    const heirs = row ? [row, row.nextElementSibling, row.previousElementSibling, row.parentNode.closest("li")] : [];
    before = { held, top: held?.getBoundingClientRect().top, focused, heirs };
    if (sending?.length) document.querySelectorAll(".head > p.notice").forEach((stale) => stale.remove());
  });
  on("patched", () => {
    const { held, top, focused, heirs } = before;
    if (held?.isConnected) scrollBy(0, held.getBoundingClientRect().top - top);
    if (document.activeElement !== focused) {
      const heir = heirs.find((row) => row?.isConnected)?.querySelector("a");
      (focused.isConnected ? focused : heir ?? byId("force-title")).focus({ preventScroll: true });
    }
    document.title = byId("heading").dataset.title;
    showTally();
  });

  function showTally() {
    const tally = new Map(Object.entries(JSON.parse(byId("force").dataset.tally)));
    for (const button of document.querySelectorAll("button[data-tally]")) {
      if (tally.has(button.dataset.tally)) button.dataset.have = tally.get(button.dataset.tally);
      else delete button.dataset.have;
    }
  }

  on("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || event.target.matches("input, textarea")) return;
    event.preventDefault();
    byId(event.shiftKey ? "redo" : "undo").click();
  });

  // A page that is going away sends what it has; one that comes back catches up with other tabs.
  function leave() {
    finishTyping();
    if (outbox.length) navigator.sendBeacon(form.getAttribute("action"), new URLSearchParams(request(outbox.slice(0, BATCH))));
  }
  function resume() {
    stale = true;
    send();
  }
  on("visibilitychange", () => (document.hidden ? leave() : resume()));
  addEventListener("pagehide", leave);
  addEventListener("online", send);
  addEventListener("beforeunload", (event) => { if (failed && outbox.length) event.preventDefault(); });

  const left = stored((storage) => Object.keys(storage).filter((key) => key.startsWith(prefix)).sort().map((key) => ({ key, body: storage.getItem(key) }))) ?? [];
  outbox = left.filter(({ key }) => Date.now() - parseInt(key.slice(prefix.length), 10) < KEPT_FOR);
  forget(left.filter((edit) => !outbox.includes(edit)));
  showTally();
  htmx.process(form);
  send();
})();
