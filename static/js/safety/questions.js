// No screen may be told who has answered a check-in or a round, so each browser puts its own
// questions away. It remembers which those were, and never the answers.
import { randomKey } from "../table/delivery.js";
import { putAway } from "../table/hiding.js";

// A dialog has left the page by the time that its press is confirmed, so the form itself listens.
document.addEventListener("press:sent", ({ target, detail: { data } }) => {
  const isReply = data.get("press") === "safety-round.reply";
  const question = isReply ? data.get("round") : target.closest(".check-in")?.dataset.hideable;
  if (question) target.addEventListener("press:confirmed", () => putAway(question), { once: true });
});

// Every answer that this page gives to one check-in goes on the same ballot, and so counts once.
const ballots = new Map();

document.addEventListener("formdata", ({ target, formData }) => {
  const question = target.closest(".check-in")?.dataset.hideable;
  if (!question) return;
  if (!ballots.has(question)) ballots.set(question, randomKey());
  formData.set("ballot", ballots.get(question));
});
