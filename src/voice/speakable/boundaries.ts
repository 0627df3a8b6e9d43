import { isEverydayWord, wordSet } from "./english-words.ts";

/** `at` is where the next piece of text begins. `undecided` asks for one more character. */
export type Boundary = { kind: "sentence" | "clause"; at: number } | "undecided" | undefined;

/** Always followed by more of the same sentence. */
const LEADING = wordSet(`mr mrs ms mx dr prof st mt ft sgt capt cpt lt col cmdr adm gen rev fr vs v e.g i.e
  cf approx lvl lv incl esp sra srta mme mlle z.b bzw ca ggf`);
const BEFORE_NUMBERS = wordSet(`no nos nr n° p pp pg vol ch chap fig pt ep ver sec art max min est jan feb
  mar apr jun jul aug sep sept oct nov dec`);
/** May end a sentence, or not. */
const TRAILING = wordSet(`etc co corp inc ltd bros jr sr dept ave blvd rd misc max min mins sec secs hr hrs
  lb lbs oz pts dmg atk def str dex avg req usw al`);
const NAMES_A_KEY = /\b(?:press|pressing|hold|hit|tap|plan|rank|tier|option|point|site|button|key)\s\S+$/i;

const SPACED_STOP = /[.!?…]/;
const UNSPACED_STOP = /[。！？｡؟۔।॥։።]/;
const UNSPACED_PAUSE = /[，、；：،؛]/;
const STOP_RUN = /[.!?…。！？｡؟۔।॥։።]+(?: \.(?![\p{L}\p{N}]))*(["'”’»)」』）]*)/uy;
const LETTER = /[\p{L}\p{M}\p{Co}]/u;
const THAI = /\p{sc=Thai}/u;

/**
 * Whether the mark at `index` ends a sentence or a clause. `eager` gives up on closing quotes and
 * repeated marks in order to decide a token sooner. `ended` says that no more text will come.
 */
export function boundaryAt(text: string, index: number, eager: boolean, ended: boolean): Boundary {
  const mark = text.charAt(index);
  const before = text.charAt(index - 1);
  const next = text.charAt(index + 1);
  const clause = { kind: "clause", at: index + 1 } as const;
  const undecided = ended ? undefined : "undecided";

  if (SPACED_STOP.test(mark) || UNSPACED_STOP.test(mark)) {
    if (SPACED_STOP.test(before) || (mark === "." && text.startsWith(". ", index - 2))) return undefined;
    const certain = UNSPACED_STOP.test(mark) || /[!?]/.test(mark);
    return eager && certain ? { kind: "sentence", at: index + 1 } : sentenceEnd(text, index, eager, ended);
  }
  if (UNSPACED_PAUSE.test(mark)) {
    if (!/\d/.test(before)) return clause;
    return next ? (/\d/.test(next) ? undefined : clause) : undecided;
  }
  if (mark === " ") {
    if (!THAI.test(before)) return undefined;
    return next ? (THAI.test(next) && next !== "ๆ" ? { kind: "clause", at: index } : undefined) : undecided;
  }
  if (!/[,;:—–-]/.test(mark)) return undefined;
  if (/[,;—]/.test(mark) && LETTER.test(before)) return clause;
  if (mark === "-" && !/[ -]/.test(before)) return undefined;
  if (!next) return undecided;
  const afterNumber = /\d ?$/.test(text.slice(Math.max(0, index - 2), index));
  if (next !== " ") {
    const isDash = mark === "—" || (mark === "-" && before === "-" && next !== ">");
    return isDash && !(afterNumber && /\d/.test(next)) ? clause : undefined;
  }
  if (!afterNumber) return clause;
  const following = text.charAt(index + 2);
  return following ? (/\d/.test(following) ? undefined : clause) : undecided;
}

function sentenceEnd(text: string, index: number, eager: boolean, ended: boolean): Boundary {
  STOP_RUN.lastIndex = index;
  const [run = "", closers = ""] = STOP_RUN.exec(text) ?? [];
  const at = index + run.length;
  const rest = text.slice(at);
  const sentence = { kind: "sentence", at } as const;
  const undecided = ended ? undefined : "undecided";
  if (!rest) return undecided;
  if (UNSPACED_STOP.test(run) || /^[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u.test(rest)) return sentence;
  const written = /[\p{L}\p{N}.°'’]*$/u.exec(text.slice(Math.max(0, index - 24), index))?.[0] ?? "";
  const word = written.toLowerCase();
  const hasInitials = /^\p{Lu}$/u.test(written) || /^(?:\p{L}{1,2}\.)+\p{L}$|^[b-hz]$/u.test(word);
  const mayBeShortened = hasInitials || [LEADING, BEFORE_NUMBERS, TRAILING].some((list) => list.has(word));
  if (!rest.startsWith(" ")) {
    // "Go left.Then rest": a forgotten space.
    if (mayBeShortened || !/^\p{Ll}{2,}$/u.test(written) || !/^\p{Lu}/u.test(rest)) return undefined;
    return rest.length < 2 ? undecided : /^.\p{Ll}/u.test(rest) ? sentence : undefined;
  }
  if (eager && (!mayBeShortened || run !== ".")) return sentence;

  const [, opening = "", nextWord = "", afterWord = ""] =
    /^ (["'“‘(¿¡]*)([\p{L}\p{N}'’]*)(.?)/u.exec(rest) ?? [];
  if (!nextWord && !afterWord) return undecided;
  const startsLower = /^\p{Ll}/u.test(nextWord);
  const dots = run.replaceAll("…", "...").replace(/[^.]/g, "").length;
  if (dots === 2 || dots === 3) {
    if (nextWord === "I" && !afterWord) return undecided;
    return startsLower || /^I(?:$|['’])/.test(nextWord) ? { kind: "clause", at } : sentence;
  }
  if (dots !== 1 || closers) return startsLower || opening === "(" ? undefined : sentence;

  const isInitial = /^\p{Lu}$/u.test(written);
  const isUnit = /^(?:ms|ft|st)$/.test(written) && /\d\w* \w+$/.test(text.slice(0, index));
  if (LEADING.has(word) && !isInitial && !isUnit && !/^[A-Z]{2,}$/.test(written)) return undefined;
  if (BEFORE_NUMBERS.has(word) && /^\d/.test(nextWord)) return undefined;
  if (TRAILING.has(word) || isUnit) return startsLower || /^\d/.test(nextWord) ? undefined : sentence;
  if (!hasInitials) return sentence;

  if (isInitial && NAMES_A_KEY.test(text.slice(0, index))) return sentence;
  if (startsLower) return undefined;
  if (!afterWord && !ended) return "undecided";
  return isEverydayWord(nextWord) && !(nextWord.length === 1 && afterWord === ".") ? sentence : undefined;
}
