// Turns taps into stamped marks, and takes them back.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: battle.js uses it.
const battleMarking = (() => {
  const TAPS_KEPT = 100;

  const battle = document.getElementById("battle");
  const standing = document.getElementById("standing");
  const undoButton = document.getElementById("undo");
  const storageKey = `battle ${battle.dataset.address}`;
  // New with each page, so that two tabs never make the same stamp.
  const device = crypto.getRandomValues(new Uint32Array(2)).join("");

  // It outlasts the page, whose stored copy may be older than what this phone has seen.
  // Each of `taps` is { words, changes }, and each change is [spot, level before, level after].
  const memory = { counter: 0, furthestTurn: 1, taps: [] };

  try {
    Object.assign(memory, JSON.parse(localStorage.getItem(storageKey)));
  } catch {
    // With no storage, it lasts as long as the page.
  }

  function remember() {
    memory.counter = Math.max(memory.counter, standing.dataset.counter);
    memory.furthestTurn = Math.max(memory.furthestTurn, standing.dataset.furthestTurn, battleTracks.turn());
    try {
      localStorage.setItem(storageKey, JSON.stringify(memory));
    } catch {
      // As above.
    }
  }

  function stamped(spot, level) {
    const [side, path, copy, track] = spot.split(":");
    memory.counter = Math.max(Date.now(), memory.counter + 1);
    const stamp = { furthest_turn: memory.furthestTurn, counter: memory.counter, device };
    return Object.entries({ side, path, copy, track, marked: level, turn: battleTracks.turn(), ...stamp });
  }

  // The reverse of `stamped`.
  function read(edit) {
    const { side, path, copy, track, marked, turn, furthest_turn, counter } = Object.fromEntries(edit);
    const spot = [side, path, copy, track].join(":");
    return { spot, level: Number(marked), turn: Number(turn), furthestTurn: furthest_turn, counter };
  }

  function wordsFor([spot, before, after]) {
    const { name, boxes, isCount, sharesWith } = battleTracks.at(spot);
    if (isCount) return `${name} ${before} → ${after}`;
    if (boxes === 1) return after ? name : `${name} unmarked`;
    const left = boxes - (battleTracks.at(sharesWith)?.level ?? 0);
    return `${name} ${left - before} → ${left - after} left`;
  }

  // Each of these gives the edits to send.

  function tap(button) {
    const changes = button.value.split(" ").map((mark) => {
      const [, spot, level] = mark.match(/(.*):(.*)/);
      return [spot, battleTracks.at(spot)?.level ?? 0, Number(level)];
    });
    const words = button.dataset.offer ? button.textContent : wordsFor(changes[0]);
    memory.taps = [...memory.taps.slice(-TAPS_KEPT), { words, changes }];
    return changes.map(([spot, , after]) => stamped(spot, after));
  }

  function undo() {
    const last = lastTap();
    memory.taps.length = memory.taps.indexOf(last);
    return last.changes.map(([spot, before]) => stamped(spot, before));
  }

  // A tap that the other player has since marked over is theirs to undo.
  function lastTap() {
    const stands = ([spot, , after]) => (battleTracks.at(spot)?.level ?? after) === after;
    return memory.taps.findLast(({ changes }) => changes.every(stands));
  }

  function draw() {
    if (!undoButton) return;
    remember();
    const last = "open" in standing.dataset && lastTap();
    undoButton.setAttribute("aria-disabled", !last);
    battleTracks.setText(undoButton.querySelector("small"), last ? last.words : "");
  }

  return { tap, undo, read, draw };
})();
