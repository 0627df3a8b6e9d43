import { bareRequest } from "../../core/phrases.ts";

const CLAUSE_BREAK = /[,.;:!?]\s+|\s(?:and|but|so|then)\s/i;
/** "Will you forget my dog?" may as well be a worry as a request. */
const AMBIGUOUS = /\b(?:will|would) you (?!please\b|kindly\b)/i;
const ORDER =
  /^(?:actually |go ahead |i(?: want| need|'d like| would like) you to |you (?:can|should|may) |(?:please|kindly|just) )*(?:(?:forget|erase)\b|(?:delete|remove)\b.*\b(?:memory|memories|fact|note)\b)/i;

/** Whether the words tell us to forget something, rather than ask or talk about forgetting. */
export const ordersForgetting = (words: string): boolean =>
  words.split(CLAUSE_BREAK).some((clause) => !AMBIGUOUS.test(clause) && ORDER.test(bareRequest(clause)));
