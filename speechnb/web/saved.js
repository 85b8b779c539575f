// A timeline that needs no kernel and no network: its data and its sound are in the page.
import { element, fromBase64 } from "./parts.js";
import { Timeline } from "./timeline.js";

/**
 * The data address in a script beside the page. A page on disk may run one, but not fetch a file.
 * @type {(path: string) => Promise<string>}
 */
const readBeside = (path) =>
  new Promise((resolve, reject) => {
    const script = element("script");
    script.onload = () => resolve(script.dataset.sound ?? "");
    script.onerror = () => reject(new Error(`This sound is in ${path}, which is not there.`));
    script.src = path;
    document.head.appendChild(script).remove();
  });

class SavedTimeline extends HTMLElement {
  connectedCallback() {
    if (this.shadowRoot) return;
    /** @type {{timeline: TimelineData, pieces: string[]}} */
    const { timeline, pieces } = JSON.parse(this.querySelector("script")?.textContent ?? "");
    // The first piece is in a plain player, for readers whose page runs no scripts.
    const addresses = [this.querySelector("audio")?.getAttribute("src") ?? "", ...pieces];
    new Timeline(this, timeline, async (index) => {
      const address = addresses[index];
      const data = address.startsWith("data:") ? address : await readBeside(address);
      return fromBase64(data.slice(data.indexOf(",") + 1));
    });
  }
}

/** @type {(tag: string) => void} */
export function define(tag) {
  if (!customElements.get(tag)) customElements.define(tag, SavedTimeline);
}
