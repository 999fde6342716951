// Unsaved text is kept in the browser at each keystroke, since a phone drops a tab without warning.
export class Draft {
  #key;
  #isAtRisk = false;

  constructor(...names) {
    this.#key = ["draft", ...names].join(" ");
  }

  read() {
    return JSON.parse(localStorage.getItem(this.#key));
  }

  keep(value) {
    try {
      localStorage.setItem(this.#key, JSON.stringify(value));
      this.#isAtRisk = false;
    } catch {
      this.#isAtRisk = true; // The browser's storage is full.
    }
  }

  forget() {
    localStorage.removeItem(this.#key);
    this.#isAtRisk = false;
  }

  askBeforeLosing() {
    addEventListener("beforeunload", (event) => this.#isAtRisk && event.preventDefault());
  }
}
