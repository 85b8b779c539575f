// A timeline that follows a widget's model, and gets its sound from the kernel a piece at a time.
import { connect } from "./kernel.js";
import { element } from "./parts.js";
import { Timeline } from "./timeline.js";

/**
 * @param {Model} model
 * @param {HTMLElement} parent
 */
export function liveTimeline(model, parent) {
  const ask = connect(model);
  const host = parent.appendChild(element("div"));
  const timeline = new Timeline(host, model.get("timeline"), (index) => ask("piece", { index }));
  model.on("change:timeline", async () => {
    const data = model.get("timeline");
    timeline.show(data);
    const hasPlayed = data.play && host.isConnected && (await timeline.play(...data.play));
    if (hasPlayed && timeline.selected >= 0) timeline.select(timeline.selected); // to edit it again
  });
  const close = () => {
    timeline.pause();
    timeline.player.context?.close();
  };
  return { timeline, ask, close };
}
