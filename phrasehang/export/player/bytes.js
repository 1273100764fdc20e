/** The standard algorithms that codes are made with, and that the oldest browsers lack. */

export const BASE32 = "abcdefghijklmnopqrstuvwxyz234567";
const CHECKSUM_BYTES = 4;
const SHAKE_RATE = 168;
const CODE_LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/** CRC-32, of the text in UTF-8. @param {string} text */
export function checksum(text) {
  let crc = ~0;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/** @param {number} value @param {number} width */
export function binary(value, width) {
  return width ? value.toString(2).padStart(width, "0") : "";
}

/** The last symbol is filled up with zeros. @param {string} bits */
export function base32Of(bits) {
  return bits.replace(/.{1,5}/g, (five) => BASE32[parseInt(five.padEnd(5, "0"), 2)]);
}

/** Keccak-f[1600], as in FIPS 202. @param {BigUint64Array} lanes */
function permute(lanes) {
  const rotated = (/** @type {bigint} */ lane, /** @type {number} */ by) =>
    BigInt.asUintN(64, lane << BigInt(by)) | (lane >> BigInt(64 - by));
  const five = [0, 1, 2, 3, 4];
  for (let round = 0, register = 1; round < 24; round++) {
    const parity = five.map((x) => five.reduce((sum, y) => sum ^ lanes[x + 5 * y], 0n));
    const effect = five.map((x) => parity[(x + 4) % 5] ^ rotated(parity[(x + 1) % 5], 1));
    for (let place = 0; place < 25; place++) lanes[place] ^= effect[place % 5];
    for (let step = 1, x = 1, y = 0, moving = lanes[1]; step < 25; step++) {
      [x, y] = [y, (2 * x + 3 * y) % 5];
      const arriving = rotated(moving, ((step * (step + 1)) / 2) % 64);
      [moving, lanes[x + 5 * y]] = [lanes[x + 5 * y], arriving];
    }
    for (const y of five) {
      const row = lanes.slice(5 * y, 5 * y + 5);
      for (const x of five) lanes[x + 5 * y] ^= ~row[(x + 1) % 5] & row[(x + 2) % 5];
    }
    for (let bit = 0; bit < 7; bit++) {
      if (register & 1) lanes[0] ^= 1n << BigInt(2 ** bit - 1);
      register = ((register << 1) ^ ((register >> 7) * 0x71)) & 0xff;
    }
  }
}

/** By the SHAKE-128 stream of a short seed. It is its own reverse.
 * @param {number[]} data @param {number[]} seed */
function masked(data, seed) {
  const lanes = new BigUint64Array(25);
  const state = new Uint8Array(lanes.buffer);
  state.set([...seed, 0x1f]);
  state[SHAKE_RATE - 1] = 0x80;
  return data.map((byte, place) => {
    if (place % SHAKE_RATE === 0) permute(lanes);
    return byte ^ state[place % SHAKE_RATE];
  });
}

/** A Huffman code's symbols, each by its bits after a leading 1. @param {number[]} lengths */
function huffmanCode(lengths) {
  /** @type {Map<number, number>} */
  const symbols = new Map();
  for (let length = 1, code = 2; length <= 15; length++, code *= 2) {
    lengths.forEach((its, symbol) => its === length && symbols.set(code++, symbol));
  }
  return symbols;
}

/** Reads DEFLATE, as in RFC 1951. What follows the last block is ignored. */
class Inflater {
  /** @param {number[]} data @param {number} mostBytes */
  constructor(data, mostBytes) {
    this.data = data;
    this.mostBytes = mostBytes;
    this.position = 0; // in bits
    /** @type {number[]} */
    this.output = [];
  }

  all() {
    for (let isLast = 0; !isLast;) {
      isLast = this.bits(1);
      const kind = this.bits(2);
      if (kind === 0) this.storedBlock();
      else this.codedBlock(kind === 1 ? this.fixedLengths() : this.ownLengths());
    }
    return new Uint8Array(this.output);
  }

  /** @param {number} count */
  bits(count) {
    if (this.position + count > 8 * this.data.length || this.output.length > this.mostBytes)
      throw new RangeError("the data has no end");
    let value = 0;
    for (let bit = 0; bit < count; bit++, this.position++)
      value |= ((this.data[this.position >> 3] >> (this.position & 7)) & 1) << bit;
    return value;
  }

  /** @param {Map<number, number>} code */
  symbol(code) {
    let read = 1;
    while (!code.has(read)) read = 2 * read + this.bits(1);
    return Number(code.get(read));
  }

  storedBlock() {
    this.bits(-this.position & 7);
    const [length] = [this.bits(16), this.bits(16)];
    for (let n = 0; n < length; n++) this.output.push(this.bits(8));
  }

  fixedLengths() {
    const lengthOf = (/** @type {number} */ n) => (n < 144 || n >= 280 ? 8 : n < 256 ? 9 : 7);
    return [Array.from({ length: 288 }, (_, n) => lengthOf(n)), Array(30).fill(5)];
  }

  ownLengths() {
    const [literals, distances, listed] = [this.bits(5) + 257, this.bits(5) + 1, this.bits(4) + 4];
    const ofLengths = Array(19).fill(0);
    for (const symbol of CODE_LENGTH_ORDER.slice(0, listed)) ofLengths[symbol] = this.bits(3);
    const code = huffmanCode(ofLengths);
    /** @type {number[]} */
    const lengths = [];
    while (lengths.length < literals + distances) {
      const symbol = this.symbol(code);
      if (symbol < 16) lengths.push(symbol);
      else if (symbol === 16) lengths.push(...Array(3 + this.bits(2)).fill(lengths.at(-1)));
      else lengths.push(...Array(symbol === 17 ? 3 + this.bits(3) : 11 + this.bits(7)).fill(0));
    }
    return [lengths.slice(0, literals), lengths.slice(literals)];
  }

  /** @param {number[][]} lengths of the literals' code, and of the distances' */
  codedBlock(lengths) {
    const [literals, distances] = lengths.map(huffmanCode);
    const { output } = this;
    for (let symbol; (symbol = this.symbol(literals)) !== 256;) {
      if (symbol < 256) output.push(symbol);
      else {
        const length = symbol === 285 ? 258 : 3 + this.extended(symbol - 257, 4);
        const distance = 1 + this.extended(this.symbol(distances), 2);
        for (let n = 0; n < length; n++) output.push(output[output.length - distance]);
      }
    }
  }

  /** Each group of symbols takes one more extra bit. @param {number} symbol @param {number} group */
  extended(symbol, group) {
    const extra = Math.floor(symbol / group) - 1;
    return extra < 1 ? symbol : ((group + (symbol % group)) << extra) + this.bits(extra);
  }
}

/** As Python's `sealed`, but in one DEFLATE block that is not compressed. @param {string} text */
export function sealed(text) {
  const data = new TextEncoder().encode(text);
  const seed = [24, 16, 8, 0].map((shift) => (checksum(text) >> shift) & 0xff);
  const length = [data.length, ~data.length].flatMap((n) => [n & 0xff, (n >> 8) & 0xff]);
  return [...seed, ...masked([1, ...length, ...data], seed)];
}

/** The text that a checksum and masked DEFLATE data hold. It throws if they are damaged.
 * @param {number[]} bytes */
export function unsealed(bytes, mostBytes = Infinity) {
  const seed = bytes.slice(0, CHECKSUM_BYTES);
  const data = new Inflater(masked(bytes.slice(CHECKSUM_BYTES), seed), mostBytes).all();
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(data);
  if (checksum(text) !== seed.reduce((sum, byte) => 256 * sum + byte))
    throw new RangeError("the checksum differs");
  return text;
}

/** A value that `export` wrote. @param {string} base64 */
export function exported(base64) {
  return JSON.parse(unsealed(Array.from(atob(base64), (byte) => byte.charCodeAt(0))));
}

/** @param {number} bits at most 32 */
export function randomNumber(bits) {
  return crypto.getRandomValues(new Uint32Array(1))[0] >>> (32 - bits);
}
