// The server does not know a browser's time zone, so it leaves <time> elements empty.
const hour = new Intl.DateTimeFormat([], { timeStyle: "short" });
const day = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

export function writeTimesOfDay(within) {
  for (const element of within.querySelectorAll("time:empty")) {
    const instant = new Date(element.dateTime);
    const today = instant.toDateString() === new Date().toDateString();
    element.textContent = (today ? hour : day).format(instant);
  }
}
