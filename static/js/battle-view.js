// What of a battle is in view: the open tab, and which of the destroyed are folded away.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: the battle's other scripts use it.
const battleView = (() => {
  const battle = document.getElementById("battle");
  const scrolledTo = {};

  // The destroyed fold only on a tap in the bars, which stay put, so that nothing moves under a finger.
  function fold(mayFold) {
    for (const piece of battle.querySelectorAll(".piece")) {
      const isLost = piece.matches(":has(> .gone):not(:has([data-on-table]:not(.gone)))");
      if (mayFold || !isLost) piece.classList.toggle("folded", isLost);
    }
  }

  function draw() {
    for (const tab of battle.querySelectorAll("[data-opens]")) {
      tab.ariaCurrent = tab.dataset.opens === battle.dataset.tab ? "page" : null;
    }
    fold(false);
  }

  function open(tab) {
    scrolledTo[battle.dataset.tab] = window.scrollY;
    battle.dataset.tab = tab;
    draw();
    fold(true);
    window.scrollTo(0, scrolledTo[tab] ?? 0);
  }

  battle.addEventListener("click", (event) => {
    const { target } = event;
    if (target.matches("#turn button, [data-unfolds]")) fold(true);
    if (target.dataset.opens && !site.opensElsewhere(event)) {
      event.preventDefault();
      open(target.dataset.opens);
    }
  });

  return { draw, fold };
})();
