// Requests to a widget's Python half, which answers each with bytes or with an error.

/** @typedef {(action: string, values?: object, content?: ArrayBuffer) => Promise<ArrayBuffer>} Ask */

/** @type {(model: Model) => Ask} */
export function connect(model) {
  /** @type {Map<string | undefined, (message: KernelMessage, buffers: DataView[]) => void>} */
  const waiting = new Map();
  model.on("msg:custom", (message, buffers) => waiting.get(message.reply)?.(message, buffers));
  return (action, values = {}, content = undefined) =>
    new Promise((resolve, reject) => {
      const id = String(Math.random()); // every view of a widget hears every reply
      waiting.set(id, ({ error }, [view = new DataView(new ArrayBuffer(0))]) => {
        waiting.delete(id);
        if (error) return reject(new Error(error));
        resolve(new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice().buffer);
      });
      model.send({ id, action, values }, undefined, content ? [content] : []);
    });
}
