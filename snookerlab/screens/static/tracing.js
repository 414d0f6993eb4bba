// A picture of a real table: getting one, showing it under the balls, and marking its corners.

import { apart, bar, button, clamp, html, onDrag, pointIn, svg } from "./dom.js";
import { dialog } from "./frame.js";

const LARGEST_FILE = 30e6;
const LARGEST_SENT = 7e6; // bytes, which keeps within the 10 MiB of a message to Jupyter
const LONGEST_SIDE = 2048;
const CLOSER = 5; // times, when a corner is magnified
const SURROUND = 0.08; // of the picture, for a corner that lies outside it

async function smallEnough(file) {
  if (file.size <= LARGEST_SENT) return file;
  if (file.size > LARGEST_FILE) throw new Error(`The picture is larger than the limit of ${LARGEST_FILE / 1e6} MB.`);
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(`This browser cannot open ${file.name} to make it smaller. Use a JPEG, or a file under ${LARGEST_SENT / 1e6} MB.`);
  });
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const canvas = new OffscreenCanvas(Math.round(scale * bitmap.width), Math.round(scale * bitmap.height));
  Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.95 });
}

function cornerDialog(link) {
  const view = svg("svg", { class: "sl-photo", role: "group", "aria-label": "Picture" });
  const [photo, outline] = [svg("image"), svg("polygon", { class: "sl-line" })];
  const handles = [1, 2, 3, 4].map((n) => svg("path", { class: "sl-corner", tabindex: 0, role: "button", "aria-label": `Corner ${n}` }));
  const trouble = html("div", { class: "sl-error", role: "alert" });
  let [corners, size] = [[], [1, 1]];
  let close = null; // the corner that is magnified
  const look = (corner) => {
    close = corner;
    const whole = size.map((side) => (1 + 2 * SURROUND) * side);
    const sides = close === null ? whole : whole.map((side) => side / CLOSER);
    const middle = close === null ? size.map((side) => side / 2) : corners[close];
    view.setAttribute("viewBox", [...middle.map((value, axis) => value - sides[axis] / 2), ...sides].join(" "));
    zoom.textContent = close === null ? "Zoom in" : close < 3 ? "Next corner" : "Whole picture";
    draw();
  };
  const zoom = button("", () => look(close === null ? 0 : close < 3 ? close + 1 : null));
  const draw = () => {
    const r = Math.max(...size) / 36 / (close === null ? 1 : CLOSER / 2);
    outline.setAttribute("points", corners.join(" "));
    corners.forEach(([x, y], n) => handles[n].setAttribute("d", `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`));
  };
  const put = (n, place) => {
    corners[n] = place.map((value, axis) => clamp(value, -SURROUND * size[axis], (1 + SURROUND) * size[axis]));
    draw();
  };
  // The nearest corner moves as the finger does, so the finger need not hide it.
  onDrag(view, (event) => {
    const grabbed = pointIn(view, event);
    const gaps = corners.map((corner) => apart(corner, grabbed));
    const n = gaps.indexOf(Math.min(...gaps));
    const from = corners[n];
    handles[n].focus({ preventScroll: true });
    return { move: (now) => put(n, pointIn(view, now).map((value, axis) => value + from[axis] - grabbed[axis])) };
  });
  view.addEventListener("keydown", (event) => {
    const [n, step] = [handles.indexOf(event.target), { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key]];
    if (n < 0 || !step) return;
    put(n, corners[n].map((value, axis) => value + step[axis] * Math.max(1, size[0] / 1000)));
    event.preventDefault();
  });
  view.append(photo, outline, ...handles);
  const done = ({ error }) => (error ? (trouble.textContent = error) : node.close());
  const help = html("span", { class: "sl-prompt" }, "Drag each ring to where the noses of two cushions would meet.");
  const node = dialog("Corners", view, trouble, bar(help, zoom, button("Read the balls", () => link.ask("corners", { corners }, { done }), { class: "sl-main" })));
  node.classList.add("sl-full");
  node.show = (shown, error = "") => {
    [corners, size, trouble.textContent] = [[...shown.corners], shown.size, error];
    for (const [name, value] of Object.entries({ href: shown.photo, x: -0.5, y: -0.5, width: size[0], height: size[1] })) photo.setAttribute(name, value);
    look(null);
    node.open();
  };
  return node;
}

