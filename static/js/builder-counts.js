// Counts change at the tap: each shows what the server last said, with the edits that are still on their way.
// A row that is removed leaves an Undo of the same size in its place, so that nothing slides under the finger.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: builder.js uses it.
const builderCounts = (() => {
  const byId = (id) => document.getElementById(id);
  const force = byId("force");
  const STEPS = { add: 1, design: 1, more: 1, take: -1, less: -1, remove: -Infinity };

  // Each operation is "verb:entry id:argument".
  function show(operations) {
    const offers = new Map(Object.entries(JSON.parse(force.dataset.tally)));
    const needed = new Map(Object.entries(JSON.parse(force.dataset.needed ?? "{}")));
    const entries = new Map();
    const allowance = byId("allowance");
    const allowanceUnit = allowance?.value.split("::")[1];
    let room = Number(force.dataset.room);

    for (const operation of operations) {
      const [verb, id, offer] = operation.split(":");
      const step = verb === "allowance" ? Math.max(room, 0) : STEPS[verb];
      if (verb === "restore") entries.delete(id);
      if (step === undefined) continue;
      if (offer) {
        const before = offers.get(offer) ?? 0;
        offers.set(offer, Math.max(0, before + step));
        const added = offers.get(offer) - before;
        if (offer === allowanceUnit) room -= added;
        needed.set(offer, (needed.get(offer) ?? 0) + added);
      } else {
        entries.set(id, (entries.get(id) ?? Number(byId(`e-${id}`)?.dataset.count)) + step);
      }
    }

    showOffers(offers);
    showModelsLeft(needed);
    for (const [id, count] of entries) showEntry(id, count);
    if (allowance) {
      allowance.querySelector("span").textContent = `+${Math.max(room, 0)}`;
      allowance.setAttribute("aria-disabled", room <= 0);
    }
  }

  function showOffers(counts) {
    for (const offer of document.querySelectorAll(".offer")) {
      const count = String(counts.get(offer.id.slice("u-".length)) ?? 0);
      const stepper = offer.lastElementChild;
      const shown = stepper.querySelector("b");
      if (shown.textContent !== count) shown.textContent = count;
      stepper.classList.toggle("none", count === "0");
    }
  }

  // `needed` is by unit. A design's key is not its unit's, so its taps count here once they are answered.
  function showModelsLeft(needed) {
    for (const tag of document.querySelectorAll("[data-owned]")) {
      const left = tag.dataset.owned - (needed.get(tag.dataset.unit) ?? 0);
      tag.textContent = left < 0 ? `${-left} short` : `${left} left`;
    }
  }

  function showEntry(id, count) {
    const row = byId(`e-${id}`);
    if (!row || row.matches(".removed")) return;
    if (count > 0) {
      row.querySelector(".stepper b").textContent = count;
    } else {
      showRemoved(row, id);
    }
  }

  function showRemoved(row, id) {
    const name = row.querySelector(".what b").textContent;
    const hadFocus = row.contains(document.activeElement);
    const notice = byId("removed").content.cloneNode(true);
    notice.querySelector("span").textContent = `Removed ${row.dataset.withLoad ?? name}`;
    notice.querySelector("button").value = `restore:${id}`;
    notice.querySelector("button").setAttribute("aria-label", `Undo removing ${name}`);
    row.style.height = `${row.getBoundingClientRect().height}px`;
    row.replaceChildren(notice);
    row.className = "removed";
    row.tabIndex = -1;
    if (hadFocus) row.focus({ preventScroll: true });
  }

  // An answer knows nothing of removed rows, so they are noted before it is drawn and put back after.

  function noteRemoved() {
    return [...force.querySelectorAll(".removed")].map((row) => ({
      row,
      previous: row.previousElementSibling,
      holder: row.parentNode.closest("li, section"),
    }));
  }

  function keepRemoved(noted) {
    for (const { row, previous, holder } of noted) {
      // The server may have brought it back.
      if (byId(row.id)) continue;
      if (previous?.isConnected) {
        previous.after(row);
      } else {
        listIn(holder).prepend(row);
      }
    }
  }

  function listIn(holder) {
    const list = holder.querySelector(":scope > .units, :scope > .fold > .units");
    return list ?? holder.appendChild(Object.assign(document.createElement("ul"), { className: "units" }));
  }

  site.on("tab-shown", () => {
    for (const row of force.querySelectorAll(".removed")) row.remove();
  });

  return { show, noteRemoved, keepRemoved };
})();
