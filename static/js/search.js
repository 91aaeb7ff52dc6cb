// Searching a list as you type. The server matches and ranks; this shows its answer.
//
// An input's data-filter is the id of the list, and its data-ask the address that answers as web/searching.py does.
// In the list, data-find marks an item, data-group what hides with its last item, and data-none what shows when
// nothing does. What a search finds is moved into data-found, in order. An item marked data-hint stays where it is,
// and shows only when it is found. One marked data-excluded is hidden by another filter.
// In a group, data-shown holds its number of items. A fold marked data-aside is not opened by a filter.
// An input with hx-get has the server draw the list instead. With data-partial, its form may still be sent.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: other scripts use it.
const search = (() => {
  const SHOWN_ITEM = "[data-find]:not([hidden])";
  const MOST_UNFOLDED = 30;
  const PAUSE_MS = 100;
  const PATIENCE_MS = 2500;

  const input = document.querySelector("[data-filter]:not([hx-get])");
  if (!input) return { filter() {} };
  const list = document.getElementById(input.dataset.filter);
  const all = (selector) => [...list.querySelectorAll(selector)];

  // The id of each item found and the other name that it was found by, or null when there is no search.
  let found = null;
  // For each item that has been moved, the step that puts it back.
  let waysBack = [];
  let timer;
  // How each fold that a filter has opened stood before.
  const wasOpen = new WeakMap();

  function putBack() {
    for (const wayBack of waysBack) wayBack();
    waysBack = [];
  }

  function gather() {
    for (const [id, otherName] of found ?? []) {
      const item = document.getElementById(id);
      if (!item || "hint" in item.dataset) continue;
      const place = new Comment();
      const note = new Text(`Also called ${otherName}. `);
      if (otherName) item.querySelector("small").prepend(note);
      item.replaceWith(place);
      list.querySelector("[data-found]").append(item);
      waysBack.push(() => {
        note.remove();
        place.replaceWith(item);
      });
    }
  }

  // Folds open to show the little that a filter leaves, and shut again when it is cleared.
  function unfoldWhatIsLeft() {
    const groups = all("details[data-group]:not([data-aside])");
    const isFew = groups.filter((group) => !group.hidden).length === 1 || all(SHOWN_ITEM).length <= MOST_UNFOLDED;
    const shouldOpen = isFew && all("[data-excluded]").length > 0;
    for (const group of groups) {
      if (shouldOpen && !wasOpen.has(group)) {
        wasOpen.set(group, group.open);
        group.open = true;
      } else if (!shouldOpen && wasOpen.has(group)) {
        group.open = wasOpen.get(group);
        wasOpen.delete(group);
      }
    }
  }

  function filter() {
    for (const item of all("[data-find]")) {
      const isWanted = found ? found.has(item.id) : !("hint" in item.dataset);
      item.hidden = !isWanted || "excluded" in item.dataset;
    }
    for (const group of all("[data-group]")) {
      const shown = group.querySelectorAll(SHOWN_ITEM).length;
      group.hidden = !shown;
      const counter = group.querySelector("[data-shown]");
      if (counter) counter.textContent = shown;
    }
    unfoldWhatIsLeft();
    list.querySelector("[data-none]").hidden = all(SHOWN_ITEM).length > 0;
  }

  function show(answer) {
    putBack();
    found = answer && new Map(answer);
    gather();
    filter();
  }

  // With no signal, the items whose names have every word as it was typed.
  function foundHere(query) {
    const words = query.toLowerCase().split(/\s+/);
    const nameOf = (item) => (item.querySelector("b") ?? item).textContent.toLowerCase();
    const has = (item) => words.every((word) => nameOf(item).includes(word));
    return all("[data-find]")
      .filter(has)
      .map((item) => [item.id]);
  }

  async function ask(query) {
    const address = `${input.dataset.ask}?${new URLSearchParams({ q: query })}`;
    let answer;
    try {
      const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) });
      answer = (await response.json()).found;
    } catch {
      // The answer is made here instead.
    }
    // A late answer is to words that are no longer there.
    if (query === input.value.trim()) show(answer ?? foundHere(query));
  }

  function typed() {
    const query = input.value.trim();
    clearTimeout(timer);
    if (query) {
      timer = setTimeout(ask, PAUSE_MS, query);
    } else {
      show(null);
    }
  }

  input.addEventListener("input", typed);
  // Typing can start before the scripts have come, and the browser puts words back when the page is returned to.
  window.addEventListener("pageshow", () => found || typed());

  // A list that is drawn again comes whole. Any other answer must leave the items where they are, under the finger.
  site.on("patching", ({ detail: ids }) => {
    if (ids.includes(list.id)) putBack();
  });
  site.on("patched", ({ detail: ids }) => {
    if (ids.includes(list.id)) gather();
    filter();
  });

  // With the whole list on the page, the server has nothing to add.
  window.addEventListener("submit", (event) => {
    if (event.target.querySelector("[data-filter]:not([data-partial])")) event.preventDefault();
  });

  return { filter };
})();