export class Tracing {
  // `filming` takes any film that is chosen, pasted or dropped, on a screen that reads them.
  constructor(link, cloth, root, filming = null) {
    Object.assign(this, { link, cloth, root, filming, dialog: cornerDialog(link) });
    this.tools = bar(
      button("Corners", () => this.shown && this.dialog.show(this.shown)),
      (this.turners = bar(
        button("Swap ends", () => link.ask("turn", { quarters: 2 })),
        button("Quarter turn", () => link.ask("turn", { quarters: 1 })),
      )),
      button("Put it away", () => link.ask("drop_picture")),
    );
    link.watch(["tracing"], () => this.fetch());
    const paste = (event) => {
      const ours = link.home || root.contains(document.activeElement);
      if (ours && this.takeFrom(event.clipboardData, event)) event.stopImmediatePropagation();
    };
    document.addEventListener("paste", paste, true);
    link.cleanups.push(() => document.removeEventListener("paste", paste, true));
    root.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
    root.addEventListener("drop", (event) => this.takeFrom(event.dataTransfer, event));
  }

  takeFrom({ files: [file] }, event) {
    if (!file) return false;
    event.preventDefault();
    this.send(file);
    return true;
  }

  async send(file) {
    const { link } = this;
    if (this.filming && file.type.startsWith("video/")) return this.filming.send(file);
    const reader = new FileReader();
    reader.addEventListener("load", () => {
      link.ask("read", { name: file.name, content: reader.result.split(",")[1] ?? "" }, { done: (reply) => this.answered(reply) });
      if (!link.cut) link.say({ note: "Reading the picture…" });
    });
    link.set({ mode: "setup" });
    try {
      reader.readAsDataURL(await smallEnough(file));
    } catch ({ message }) {
      link.say({ error: message });
    }
  }

  // A picture that opened but showed no table may yet be read by its corners.
  answered({ error, unread }) {
    if (unread) this.dialog.show(unread, error);
  }

  fetch() {
    const wanted = this.link.get("tracing");
    this.draw(null);
    if (wanted) this.link.post("picture", {}, { done: ({ picture }) => wanted === this.link.get("tracing") && this.draw(picture) });
  }

  draw(shown) {
    const { cloth } = this;
    this.shown = shown;
    this.tools.hidden = !shown;
    this.turners.hidden = !shown?.plan;
    this.root.classList.toggle("sl-traced", Boolean(shown?.plan));
    if (!shown?.plan) return cloth.layers.plan.replaceChildren();
    const { plan: href, margin } = shown;
    const [width, height] = [cloth.table.width + 2 * margin, cloth.table.length + 2 * margin];
    cloth.layers.plan.replaceChildren(svg("image", { href, x: -margin, y: -margin, width, height, preserveAspectRatio: "none" }));
  }

  panel() {
    const picking = (text, attributes, more, taker = this) => {
      const picker = html("input", { type: "file", hidden: "", "aria-label": text, ...attributes });
      picker.addEventListener("change", () => {
        if (picker.files.length) taker.send(picker.files[0]);
        picker.value = "";
      });
      return html("span", more, button(text, () => picker.click()), picker);
    };
    return [
      bar(
        picking("From a picture", { accept: "image/*,.heic,.heif" }, { title: "Or paste or drop one here" }),
        picking("Take a photo", { accept: "image/*", capture: "environment" }, { class: "sl-camera" }),
        this.filming && picking("From a film", { accept: "video/*,.mkv" }, { title: "Or drop one here" }, this.filming),
      ),
      this.tools,
    ];
  }
}
