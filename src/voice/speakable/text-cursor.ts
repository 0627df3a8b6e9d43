/** A parser that yields whenever it needs text that has not arrived yet. */
export type Reading<Result> = Generator<void, Result, void>;

/**
 * A place in text that is still arriving, counted in UTF-16 units. Parsers can only wait for a
 * character, never ask how much has arrived, so the way the stream was cut cannot change a decision.
 */
export class TextCursor {
  position = 0;
  /** While set, the text so far is treated as all there is. */
  ended = false;
  readonly #units: string[] = [];

  get length(): number {
    return this.#units.length;
  }

  append(text: string): void {
    for (let index = 0; index < text.length; index++) this.#units.push(text.charAt(index));
  }

  behind(count: number): string {
    return this.#units.slice(Math.max(0, this.position - count), this.position).join("");
  }

  /** The whole character that starts `ahead` units on; empty past the end. */
  *peek(ahead = 0): Reading<string> {
    const index = this.position + ahead;
    while (index >= this.#units.length && !this.ended) yield;
    const unit = this.#units[index] ?? "";
    if (unit < "\ud800" || unit > "\udbff") return unit;
    while (index + 1 >= this.#units.length && !this.ended) yield;
    const pair = unit + (this.#units[index + 1] ?? "");
    return pair.isWellFormed() ? pair : unit;
  }

  /** Ignores case, and waits only while what has arrived still fits. */
  *sees(literal: string, ahead = 0): Reading<boolean> {
    let offset = ahead;
    for (const character of literal) {
      if ((yield* this.peek(offset)).toLowerCase() !== character.toLowerCase()) return false;
      offset += character.length;
    }
    return true;
  }

  /** The characters from `ahead` on that each match, up to `limit` units. */
  *run(pattern: RegExp, ahead = 0, limit = Number.POSITIVE_INFINITY): Reading<string> {
    let run = "";
    while (run.length < limit) {
      const character = yield* this.peek(ahead + run.length);
      if (!character || !pattern.test(character)) break;
      run += character;
    }
    return run;
  }

  skip(count: number): void {
    this.position = Math.min(this.position + count, this.#units.length);
  }

  *skipWhile(pattern: RegExp): Reading<void> {
    this.skip((yield* this.run(pattern)).length);
  }

  /** False when the text ends first. */
  *skipPast(literal: string): Reading<boolean> {
    while (yield* this.peek()) {
      const found = yield* this.sees(literal);
      this.skip(found ? literal.length : 1);
      if (found) return true;
    }
    return false;
  }
}
