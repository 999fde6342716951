// No screen may be told who has answered a check-in or a round, so each browser puts its own
// questions away. It remembers which those were, and never the answers.
import { putAway } from "../table/hiding.js";

// A dialog has left the page by the time that its press is confirmed, so the form itself listens.
document.addEventListener("press:sent", ({ target, detail: { data } }) => {
  const isReply = data.get("press") === "safety-round.reply";
  const question = isReply ? data.get("round") : target.closest(".check-in")?.dataset.hideable;
  if (question) target.addEventListener("press:confirmed", () => putAway(question), { once: true });
});
