// No screen may be told who has answered a check-in or a round, so each browser puts its own
// questions away. It remembers which those were, and never the answers.
const REMEMBERED = 10;
const memory = `answered ${location.pathname}`;
const answered = () => localStorage.getItem(memory)?.split(" ") ?? [];

function hideAnswered() {
  for (const question of document.querySelectorAll("[data-question]")) {
    question.hidden = answered().includes(question.dataset.question);
  }
}

function putAway(id) {
  if (!id) return;
  localStorage.setItem(memory, [id, ...answered()].slice(0, REMEMBERED).join(" "));
  hideAnswered();
}

const questionAround = (element) => element?.closest("[data-question]")?.dataset.question;

document.addEventListener("click", ({ target }) => putAway(questionAround(target.closest("[data-puts-away]"))));

document.addEventListener("press:confirmed", ({ target }) => putAway(questionAround(target)));

// A reply's dialog is gone by the time that its press is confirmed, so the form itself is asked.
document.addEventListener("press:sent", ({ target, detail: { data } }) => {
  if (data.get("press") !== "safety-round.reply") return;
  target.addEventListener("press:confirmed", () => putAway(data.get("round")), { once: true });
});

document.addEventListener("table:updated", hideAnswered);
addEventListener("storage", hideAnswered);
hideAnswered();
