// A recording comes in pieces of a few seconds, which are decoded only when seen or heard.
// That is why an hour opens as quickly as a minute.
import { fromBase64 } from "./parts.js";

const KEPT_PIECES = 24;
const LOADS_AT_ONCE = 3;

/** @typedef {{start: number, buffer: AudioBuffer, spectrogram?: HTMLCanvasElement}} Piece */
/** @typedef {(index: number) => Promise<ArrayBuffer>} ReadPiece gives the bytes of an audio file */

export class Sound {
  /** @type {Map<number, Promise<Piece>>} */
  requested = new Map();
  /** @type {Map<number, Piece>} */
  decoded = new Map();
  loading = 0;

  /**
   * @param {SoundInfo} info
   * @param {ReadPiece} read
   * @param {(error?: unknown) => void} onLoad
   */
  constructor(info, read, onLoad) {
    this.info = info;
    this.read = read;
    this.onLoad = onLoad;
    this.envelope = new Uint8Array(fromBase64(info.envelope));
  }

  /**
   * A piece if it is at hand. If not, it is asked for, unless scrolling has already asked for many.
   * @param {number} index
   */
  peek(index) {
    if (!this.requested.has(index) && this.loading < LOADS_AT_ONCE) {
      this.load(index).then(() => this.onLoad(), this.onLoad);
    }
    return this.decoded.get(index);
  }

  /** @param {number} index */
  load(index) {
    const piece = this.requested.get(index) ?? this.decode(index);
    this.requested.set(index, piece);
    for (const oldest of [...this.requested.keys()].slice(0, -KEPT_PIECES)) {
      this.requested.delete(oldest);
      this.decoded.delete(oldest);
    }
    return piece;
  }

  /**
   * @param {number} index
   * @returns {Promise<Piece>}
   */
  async decode(index) {
    const { sampleRate, pieceSeconds, margin } = this.info;
    this.loading++;
    try {
      const decoder = new OfflineAudioContext(1, 1, sampleRate);
      const buffer = await decoder.decodeAudioData(await this.read(index));
      const piece = { start: Math.max(index * pieceSeconds - margin, 0), buffer };
      this.decoded.set(index, piece);
      return piece;
    } finally {
      this.loading--;
    }
  }
}

/** Plays the pieces of a sound without gaps. */
export class Player {
  /** @type {AudioContext | undefined} */
  context;
  /**
   * While playing. `origin` is the context's time at the recording's start.
   * @type {{nodes: AudioBufferSourceNode[], origin: number, from: number, until: number} | undefined}
   */
  run;

  /** The time that is being heard, if any. */
  get time() {
    if (!this.run || !this.context) return undefined;
    const { origin, from, until } = this.run;
    return Math.max(Math.min(this.context.currentTime - origin, until), from);
  }

  /**
   * Resolves to whether it played to the end.
   * @param {Sound} sound
   * @param {number} from
   * @param {number} until
   */
  async play(sound, from, until) {
    const { sampleRate, pieceSeconds } = sound.info;
    this.stop();
    if (this.context?.sampleRate !== sampleRate) {
      this.context?.close();
      this.context = new AudioContext({ sampleRate });
    }
    const context = this.context;
    context.resume();
    /** @type {AudioBufferSourceNode[]} */
    const nodes = [];
    const run = { nodes, origin: -Infinity, from, until: from };
    this.run = run;
    let ended = Promise.resolve();
    for (let index = Math.floor(from / pieceSeconds); run.until < until; index++) {
      const piece = await sound.load(index);
      if (this.run !== run) return false;
      const time = run.until;
      run.until = Math.min((index + 1) * pieceSeconds, until);
      if (run.origin + time < context.currentTime) {
        // It is the first piece, or a late one. Whole samples keep the joints silent.
        run.origin = Math.round((context.currentTime + 0.03 - time) * sampleRate) / sampleRate;
      }
      const node = new AudioBufferSourceNode(context, { buffer: piece.buffer });
      node.connect(context.destination);
      node.start(run.origin + time, time - piece.start, run.until - time);
      run.nodes = [...run.nodes.slice(-1), node];
      const previous = ended;
      ended = new Promise((resolve) => node.addEventListener("ended", () => resolve()));
      await previous; // so that one piece is always queued behind the one that plays
    }
    await ended;
    if (this.run !== run) return false;
    this.stop();
    return true;
  }

  stop() {
    if (!this.run) return;
    for (const node of this.run.nodes) {
      node.stop();
      node.disconnect();
    }
    this.run = undefined;
    this.context?.suspend();
  }
}
