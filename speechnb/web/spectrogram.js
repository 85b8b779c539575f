// The short-time Fourier transform of a piece of sound, as a picture.
import { clamp, element } from "./parts.js";

export const HOP_SECONDS = 0.008;
export const TOP_HZ = 8000;
const WINDOW_SECONDS = 0.025;
const RANGE_DB = 65;

/**
 * The fast Fourier transform, in place. The length is a power of two.
 * @param {Float32Array} real
 * @param {Float32Array} imaginary
 */
function fft(real, imaginary) {
  const size = real.length;
  for (let index = 1, reversed = 0; index < size; index++) {
    let bit = size >> 1;
    for (; reversed & bit; bit >>= 1) reversed ^= bit;
    reversed ^= bit;
    if (index < reversed) {
      [real[index], real[reversed]] = [real[reversed], real[index]];
      [imaginary[index], imaginary[reversed]] = [imaginary[reversed], imaginary[index]];
    }
  }
  for (let half = 1; half < size; half *= 2) {
    const stepCos = Math.cos(Math.PI / half);
    const stepSin = -Math.sin(Math.PI / half);
    let cos = 1;
    let sin = 0;
    for (let offset = 0; offset < half; offset++) {
      for (let even = offset; even < size; even += 2 * half) {
        const odd = even + half;
        const turnedReal = real[odd] * cos - imaginary[odd] * sin;
        const turnedImaginary = real[odd] * sin + imaginary[odd] * cos;
        real[odd] = real[even] - turnedReal;
        imaginary[odd] = imaginary[even] - turnedImaginary;
        real[even] += turnedReal;
        imaginary[even] += turnedImaginary;
      }
      [cos, sin] = [cos * stepCos - sin * stepSin, cos * stepSin + sin * stepCos];
    }
  }
}

/**
 * A column for every hop, with low frequencies at the bottom. `peak` is the recording's.
 * @type {(buffer: AudioBuffer, peak: number) => HTMLCanvasElement}
 */
export function spectrogram(buffer, peak) {
  const { sampleRate, duration } = buffer;
  const samples = buffer.getChannelData(0);
  const size = 2 ** Math.round(Math.log2(WINDOW_SECONDS * sampleRate));
  const hann = Float32Array.from({ length: size }, (_, n) => Math.sin((Math.PI * n) / size) ** 2);
  const width = Math.ceil(duration / HOP_SECONDS);
  const height = Math.floor(size * Math.min(TOP_HZ / sampleRate, 0.5));
  const image = new ImageData(width, height);
  const loudest = ((peak * size) / 24) ** 2;
  const real = new Float32Array(size);
  const imaginary = new Float32Array(size);
  for (let column = 0; column < width; column++) {
    const first = Math.round((column + 0.5) * HOP_SECONDS * sampleRate) - size / 2;
    for (let n = 0; n < size; n++) real[n] = (samples[first + n] ?? 0) * hann[n];
    fft(real, imaginary.fill(0));
    for (let bin = 0; bin < height; bin++) {
      const decibels = 10 * Math.log10((real[bin] ** 2 + imaginary[bin] ** 2) / loudest);
      const level = clamp(1 + decibels / RANGE_DB, 0, 1);
      const pixel = 4 * ((height - 1 - bin) * width + column);
      // From dark blue through purple and orange to yellow.
      image.data[pixel] = 12 + 380 * level;
      image.data[pixel + 1] = 10 + 290 * level ** 2.2;
      image.data[pixel + 2] = 40 + 90 * Math.sin(5 * level) + 130 * level ** 2;
      image.data[pixel + 3] = 255;
    }
  }
  const canvas = Object.assign(element("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
