import type { ReplyPart } from "./reply-part.ts";

const SPACED_SCRIPT = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u;

/** Collects the parts, and closes the gaps that removals leave in the text. */
export class ShownText {
  #parts: ReplyPart[] = [];
  #last = "";
  #trailingNewlines = 0;
  /** A space after a word waits for what follows, so that "Hi [A:nod], you" loses it. */
  #heldSpace = false;
  /** Set from a removal until the next visible character. */
  #gap: { newlines: number } | undefined;

  get isEmpty(): boolean {
    return !this.#last;
  }

  show(character: string): void {
    const blank = /\s/.test(character);
    if (blank && !this.#last) return;
    if (this.#gap && blank) {
      if (character === "\n") {
        this.#heldSpace = false;
        if (++this.#gap.newlines > this.#trailingNewlines) this.#write("\n");
      } else if (character !== "\r" && !/\s/.test(this.#last)) this.#space();
      return;
    }
    if (this.#gap) {
      const joinsWords =
        SPACED_SCRIPT.test(character) && (SPACED_SCRIPT.test(this.#last) || /[.,!?;:]/.test(this.#last));
      this.#heldSpace = (this.#heldSpace || joinsWords) && !/[.,!?;:)]/.test(character);
      this.#gap = undefined;
    }
    if (this.#heldSpace) this.#write(" ");
    this.#heldSpace = false;
    if (character === " ") this.#space();
    else this.#write(character);
  }

  /** Notes that something was taken out here, and what it turned out to be. */
  remove(parts: readonly ReplyPart[]): void {
    this.#gap = { newlines: 0 };
    for (const part of parts) this.#add(part);
  }

  drain(): ReplyPart[] {
    const parts = this.#parts;
    this.#parts = [];
    return parts;
  }

  #space(): void {
    if (SPACED_SCRIPT.test(this.#last)) this.#heldSpace = true;
    else this.#write(" ");
  }

  #write(character: string): void {
    if (character === "\n") this.#trailingNewlines++;
    else if (/\S/.test(character)) this.#trailingNewlines = 0;
    this.#last = character;
    this.#add({ type: "text", text: character });
  }

  #add(part: ReplyPart): void {
    const last = this.#parts.at(-1);
    if (last?.type === part.type && "text" in last && "text" in part) last.text += part.text;
    else this.#parts.push(part);
  }
}
