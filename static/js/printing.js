// The Print button.
"use strict";

site.on("click", ({ target }) => {
  if (target.closest("[data-print]")) window.print();
});
