// The table's page. Each module listens on the document, so pushed panels need no set-up.
import "./table/swaps.js";
import "./table/presses.js";
import "./table/composer.js";
import "./table/views.js";
import "./table/menus.js";
import "./table/focus.js";
import "./table/turns.js";
import "./table/hiding.js";
import "./table/copying.js";
import "./table/awake.js";

// htmx takes over the forms and buttons at this event. Until then they look, and are, out of reach.
document.addEventListener("DOMContentLoaded", () => (document.body.dataset.ready = ""));
