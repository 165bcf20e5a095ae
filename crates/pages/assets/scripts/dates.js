// Shows a date in the reader's own time zone, which the server doesn't know.

class LocalDate extends HTMLElement {
  static observedAttributes = ["data-time"];

  // The date is in a shadow root, so that redrawing the page leaves it alone.
  #shown = this.attachShadow({ mode: "open" });

  attributeChangedCallback() {
    const time = new Date(this.dataset.time ?? "");
    this.#shown.textContent = time.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  }
}

customElements.define("local-date", LocalDate);
