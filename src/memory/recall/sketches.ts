/** 384 signs, which is what the embedding model gives. */
const WORDS = 12;
const BITS = WORDS * 32;

function signsOf(vector: ArrayLike<number>): Int32Array {
  const signs = new Int32Array(WORDS);
  for (let word = 0; word < WORDS; word++) {
    let bits = 0;
    for (let bit = 0; bit < 32; bit++) bits |= Number((vector[word * 32 + bit] ?? 0) > 0) << bit;
    signs[word] = bits;
  }
  return signs;
}

function bitsSet(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** A byte a dimension. Only a vector's direction matters, so its scale is not kept. */
export function packVector(vector: Float32Array): Uint8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE);
  return new Uint8Array(Int8Array.from(vector, (value) => Math.round((value / largest) * 127)).buffer);
}

const unpacked = (packed: Uint8Array) => new Int8Array(packed.buffer, packed.byteOffset, packed.length);

/** The cosine between a vector of length 1 and a packed one. */
export function similarity(unit: Float32Array, packed: Uint8Array): number {
  const vector = unpacked(packed);
  let dot = 0;
  let squares = 0;
  for (let index = 0; index < vector.length; index++) {
    const value = vector[index] ?? 0;
    dot += value * (unit[index] ?? 0);
    squares += value * value;
  }
  return dot / Math.sqrt(squares || 1);
}

/**
 * The signs of many vectors: 48 bytes each, and quick enough to compare with all of them on the event loop. They
 * only pick out the vectors that are worth reading from the store.
 */
export class Sketches {
  #signs = new Int32Array(WORDS * 256);
  readonly #ids: number[] = [];
  readonly #slots = new Map<number, number>();

  get size(): number {
    return this.#ids.length;
  }

  add(id: number, packed: Uint8Array): void {
    if (this.size * WORDS === this.#signs.length) {
      const larger = new Int32Array(this.#signs.length * 2);
      larger.set(this.#signs);
      this.#signs = larger;
    }
    this.#signs.set(signsOf(unpacked(packed)), this.size * WORDS);
    this.#slots.set(id, this.size);
    this.#ids.push(id);
  }

  remove(id: number): void {
    const slot = this.#slots.get(id);
    if (slot === undefined) return;
    const moved = this.#ids.pop() ?? id;
    const last = this.size * WORDS;
    this.#signs.copyWithin(slot * WORDS, last, last + WORDS).fill(0, last, last + WORDS);
    if (moved !== id) this.#ids[slot] = moved;
    this.#slots.set(moved, slot).delete(id);
  }

  /** The ids of those that share most signs with the vector, best first. */
  nearest(vector: Float32Array, count: number): number[] {
    const [wanted, signs, ids] = [signsOf(vector), this.#signs, this.#ids];
    const byDistance = Array.from({ length: BITS + 1 }, (): number[] => []);
    for (let slot = ids.length - 1; slot >= 0; slot--) {
      let distance = 0;
      for (let word = 0; word < WORDS; word++)
        distance += bitsSet((signs[slot * WORDS + word] ?? 0) ^ (wanted[word] ?? 0));
      const alike = byDistance[distance];
      if (alike && alike.length < count) alike.push(ids[slot] ?? 0);
    }
    const nearest: number[] = [];
    for (const alike of byDistance) if (nearest.length < count) nearest.push(...alike);
    return nearest.slice(0, count);
  }
}
