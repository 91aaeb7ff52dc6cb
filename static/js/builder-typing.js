// The builder's forms marked data-live have no Save button: a change to a field is an edit, given to `addEdit`.
// A field marked data-typed is also saved at a pause in the typing.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: other scripts use it.
function watchTyping(addEdit) {
  const PAUSE_MS = 800;

  // The fields with a change that is not yet an edit, each with its timer if it has one.
  const unsaved = new Map();
  // With the notes as they were, the server can tell that it is replacing another device's, and say so.
  const notesBefore = new WeakMap();

  // Only the field that changed is sent, so it cannot undo what another tab did to the others.
  function save(field) {
    clearTimeout(unsaved.get(field));
    unsaved.delete(field);
    // An answer may have taken the field off the page.
    if (!field.form) return;
    const data = new FormData(field.form);
    const edit = [["do", data.get("do")]];
    for (const value of data.getAll(field.name)) edit.push([field.name, value]);
    if (notesBefore.has(field)) edit.push(["was", notesBefore.get(field)]);
    addEdit(edit);
  }

  function finish() {
    for (const field of [...unsaved.keys()]) save(field);
  }

  function isTypingIn(field) {
    const hasCaret = field === document.activeElement && "typed" in field.dataset;
    return hasCaret || unsaved.has(field);
  }

  site.on("beforeinput", ({ target: field }) => {
    if (field.name === "notes" && !unsaved.has(field)) notesBefore.set(field, field.value);
  });

  site.on("input", ({ target: field }) => {
    if (!field.form?.matches("[data-live]")) return;
    clearTimeout(unsaved.get(field));
    const timer = "typed" in field.dataset ? setTimeout(save, PAUSE_MS, field) : null;
    unsaved.set(field, timer);
  });

  site.on("change", ({ target: field }) => {
    if (unsaved.has(field)) save(field);
  });

  // On a slow line, typing can start before the scripts have come.
  site.on("DOMContentLoaded", () => {
    const field = document.activeElement;
    if (field.matches("[data-live] :is(input, textarea)") && field.value !== field.defaultValue) {
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });

  return { finish, isTypingIn };
}
