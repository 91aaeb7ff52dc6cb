// Shows each track of a battle at the server's level, with this phone's waiting marks laid over it.
// A track is an element with `data-spot` and `data-track`, as armybuilder/battles/controls.py describes it.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: the battle's other scripts use it.
const battleTracks = (() => {
  const TURN = "0::1:turn";

  // By spot, each track on the page: what the server said of it, its `element`, and its `level` as now shown.
  let tracks = new Map();

  function outranks(mark, standing) {
    return (mark.furthestTurn - (standing.furthestTurn ?? 0) || mark.counter - (standing.counter ?? 0)) > 0;
  }

  function levelOf(track, waiting, turn) {
    const counts = (mark) => !track.lastsATurn || mark.turn === turn;
    let standing = counts(track) ? track : { level: track.startsAt };
    for (const mark of waiting) {
      if (mark.spot === track.spot && counts(mark) && outranks(mark, standing)) standing = mark;
    }
    return standing.level ?? 0;
  }

  // Setting a text to what it already is would have a screen reader say it again.
  function setText(element, text) {
    if (element && element.textContent !== `${text}`) element.textContent = text;
  }

  function drawTrack({ element, spot, level, boxes, least = 0, isCount, sharesWith, readings }) {
    const free = Math.max(level, boxes - (tracks.get(sharesWith)?.level ?? 0));
    for (const button of element.querySelectorAll("button")) {
      const box = Number(button.dataset.box);
      let next = level + Number(button.dataset.by);
      if (box) {
        next = box > level ? level + 1 : level - 1;
        button.setAttribute("aria-pressed", box <= level);
      }
      next = Math.max(least, Math.min(next, free));
      button.value = `${spot}:${next}`;
      // A button that is truly disabled would drop the focus.
      button.setAttribute("aria-disabled", next === level || box > free);
    }
    // A track that is seldom needed is folded until it has a mark.
    if (level) element.closest(".tile details")?.setAttribute("open", "");
    setText(element.querySelector("[data-figure]"), isCount ? level : free - level);
    setText(element.querySelector("[data-reading]"), readings?.findLast(([from]) => from <= level)?.[1] ?? "");
  }

  function draw(waiting) {
    tracks = new Map();
    for (const element of document.querySelectorAll("[data-spot]")) {
      const { spot, track } = element.dataset;
      tracks.set(spot, { ...JSON.parse(track), spot, element });
    }
    const turn = levelOf(tracks.get(TURN), waiting);
    for (const track of tracks.values()) track.level = levelOf(track, waiting, turn);
    for (const track of tracks.values()) drawTrack(track);

    for (const tile of document.querySelectorAll(".tile")) {
      const own = [...tile.querySelectorAll("[data-spot]")].map((element) => tracks.get(element.dataset.spot));
      const isDestroyed = "destroyed" in tile.dataset || own.some((track) => track.level >= track.destroysAt);
      tile.classList.toggle("gone", isDestroyed);
      tile.classList.remove("waits");
    }
    for (const mark of waiting) tracks.get(mark.spot)?.element.closest(".tile")?.classList.add("waits");
  }

  return { draw, setText, at: (spot) => tracks.get(spot), turn: () => tracks.get(TURN).level };
})();
