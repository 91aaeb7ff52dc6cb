// The builder's forms marked data-live have no Save button: a change to a field is an edit, given to `addEdit`.
// A field marked data-typed, or one that holds a plain number, is also saved at a pause in the typing.
// `onUnsaved` is called when a field has a change that is not yet an edit.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: other scripts use it.
function watchTyping(addEdit, onUnsaved) {
  const PAUSE_MS = 800;
  // Not 0, which as a count would remove the entry that is being typed in.
  const PLAIN_NUMBER = /^[1-9]\d*([.,]\d+)?$/;

  // The fields with a change that is not yet an edit, each with its timer if it has one.
  const unsaved = new Map();
  // With the notes as they were, the server can tell that it is replacing another device's, and say so.
  const notesBefore = new WeakMap();
  // The field that was last typed in, until something else is tapped.
  let lastTyped = null;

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
    const hasCaret = field === document.activeElement && (field === lastTyped || "typed" in field.dataset);
    return hasCaret || unsaved.has(field);
  }

  site.on("beforeinput", ({ target: field }) => {
    if (field.name === "notes" && !unsaved.has(field)) notesBefore.set(field, field.value);
  });

  site.on("input", ({ target: field, inputType }) => {
    if (!field.form?.matches("[data-live]")) return;
    lastTyped = inputType ? field : null;
    clearTimeout(unsaved.get(field));
    const savesAtAPause = "typed" in field.dataset || PLAIN_NUMBER.test(field.value);
    unsaved.set(field, savesAtAPause ? setTimeout(save, PAUSE_MS, field) : null);
    onUnsaved();
  });

  site.on("click", ({ target }) => {
    if (target !== lastTyped) lastTyped = null;
  });

  // Typing that ends where it began makes no change event.
  site.on("focusout", ({ target: field }) => {
    if (unsaved.has(field)) save(field);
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

  return { finish, isTypingIn, hasUnsaved: () => unsaved.size > 0 };
}
