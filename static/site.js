// What every page has: patching in place, failures that show, search, steppers and copying.
"use strict";

const site = (() => {
  const on = (type, listener) => document.addEventListener(type, listener);
  const hooks = { keepField: (field) => field === document.activeElement };

  // The "patch" swap. Each element of the answer updates the one on the page that has its id, in place,
  // so a button under a finger, the focus, a fold and half-typed text all survive.
  function patch(old, fresh) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
      return;
    }
    const isField = old.matches("input:not([type=hidden]), select, textarea");
    if (isField && hooks.keepField(old)) return;
    // Read now: moving a select's options across would change its value.
    const { value, checked } = fresh;
    const chosen = old.matches("[data-menu]") ? old.value : null;
    const ours = (name) => name === "open" && old.tagName === "DETAILS";
    for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && !ours(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value && !ours(name)) old.setAttribute(name, value);
    patchChildren(old, fresh);
    if (isField) {
      const kept = chosen !== null && [...old.options].some((option) => option.value === chosen);
      if (old.type === "checkbox" || old.type === "radio") old.checked = checked;
      else old.value = kept ? chosen : value;
    }
  }

  function patchChildren(parent, fresh) {
    const idOf = (node) => node.getAttribute?.("id") ?? "";
    const unused = new Set(parent.childNodes);
    const byId = new Map([...unused].map((node) => [idOf(node), node]));
    const match = (node) => {
      for (const old of idOf(node) ? [byId.get(idOf(node))] : unused) {
        if (old?.nodeName === node.nodeName && idOf(old) === idOf(node) && unused.delete(old)) return old;
      }
    };
    const pairs = [...fresh.childNodes].map((node) => [match(node), node]);
    unused.forEach((node) => node.remove());
    let next = parent.firstChild;
    for (const [old, node] of pairs) {
      if (old) patch(old, node);
      if (old && old === next) next = next.nextSibling;
      else parent.insertBefore(old ?? node, next);
    }
  }

  htmx.defineExtension("patch", {
    handleSwap(style, target, fragment) {
      if (style !== "patch") return false;
      document.dispatchEvent(new Event("patching"));
      for (const fresh of [...fragment.children]) {
        const old = document.getElementById(fresh.id);
        if (old) patch(old, fresh);
      }
      document.querySelectorAll("[data-filter]").forEach(filter);
      document.dispatchEvent(new Event("patched"));
      return true;
    },
  });

  // By default htmx shows nothing when a request fails.
  const fault = document.getElementById("fault");
  let actions = {};
  function showFault(message, retry, dismiss, dismissLabel = "Dismiss") {
    fault.firstChild.textContent = message;
    fault.lastChild.textContent = dismissLabel;
    fault.hidden = false;
    actions = { retry, dismiss };
  }
  function cause(xhr) {
    if (!xhr.status) return "The server cannot be reached.";
    const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    return plain ? xhr.responseText.slice(0, 400) : `The server answered with error ${xhr.status}.`;
  }
  for (const type of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    on(type, ({ detail: { elt, xhr, requestConfig: { verb, path } } }) => {
      if (elt.matches("[data-edit]")) return;
      showFault(`That did not go through. ${cause(xhr)}`, () => htmx.ajax(verb, path, { source: elt }));
    });
  }
  on("htmx:beforeSwap", ({ detail }) => { if (detail.shouldSwap) fault.hidden = true; });

  // As armybuilder/web/search.py does.
  const plainLetters = { ß: "ss", ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe" };
  const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "").replace(/./g, (c) => plainLetters[c] ?? c);
  function filter(input) {
    const words = input.value.split(/\s+/).map(fold).filter(Boolean);
    const list = document.getElementById(input.dataset.filter);
    const items = [...list.querySelectorAll("[data-find]")];
    const phrase = words.join("");
    const wanted = words.some((word) => word.length < 3) && items.some((item) => item.dataset.find.includes(phrase)) ? [phrase] : words;
    for (const item of items) item.hidden = !wanted.every((word) => item.dataset.find.includes(word));
    const found = "[data-find]:not([hidden])";
    for (const group of list.querySelectorAll("[data-group]")) {
      group.hidden = !group.querySelector(found);
      if (words.length && group.tagName === "DETAILS") group.open = true;
    }
    for (const none of list.querySelectorAll("[data-none]")) none.hidden = !!list.querySelector(found);
  }
  on("input", ({ target }) => { if (target.dataset.filter) filter(target); });
  // On a slow line, typing can start before the scripts have come.
  on("DOMContentLoaded", () => {
    for (const input of document.querySelectorAll("[data-filter]")) if (input.value !== input.defaultValue) filter(input);
    const field = document.activeElement;
    if (field.matches("[data-live] :is(input, textarea)") && field.value !== field.defaultValue) field.dispatchEvent(new Event("input", { bubbles: true }));
  });

  async function copy(button) {
    const field = document.getElementById(button.dataset.copy);
    field.select();
    // The clipboard API is missing on plain HTTP, which is how a club's wi-fi serves the site.
    const done = await (navigator.clipboard?.writeText(field.value).then(() => true, () => false)) || document.execCommand("copy");
    button.dataset.label ??= button.textContent;
    button.textContent = done ? "Copied" : "Selected: now copy it";
    setTimeout(() => { button.textContent = button.dataset.label; }, 2000);
  }

  on("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    const { step, retry, dismiss } = button.dataset;
    if (step) {
      const input = button.parentNode.querySelector("input");
      input.stepUp(Number(step));
      for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
    } else if (button.dataset.copy) {
      copy(button);
    } else if (retry !== undefined || dismiss !== undefined) {
      button.parentNode.hidden = true;
      if (button.parentNode === fault) actions[retry === undefined ? "dismiss" : "retry"]?.();
    }
  });

  // A double tap on an ordinary form sends it once.
  window.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.querySelector("[data-filter]:not([data-partial])")) event.preventDefault();
    if (event.defaultPrevented || form.method !== "post") return;
    if (Date.now() - (form.sentAt ?? 0) < 1000 && form.sentBy === event.submitter) event.preventDefault();
    else Object.assign(form, { sentAt: Date.now(), sentBy: event.submitter });
  });

  for (const tab of document.querySelectorAll(".tabs a")) {
    if (tab.pathname !== location.pathname) continue;
    tab.setAttribute("aria-current", "page");
    tab.parentNode.scrollLeft = tab.offsetLeft + tab.offsetWidth + 40 - tab.parentNode.offsetWidth;
  }

  return { on, hooks, showFault, cause };
})();
