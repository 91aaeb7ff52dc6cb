// What of a battle is in view: the open tab, the place in it, and which destroyed lines are folded away.
// They fold only when asked, so that nothing moves under a finger.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: the battle's other scripts use it.
const battleView = (() => {
  // A line is lost with its last copy, but a wreck stays in view while anyone who is listed in it lives.
  const SURVIVOR = ":scope > * > * > .tile:not(.gone), [data-on-table]:not(.gone)";

  const battle = document.getElementById("battle");
  const storageKey = `battle ${battle.dataset.address}${battle.dataset.page}`;
  // `folded` has the id of each folded line's first tile.
  const view = { tab: battle.dataset.tab, scrolledTo: {}, folded: [] };

  const idOf = (line) => line.querySelector(".tile").id;

  function draw() {
    for (const tab of battle.querySelectorAll("[data-opens]")) {
      tab.ariaCurrent = tab.dataset.opens === battle.dataset.tab ? "page" : null;
    }
    for (const line of battle.querySelectorAll(".kind")) {
      const isLost = line.classList.toggle("lost", !line.querySelector(SURVIVOR));
      if (!isLost) unfold(line);
      line.classList.toggle("folded", view.folded.includes(idOf(line)));
    }
    for (const button of battle.querySelectorAll("[data-folds]")) {
      const side = button.closest(".pane");
      const copiesIn = (lines) => side.querySelectorAll(`${lines}:not(${lines} *) > * > .piece`).length;
      const [folded, lost] = [copiesIn(".folded"), copiesIn(".lost")];
      battleTracks.setText(button, folded ? `Show ${folded} destroyed` : `Hide ${lost} destroyed`);
      button.setAttribute("aria-disabled", !lost);
    }
  }

  function unfold(line) {
    view.folded = view.folded.filter((id) => id !== idOf(line));
  }

  function toggleFold(side) {
    const isFolded = side.querySelector(".folded");
    for (const line of side.querySelectorAll(".lost")) {
      if (isFolded) unfold(line);
      else view.folded.push(idOf(line));
    }
    draw();
  }

  function open(tab) {
    view.tab = tab;
    battle.dataset.tab = tab;
    draw();
    window.scrollTo(0, view.scrolledTo[tab] ?? 0);
  }

  // The address may name a piece or a tab. If it does not, the player is put back where they were.
  function restore() {
    try {
      Object.assign(view, JSON.parse(sessionStorage.getItem(storageKey)));
    } catch {
      // With no storage, it opens at the top.
    }
    const piece = document.getElementById(location.hash.slice(1))?.closest(".tile");
    if (piece) {
      for (const line of battle.querySelectorAll(`.kind:has(#${piece.id})`)) unfold(line);
      open(piece.closest(".pane").id);
      piece.classList.add("sought");
      piece.scrollIntoView({ block: "center" });
      // A reload is not to lead here again.
      history.replaceState(null, "", location.pathname + location.search);
    } else {
      open(location.search ? battle.dataset.tab : view.tab);
    }
  }

  window.addEventListener("pagehide", () => {
    view.scrolledTo[view.tab] = window.scrollY;
    try {
      sessionStorage.setItem(storageKey, JSON.stringify(view));
    } catch {
      // As above.
    }
  });

  battle.addEventListener("click", (event) => {
    const { target } = event;
    if (target.matches("[data-folds]")) toggleFold(target.closest(".pane"));
    if (target.dataset.opens && !site.opensElsewhere(event)) {
      event.preventDefault();
      view.scrolledTo[view.tab] = window.scrollY;
      open(target.dataset.opens);
    }
  });

  return { draw, restore };
})();
