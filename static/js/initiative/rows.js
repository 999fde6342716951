// A number is sent as its field is left, and the chosen rule says what it does.
function describeRule() {
  const help = document.getElementById("order-rule-help");
  if (help) help.textContent = document.getElementById("order-rule").selectedOptions[0].title;
}

const isNumber = (field) => field.matches("#order [name=number]");

document.addEventListener("change", ({ target }) => {
  if (target.id === "order-rule") describeRule();
  if (isNumber(target)) target.form.requestSubmit();
});

document.addEventListener("focusin", ({ target }) => isNumber(target) && target.select?.());

// A field that was typed in would otherwise stop following the table's number.
document.addEventListener("press:confirmed", ({ target }) => target.matches("#order .number") && target.reset());

// What was refused stays to be corrected, until the field is left.
document.addEventListener("press:refused", ({ target }) => {
  if (!target.matches("#order .number")) return;
  if (!target.contains(document.activeElement)) return target.reset();
  target.addEventListener("focusout", () => target.reset(), { once: true });
});

// The traits stay for the next fill, though other text fields are emptied once sent.
document.addEventListener("press:confirmed", ({ target, detail }) => {
  if (target.closest("#order-filling")) target.elements.pool.value = detail.data.get("pool");
});

document.addEventListener("table:updated", ({ target }) => target.id === "panel-order-rule" && describeRule());
describeRule();
