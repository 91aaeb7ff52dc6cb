// Keeps the player's place in the builder: an answer must not move what was last touched, or drop the focus.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: builder.js uses it.
const builderPlace = (() => {
  const SECOND_TAP_MS = 1200;
  const SAME_SPOT_PX = 16;

  const builder = document.getElementById("builder");
  // The last control that was touched, with its row, its value, and where and when it was tapped.
  let touched = {};

  // A second tap on a button that has gone must not land on what has taken its place.
  function isStrayTap(event) {
    const { control, value, x, y, time } = touched;
    const hasGone = control && (!control.isConnected || (control.matches("button") && control.value !== value));
    const isSameSpot = Math.hypot(event.clientX - x, event.clientY - y) < SAME_SPOT_PX;
    return hasGone && isSameSpot && event.detail > 0 && event.timeStamp - time < SECOND_TAP_MS;
  }

  function noteTap(event) {
    if (isStrayTap(event)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    const control = event.target.closest("a, button, summary, input, select, textarea");
    if (!control) return;
    const row = control.closest("#force li[id]");
    touched = { control, row, value: control.value, x: event.clientX, y: event.clientY, time: event.timeStamp };
  }

  window.addEventListener("click", noteTap, { capture: true });

  function isInView(element) {
    const box = element?.getBoundingClientRect();
    return box?.height > 0 && box.bottom > 0 && box.top < window.innerHeight;
  }

  // The outer columns of a desk and the bars of a phone stay put by themselves.
  function noteScroll() {
    const isFixed = touched.control?.closest(".dock, .status, .head") || isInOwnColumn(touched.control);
    const candidates = isFixed ? [] : [touched.control, touched.row];
    return candidates.filter(isInView).map((anchor) => ({ anchor, top: anchor.getBoundingClientRect().top }));
  }

  function isInOwnColumn(element) {
    const column = element?.closest(".offers, .side");
    return Boolean(column) && getComputedStyle(column).position === "sticky";
  }

  function setRoom(slackAbove, leastHeight) {
    builder.style.setProperty("--slack-above", `${slackAbove}px`);
    builder.style.setProperty("--least-height", `${leastHeight}px`);
  }

  // A page cannot scroll past its top or its foot to make up for a change, so it is given room there instead.
  function restoreScroll(anchors) {
    const kept = anchors.find(({ anchor }) => anchor.isConnected);
    if (!kept) return;
    const drift = () => Math.round(kept.anchor.getBoundingClientRect().top - kept.top);
    // Only a button is tapped again and again, and so is worth a gap at the top.
    const isButton = touched.control.matches("button");
    if (isButton && !drift()) return;
    setRoom(0, 0);
    const wanted = drift() + window.scrollY;
    const top = builder.getBoundingClientRect().top + window.scrollY;
    setRoom(isButton ? Math.max(0, -wanted) : 0, wanted + window.innerHeight - top);
    if (drift()) window.scrollTo(0, wanted);
  }

  site.on("tab-shown", () => setRoom(0, 0));

  // The answer may remove the focused row, and then its neighbours can no longer be found from it.
  function noteFocus() {
    const focused = document.activeElement;
    const row = focused.closest("#force li[id]");
    if (!row) return { focused, nearestRows: [] };
    const nearestRows = [row, row.nextElementSibling, row.previousElementSibling, row.parentNode.closest("li")];
    return { focused, nearestRows };
  }

  function restoreFocus({ focused, nearestRows }) {
    if (document.activeElement === focused) return;
    let target = focused;
    if (!focused.isConnected || !focused.matches("a, button, input, select, textarea, summary, [tabindex]")) {
      const row = nearestRows.find((each) => each?.isConnected);
      target = row?.querySelector("a") ?? document.getElementById("force-title");
    }
    target.focus({ preventScroll: true });
  }

  // Gives the function that puts things back as they are now.
  function note() {
    const anchors = noteScroll();
    const focus = noteFocus();
    return () => {
      restoreScroll(anchors);
      restoreFocus(focus);
    };
  }

  return { note, wasInForce: () => Boolean(touched.row) };
})();
