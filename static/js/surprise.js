// Surprise me. A force is hidden from the first keystroke until the answer, which patches `inert` away.
"use strict";

site.on("input", () => {
  const force = document.getElementById("surprise");
  if (force) force.inert = true;
});
