import { detectAll } from "tinyld/light";
import { isEverydayWord, wordSet } from "./english-words.ts";

const SAMPLE_LENGTH = 400;

const SCRIPTS: [RegExp, (text: string) => string][] = [
  [/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/gu, (text) => (/[\p{sc=Hira}\p{sc=Kana}]/u.test(text) ? "ja" : "zh")],
  [/\p{sc=Cyrillic}/gu, (text) => (/[іїєґ]/i.test(text) ? "uk" : "ru")],
  [/\p{sc=Arabic}/gu, (text) => (/[ٹڈڑںےھہ]/.test(text) ? "ur" : /[پچژگکی]/.test(text) ? "fa" : "ar")],
  ...Object.entries({
    Hangul: "ko",
    Thai: "th",
    Devanagari: "hi",
    Greek: "el",
    Hebrew: "he",
    Bengali: "bn",
    Tamil: "ta",
    Telugu: "te",
    Georgian: "ka",
    Armenian: "hy",
  }).map(([script, code]): [RegExp, () => string] => [new RegExp(`\\p{sc=${script}}`, "gu"), () => code]),
];

/**
 * `sure` words are no English and no likely name, so one is enough. `hints` are shared with English,
 * with names ("El Dorado", "Los Santos") or with many languages, so it takes two. Earlier languages win ties.
 */
const LATIN = Object.entries<{ letters?: RegExp; sure: string; hints: string }>({
  es: {
    letters: /[¿¡]/,
    sure: `hola gracias sí bueno buena buenos buenas claro pero muy está estás qué cómo dónde aquí ahora
      tienes puedes debes necesitas izquierda derecha vamos cuidado hacia primero entonces perfecto supuesto
      siento también después puerta jefe hecho hasta tengo estoy vaya`,
    hints: "el la los las de del en un una y es que por para con no se lo tu al ve a amigo bien vale usa hay",
  },
  fr: {
    letters: /\b(?:[cjnsl]|qu)['’][aeiouéh]\p{Ll}*\b|œ/iu,
    sure: `bonjour bonsoir salut merci oui c'est vous nous avec dans très sûr d'accord allez gauche droite
      alors voici peux dois désolé désolée maintenant prends faut êtes ça d'abord parfait ouais`,
    hints: "le la les de des du un une et est je tu il à au en pas pour sur que ne va bien mon ton bon non",
  },
  de: {
    letters: /ß/,
    sure: `hallo ja das danke bitte nein nicht ich und geh gehe nach rechts ist sind guten natürlich klar kannst musst
      zuerst jetzt hier auf für eine einen dein deine genau vorsicht gerne leider sehr schön kein keine nimm`,
    hints: "der die den dem du ein zu zum zur mit im es gut links was wir sie war also alles gemacht",
  },
  pt: {
    letters: /[ãõ]/,
    sure: `olá obrigado obrigada você não vá esquerda direita muito então agora aqui tudo precisa com
      isso bom claro está cuidado vamos certo beleza pode`,
    hints: "o a os as de do da em no na um uma oi e é que para por se seu sua sim bem dia boa amigo vai",
  },
  it: {
    sure: `ciao grazie sì buongiorno buonasera certo sinistra destra sono questo questa molto devi puoi perché
      allora adesso della nella andiamo attento attenzione amico perfetto ottimo`,
    hints: "bene ecco il lo la le gli di un una e è che non per con a vai del al si tuo prima va",
  },
  nl: {
    sure: "hoi bedankt niet het een naar jij zijn goed natuurlijk moet eerst goedemorgen rechts hallo hier",
    hints: "de je ik en van is ga op met dat ja nee links voor",
  },
  pl: {
    letters: /[łąężśźń]/,
    sure: "cześć dziękuję dzień dobry się idź lewo prawo jasne dobrze teraz musisz",
    hints: "jest tak nie w na z do to i",
  },
  tr: {
    letters: /[ğış]/,
    sure: "merhaba evet hayır tamam için teşekkürler selam",
    hints: "bir ve bu sola git",
  },
  sv: { sure: "hej och är inte jag gå vänster höger", hints: "det att en till du på tack" },
  vi: { letters: /[ơưđạảấầậắếềểệịọốồộớờợụứừ]/, sure: "chào không", hints: "xin và là có" },
  id: {
    sure: "terima kasih tidak kamu selamat pergi",
    hints: "yang kiri kanan dan ke di ini itu halo",
  },
}).map(([code, { letters, sure, hints }]) => ({ code, letters, sure: wordSet(sure), hints: wordSet(hints) }));

const ENGLISH = wordSet(`of up out all one well nice great sure okay hello hi hey thanks left right north
  south east west find talk kill need want got ready back again friend welcome means said level`);

/** Hints that are English words too, and so count for half. */
const LOOKALIKES = wordSet(`a as do no on in to i is was die den war gut links also con hay ton pour non per
  van met op dan ben till tack git em os`);

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** The ISO 639-1 code of a reply's language, from as little as one word. English unless shown otherwise. */
export function detectLanguage(text: string): string {
  const sample = text.slice(0, SAMPLE_LENGTH).normalize();
  const written = sample.match(/\p{sc=Latin}+(?:['’-]\p{sc=Latin}+)*/gu) ?? [];
  const words = written.map((word) => word.toLowerCase().replace("’", "'"));
  const english = words.filter((word) => isEverydayWord(word) || ENGLISH.has(word));

  // Names in Latin letters are common in every script, so only English words count against one.
  const [script] = SCRIPTS.map(([pattern, name]) => ({ letters: count(sample, pattern), name })).sort(
    (a, b) => b.letters - a.letters,
  );
  if (script && script.letters > english.length * 4 + (words.length > 0 ? 1 : 0)) return script.name(sample);

  // A capital after the first word marks a name, which says nothing about the language around it.
  const common = words.filter((_, index) => index === 0 || /^\p{Ll}/u.test(written[index] ?? ""));
  const lowerCase = sample.replace(/\p{Lu}\p{L}*/gu, "");
  const scores = LATIN.map(({ code, letters, sure, hints }) => {
    const hinted = [...new Set(common)].filter((word) => hints.has(word));
    const likely = hinted.reduce((sum, word) => sum + (LOOKALIKES.has(word) ? 0.5 : 1), 0);
    const certain = common.filter((word) => sure.has(word)).length + (letters?.test(lowerCase) ? 1 : 0);
    const against = english.filter((word) => !hints.has(word)).length;
    return { code, score: certain * 2 + likely - against * 2 };
  });
  const top = Math.max(...scores.map(({ score }) => score));
  const leaders = scores.filter(({ score }) => score === top).map(({ code }) => code);
  if (top >= 2 && (leaders.length === 1 || words.length < 4)) return leaders[0] ?? "en";

  // Statistics mislead on a few words, so they only break ties and judge longer text with no English in it.
  const longAndForeign = common.length >= 5 && english.length * 8 <= common.length;
  if (top < 2 && !longAndForeign) return "en";
  const guesses = detectAll(common.join(" "));
  if (top >= 2) return guesses.find(({ lang }) => leaders.includes(lang))?.lang ?? leaders[0] ?? "en";
  const hasAccents = /(?![a-z])\p{Ll}/u.test(lowerCase);
  const ruledOutEnglish = common.length >= 8 && !guesses.some(({ lang }) => lang === "en");
  return hasAccents || ruledOutEnglish ? (guesses[0]?.lang ?? "en") : "en";
}
