// The server must not know who has answered a check-in, so each browser puts its own question
// away. It remembers which question that was, and never the answer.
const memory = `answered ${location.pathname}`;

function putAway() {
  const question = document.querySelector("[data-question]");
  if (question) question.hidden = localStorage.getItem(memory) === question.dataset.question;
}

document.addEventListener("press:confirmed", ({ target }) => {
  const question = target.closest("[data-question]");
  if (!question) return;
  localStorage.setItem(memory, question.dataset.question);
  putAway();
});

document.addEventListener("table:updated", putAway);
addEventListener("storage", putAway);
putAway();
