// Filtering as you type. An input's data-filter is the id of a list. In that list, data-find holds an item's folded
// text, data-group marks what hides with its last item, and data-none marks what shows when nothing matches.
// In a group, data-shown holds its number of items. A fold marked data-aside is opened only by a search.
// An item marked data-hint shows only when a search finds it. One marked data-excluded is hidden by another filter.
// An input with hx-get asks the server instead. With data-partial, its form may still be sent.
//
// Folding and matching must agree with units/rules/names.py.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: other scripts use it.
const search = (() => {
  // Letters that Unicode does not split into a plain letter and an accent.
  const PLAIN_LETTERS = { ß: "ss", ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe" };
  const SHOWN_ITEM = "[data-find]:not([hidden])";
  const FEWEST_LETTERS_FOR_A_HINT = 3;
  const MOST_UNFOLDED = 30;

  // How each fold that a search has opened stood before.
  const wasOpen = new WeakMap();

  function fold(text) {
    const decomposed = text.normalize("NFKD").toLowerCase();
    const lettersAndDigits = decomposed.replace(/[^\p{L}\p{N}]/gu, "");
    return lettersAndDigits.replace(/./g, (letter) => PLAIN_LETTERS[letter] ?? letter);
  }

  // The short words of "panzer iv h" are in most texts, so look for them side by side if any item has them so.
  function termsToFind(words, items) {
    const phrase = words.join("");
    const hasShortWord = words.some((word) => word.length < 3);
    if (hasShortWord && items.some((item) => item.dataset.find.includes(phrase))) return [phrase];
    return words;
  }

  // Folds open to show what a search finds, or the little that a filter leaves, and shut again when it is cleared.
  function unfoldWhatWasFound(list, isSearching) {
    const groups = list.querySelectorAll("details[data-group]:not([hidden], [data-aside])");
    const isFew = groups.length === 1 || list.querySelectorAll(SHOWN_ITEM).length <= MOST_UNFOLDED;
    const isNarrowed = isSearching || (isFew && list.querySelector("[data-excluded]") !== null);
    for (const group of list.querySelectorAll("details[data-group]")) {
      const shouldOpen = "aside" in group.dataset ? isSearching : isNarrowed;
      if (shouldOpen && !wasOpen.has(group)) {
        wasOpen.set(group, group.open);
        group.open = true;
      } else if (!shouldOpen && wasOpen.has(group)) {
        group.open = wasOpen.get(group);
        wasOpen.delete(group);
      }
    }
  }

  function filter(input) {
    if (input.hasAttribute("hx-get")) return;
    const list = document.getElementById(input.dataset.filter);
    const items = [...list.querySelectorAll("[data-find]")];
    const words = input.value.split(/\s+/).map(fold).filter(Boolean);
    const terms = termsToFind(words, items);
    const showsHints = words.join("").length >= FEWEST_LETTERS_FOR_A_HINT;
    for (const item of items) {
      const isWanted = "hint" in item.dataset ? showsHints : !("excluded" in item.dataset);
      item.hidden = !(isWanted && terms.every((term) => item.dataset.find.includes(term)));
    }
    for (const group of list.querySelectorAll("[data-group]")) {
      const shown = group.querySelectorAll(SHOWN_ITEM).length;
      group.hidden = !shown;
      const counter = group.querySelector("[data-shown]");
      if (counter) counter.textContent = shown;
    }
    unfoldWhatWasFound(list, words.length > 0);
    for (const message of list.querySelectorAll("[data-none]")) {
      message.hidden = Boolean(list.querySelector(SHOWN_ITEM));
    }
  }

  site.on("input", ({ target }) => {
    if (target.dataset.filter) filter(target);
  });

  // An answer brings its items unfiltered.
  site.on("patched", () => {
    for (const input of document.querySelectorAll("[data-filter]")) filter(input);
  });

  // On a slow line, typing can start before the scripts have come.
  site.on("DOMContentLoaded", () => {
    for (const input of document.querySelectorAll("[data-filter]")) {
      if (input.value !== input.defaultValue) filter(input);
    }
  });

  // With the whole list on the page, the server has nothing to add.
  window.addEventListener("submit", (event) => {
    if (event.target.querySelector("[data-filter]:not([data-partial])")) event.preventDefault();
  });

  return { filter };
})();
