// Surprise me. A force is hidden from the first keystroke until the answer, which patches `inert` away.
"use strict";

site.on("input", () => {
  document.getElementById("surprise").inert = true;
});
