// hx-swap="patch". Each top-level element of the answer updates the one on the page that has its id, in place,
// so a button under a finger, the focus, a fold and half-typed text all survive.
//
// The document gets a "patching" event before and a "patched" event after. The detail of each is those ids.
// A page may replace `patch.keepsField`, which says whether to leave a form field as the user has it.
"use strict";

const patch = {
  keepsField: (field) => field === document.activeElement,
};

(() => {
  function patchNode(old, fresh) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    } else if (old.matches("input:not([type=hidden]), select, textarea")) {
      if (!patch.keepsField(old)) patchField(old, fresh);
    } else {
      patchAttributes(old, fresh);
      patchChildren(old, fresh);
    }
  }

  function patchField(old, fresh) {
    // Read these first: moving a select's options across would change its value.
    const { value, checked } = fresh;
    const chosen = old.value;
    const isMenu = old.matches("[data-menu]");
    patchAttributes(old, fresh);
    patchChildren(old, fresh);
    if (old.type === "checkbox" || old.type === "radio") {
      old.checked = checked;
    } else if (isMenu && [...old.options].some((option) => option.value === chosen)) {
      // The server does not know what is chosen in a menu of actions, or in a filter.
      old.value = chosen;
    } else {
      old.value = value;
    }
  }

  function patchAttributes(old, fresh) {
    for (const { name } of [...old.attributes]) {
      if (!fresh.hasAttribute(name) && !isSetByUser(old, name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value && !isSetByUser(old, name)) old.setAttribute(name, value);
    }
  }

  function isSetByUser(element, attribute) {
    return attribute === "open" && element.tagName === "DETAILS";
  }

  function patchChildren(parent, freshParent) {
    const { pairs, leftOver } = pairChildren(parent, freshParent);
    for (const node of leftOver) node.remove();
    let next = parent.firstChild;
    for (const { old, fresh } of pairs) {
      if (old) patchNode(old, fresh);
      if (old && old === next) {
        // Already in its place. Inserting it again would drop the focus.
        next = next.nextSibling;
      } else {
        parent.insertBefore(old ?? fresh, next);
      }
    }
  }

  // A fresh child pairs with the old one that has its id or, if it has none, with the first free one of its kind.
  function pairChildren(parent, freshParent) {
    const leftOver = new Set(parent.childNodes);
    const oldById = new Map();
    for (const old of leftOver) oldById.set(idOf(old), old);

    function partnerOf(fresh) {
      const id = idOf(fresh);
      const candidates = id ? [oldById.get(id)] : leftOver;
      for (const old of candidates) {
        if (leftOver.has(old) && old.nodeName === fresh.nodeName && idOf(old) === id) return old;
      }
      return null;
    }

    const pairs = [];
    for (const fresh of freshParent.childNodes) {
      const old = partnerOf(fresh);
      leftOver.delete(old);
      pairs.push({ old, fresh });
    }
    return { pairs, leftOver };
  }

  // Text has no attributes, and a form's `id` property is hidden by any field named "id".
  function idOf(node) {
    return node.getAttribute?.("id") ?? "";
  }

  htmx.defineExtension("patch", {
    handleSwap(style, _target, answer) {
      if (style !== "patch") return false;
      const ids = [...answer.children].map((fresh) => fresh.id);
      document.dispatchEvent(new CustomEvent("patching", { detail: ids }));
      for (const fresh of [...answer.children]) {
        const old = document.getElementById(fresh.id);
        if (old) patchNode(old, fresh);
      }
      document.dispatchEvent(new CustomEvent("patched", { detail: ids }));
      return true;
    },
  });
})();
