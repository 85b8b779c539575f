// The timeline as an anywidget.
import { allowCorrections, allowReshaping, allowUndo } from "./editing.js";
import { liveTimeline } from "./live.js";

/** @type {Widget} */
export default {
  render({ model, el }) {
    const { timeline, ask, close } = liveTimeline(model, el);
    /** @type {import("./editing.js").Send} */
    const send = (action, values) => ask(action, values).catch((error) => timeline.fail(error));
    const editing = model.get("editing");
    if (editing === "text") allowCorrections(timeline, send);
    if (editing === "prosody") allowReshaping(timeline, model, send);
    if (editing) allowUndo(timeline, model, send);
    return close;
  },
};
