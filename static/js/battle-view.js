// What of a battle is in view: the open tab, and which of the destroyed are folded away.
// They fold only on a tap that changes the whole sheet anyway, so that nothing moves under a finger.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: the battle's other scripts use it.
const battleView = (() => {
  // A wreck stays in view while anyone who is listed in it lives.
  const LOST = ".piece:has(> .gone)";
  const SURVIVOR = "[data-on-table]:not(.gone)";

  const battle = document.getElementById("battle");
  const scrolledTo = {};

  function lostIn(scope) {
    return [...scope.querySelectorAll(LOST)].filter((piece) => !piece.querySelector(SURVIVOR));
  }

  function isInView(piece) {
    return !piece.matches(".folded");
  }

  function draw() {
    for (const tab of battle.querySelectorAll("[data-opens]")) {
      tab.ariaCurrent = tab.dataset.opens === battle.dataset.tab ? "page" : null;
    }
    for (const button of battle.querySelectorAll("[data-folds]")) {
      const side = button.closest(".pane");
      const lost = lostIn(side);
      for (const piece of side.querySelectorAll(".folded")) piece.classList.toggle("folded", lost.includes(piece));
      const verb = lost.some(isInView) ? "Hide" : "Show";
      battleTracks.setText(button, `${lost.length ? verb : "None"} destroyed`);
      button.setAttribute("aria-disabled", !lost.length);
    }
  }

  function fold(pieces, isFolded) {
    for (const piece of pieces) piece.classList.toggle("folded", isFolded);
    draw();
  }

  function foldAll() {
    fold(lostIn(battle), true);
  }

  function open(tab) {
    scrolledTo[battle.dataset.tab] = window.scrollY;
    battle.dataset.tab = tab;
    foldAll();
    window.scrollTo(0, scrolledTo[tab] ?? 0);
  }

  battle.addEventListener("click", (event) => {
    const { target } = event;
    if (target.matches("#turn button")) foldAll();
    if (target.matches("[data-folds]")) {
      const lost = lostIn(target.closest(".pane"));
      fold(lost, lost.some(isInView));
    }
    if (target.dataset.opens && !site.opensElsewhere(event)) {
      event.preventDefault();
      open(target.dataset.opens);
    }
  });

  return { draw, foldAll };
})();
