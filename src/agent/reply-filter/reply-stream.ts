/** A parser that yields whenever it needs text that has not arrived yet. */
export type Reading<Result> = Generator<void, Result, void>;

/**
 * The reply so far, by code point. Parsers can only wait for a character, never ask how much has
 * arrived, so what they decide cannot depend on where the stream was cut.
 */
export class ReplyStream {
  position = 0;
  readonly #characters: string[] = [];
  #halfCharacter = "";
  #ended = false;

  append(text: string): void {
    const joined = this.#halfCharacter + text;
    this.#halfCharacter = /[\ud800-\udbff]/.test(joined.slice(-1)) ? joined.slice(-1) : "";
    for (const character of joined.slice(0, joined.length - this.#halfCharacter.length)) {
      this.#characters.push(character);
    }
  }

  end(): void {
    this.#ended = true;
  }

  get previous(): string {
    return this.#characters[this.position - 1] ?? "";
  }

  behind(count: number): string {
    return this.#characters.slice(Math.max(0, this.position - count), this.position).join("");
  }

  /** Empty past the end of the reply. */
  *peek(ahead = 0): Reading<string> {
    while (this.position + ahead >= this.#characters.length && !this.#ended) yield;
    return this.#characters[this.position + ahead] ?? "";
  }

  *next(): Reading<string> {
    const character = yield* this.peek();
    if (character) this.position++;
    return character;
  }

  /** Ignores case, and waits only while what has arrived still fits. */
  *sees(literal: string): Reading<boolean> {
    for (let index = 0; index < literal.length; index++) {
      if ((yield* this.peek(index)).toLowerCase() !== literal[index]?.toLowerCase()) return false;
    }
    return true;
  }

  *seesAny(literals: readonly string[]): Reading<boolean> {
    for (const literal of literals) if (yield* this.sees(literal)) return true;
    return false;
  }

  /** Moves past the first of the literals that is here, and returns it. */
  *take(...literals: readonly string[]): Reading<string | undefined> {
    for (const literal of literals) {
      if (!(yield* this.sees(literal))) continue;
      this.position += literal.length;
      return literal;
    }
    return undefined;
  }

  *takeWhile(pattern: RegExp, limit = Number.POSITIVE_INFINITY): Reading<string> {
    let taken = "";
    while (taken.length < limit) {
      const character = yield* this.peek();
      if (!character || !pattern.test(character)) break;
      taken += character;
      this.position++;
    }
    return taken;
  }

  /** Stops in front of the first of the literals, or at the end of the reply. */
  *takeUntil(literals: readonly string[]): Reading<string> {
    let taken = "";
    while ((yield* this.peek()) && !(yield* this.seesAny(literals))) taken += yield* this.next();
    return taken;
  }

  /** Runs a parser, and steps back to where it began if it finds nothing. */
  *attempt<Result>(parser: Reading<Result | undefined>): Reading<Result | undefined> {
    const start = this.position;
    const result = yield* parser;
    if (result === undefined) this.position = start;
    return result;
  }
}
