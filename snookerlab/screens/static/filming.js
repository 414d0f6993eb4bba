// A film of a real table: sending it, stepping through its strokes, and drawing what was seen.

import { pathOf } from "./cloth.js";
import { bar, button, html, same, svg } from "./dom.js";

const PART = 3e6; // bytes, which keeps within the 10 MiB of a message to Jupyter

const encoded = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(reader.result.split(",")[1] ?? ""));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsDataURL(blob);
  });

export class Filming {
  constructor(link, cloth) {
    this.link = link;
    link.watch(["film", "balls", "table"], () => {
      const { balls, paths } = link.get("film") ?? {};
      const line = ([ball, points]) => svg("path", { d: pathOf(points), class: "sl-line", stroke: cloth.table.looks[ball].colour, "data-path": ball });
      cloth.layers.filmed.replaceChildren(...(same(balls, link.get("balls")) ? Object.entries(paths).map(line) : []));
    });
  }

  // Each part waits for the reply to the last, so that a long film is never all in memory.
  async send(file) {
    const { link } = this;
    this.sending = file;
    try {
      for (let start = 0; start === 0 || start < file.size; start += PART) {
        const content = await encoded(file.slice(start, start + PART));
        if (this.sending !== file) return;
        const { error } = await new Promise((done) => link.ask("film_part", { name: file.name, size: file.size, start, content }, { done }));
        if (error) return;
      }
    } catch ({ message }) {
      link.say({ error: message });
    }
  }

  // It is shown under every tab that has room, so that each stroke can be played and analysed.
  panel() {
    const { link } = this;
    const step = (by) => link.ask("film_stroke", { index: link.get("film").index + by });
    const [back, on] = [button("‹", () => step(-1), { "aria-label": "Previous stroke" }), button("›", () => step(1), { "aria-label": "Next stroke" })];
    const which = button("", () => step(0), { title: "Set this stroke up again" });
    const close = button("", () => {
      this.sending = null;
      link.ask("drop_film");
    });
    const progress = html("span", { role: "status" });
    const [words, summary] = [html("div", { "aria-live": "polite" }), html("div")];
    const save = button("Save the frame", () => link.ask("save_film"));
    const more = html("details", {}, html("summary", {}, "The whole film"), summary, save);
    const node = html("div", { class: "sl-stack sl-film" }, bar(back, which, on, progress, close), words, more);
    link.watch(["film", "filmProgress"], () => {
      const [film, busy] = [link.get("film"), link.get("filmProgress")];
      node.hidden = !film && !busy;
      for (const part of [back, which, on, words, more]) part.hidden = !film;
      [progress.textContent, close.textContent] = [busy ?? "", busy ? "Stop" : "Close the film"];
      if (!film) return;
      [back.disabled, on.disabled] = [film.index === 0, film.index === film.count - 1];
      [which.textContent, words.textContent, summary.textContent] = [`Stroke ${film.index + 1} of ${film.count}`, film.words, film.summary];
    });
    return node;
  }
}
