// The picker's filters. They must agree with armybuilder/lists/builder/filters.py. Load it after search.js.
"use strict";

(() => {
  // Costs and what is left are decimals here, so an exact fit may seem a hair over.
  const HAIR = 1e-9;

  const form = document.getElementById("filters");
  const list = document.getElementById("offer-list");
  let isPicking = false;

  function fits(offer, left) {
    const costs = offer.dataset.cost.split(" ");
    return costs.every((cost, place) => Number(cost) <= Number(left[place]) + HAIR);
  }

  function passes({ dataset: unit }, { type, nation, year, owned }) {
    if (owned && "lacking" in unit) return false;
    if (type && unit.type !== type) return false;
    if (nation && unit.nation && !unit.nation.split("|").includes(nation.toLowerCase())) return false;
    return !(year && Number(unit.year) > Number(year));
  }

  function applyFilters() {
    const chosen = Object.fromEntries(new FormData(form));
    const left = document.getElementById("force").dataset.left.split(" ");
    for (const offer of list.querySelectorAll(".offer")) {
      const isTooDear = Boolean(chosen.fits) && !fits(offer, left);
      offer.classList.toggle("too-dear", isTooDear);
      // While units are being added, one that no longer fits is dimmed. Taking it away would move the rest.
      const staysInPlace = isPicking && !offer.hidden;
      offer.toggleAttribute("data-excluded", !passes(offer, chosen) || (isTooDear && !staysInPlace));
    }
    search.filter();
  }

  function startAfresh() {
    isPicking = false;
    applyFilters();
  }

  site.on("click", ({ target }) => {
    isPicking = list.contains(target);
  });
  site.on("patched", applyFilters);
  site.on("tab-shown", startAfresh);
  form.addEventListener("input", startAfresh);
  // The browser may have put back what was chosen before the page was left.
  window.addEventListener("pageshow", startAfresh);

  // A group's heading sticks to the top of the screen. Folded from there, it must stay under the finger.
  list.addEventListener("click", (event) => {
    const heading = event.target.closest(".group[open] > summary");
    if (heading && heading.getBoundingClientRect().top > heading.parentNode.getBoundingClientRect().top + 1) {
      heading.parentNode.scrollIntoView();
    }
  });
})();
