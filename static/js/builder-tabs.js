// The builder's tabs, which a phone shows one at a time. Each keeps its place.
// The document gets a "tab-shown" event as one is about to be shown.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: builder.js uses it.
const builderTabs = (() => {
  const builder = document.getElementById("builder");
  const tabs = [...builder.querySelectorAll("[role=tab]")];
  const scrollOfTab = new Map();

  function keyOf(link) {
    return new URLSearchParams(link.search).get("tab");
  }

  function show(key) {
    const shown = builder.dataset.tab;
    // A desk shows everything, and no tabs.
    if (key === shown || !tabs[0].offsetParent) return;
    const scroll = window.scrollY;
    const endOfHead = scroll + builder.querySelector(".head").getBoundingClientRect().bottom;
    scrollOfTab.set(shown, scroll);
    document.dispatchEvent(new Event("tab-shown"));
    builder.dataset.tab = key;
    for (const tab of tabs) tab.setAttribute("aria-selected", keyOf(tab) === key);
    window.scrollTo(0, scrollOfTab.get(key) ?? Math.min(scroll, endOfHead));
  }

  site.on("click", (event) => {
    const link = event.target.closest("a[role=tab], a[data-go]");
    if (!link || site.opensElsewhere(event)) return;
    event.preventDefault();
    if (link.getAttribute("aria-selected") === "true") window.scrollTo(0, 0);
    show(keyOf(link));
    if (link.hash) goTo(document.querySelector(link.hash));
  });

  function goTo(section) {
    section.querySelector("h2").focus({ preventScroll: true });
    section.scrollIntoView({ block: "nearest" });
  }

  site.on("keydown", ({ target, key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step || !tabs.includes(target)) return;
    const next = tabs.at((tabs.indexOf(target) + step) % tabs.length);
    next.focus();
    show(keyOf(next));
  });

  if (location.hash === "#offers") show("units");

  return { show };
})();
