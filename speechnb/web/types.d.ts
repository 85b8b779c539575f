// What Python sends to the scripts. All times are seconds on the recording's clock.

declare module "*.css" {
  const text: string;
  export default text;
}

/** Stretches of time, in columns. */
interface Intervals {
  start: number[];
  end: number[];
}

interface Words extends Intervals {
  text: string[];
  space: string[]; // what follows each word in the running text
  doubtful: number[]; // indices
  edited: number[];
}

interface Paragraph {
  first: number; // the index of its first word
  speaker: string;
  note: string;
}

interface LabelTier extends Intervals {
  kind: "labels";
  name: string;
  text: string[];
}

interface BarTier extends Intervals {
  kind: "bars";
  name: string;
  unit: string;
  value: number[];
  thickness: number[]; // pixels
  low: number;
  high: number;
}

interface TokenTier {
  kind: "tokens";
  name: string;
  frameRate: number;
  codebooks: number;
  codes: string; // [frames, codebooks] 16-bit integers, in base64
}

interface SoundInfo {
  sampleRate: number;
  seconds: number; // that can be played
  pieceSeconds: number;
  margin: number; // by which a piece overlaps its neighbours
  peak: number;
  envelope: string; // a byte for each column, in base64
  columnSeconds: number;
}

interface TimelineData {
  duration: number;
  readableScale: number; // pixels a second
  caption: string;
  sound: SoundInfo | null;
  words: Words;
  paragraphs: Paragraph[];
  soundNumber?: number; // in a widget, changes when the sound does
  play?: [number, number] | null; // what a widget plays as soon as it gets this
  tiers: (LabelTier | BarTier | TokenTier)[];
}

/** The part of the recording that is on the screen. */
interface View {
  start: number;
  end: number;
  scale: number; // pixels a second
  width: number;
}

/** One row of the timeline. */
interface Lane {
  node: HTMLElement;
  draw(view: View): void;
  /** Say what the lane holds at the playhead. */
  read?(time: number): void;
}

/** A factor, semitones and dB. */
interface Edit {
  length: number;
  pitch: number;
  loudness: number;
}

interface ReviewedSegment {
  id: string;
  number: number;
  count: number;
  text: string;
  facts: string;
  notice: string;
}

/** The synced traits of the widgets. */
interface Traits {
  timeline: TimelineData;
  editing: "" | "text" | "prosody";
  edits: Record<number, Edit>;
  can_undo: boolean;
  segment: ReviewedSegment;
  names: string[];
}

interface KernelMessage {
  reply?: string; // the id of the request that this answers
  error?: string;
}

/** The part of anywidget's model that is used here. */
interface Model {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  send(content: object, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
  on(event: string, listener: (message: KernelMessage, buffers: DataView[]) => void): void;
}

interface Widget {
  render(context: { model: Model; el: HTMLElement }): (() => void) | undefined;
}
