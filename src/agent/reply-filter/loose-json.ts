const MAX_DEPTH = 32;
const TOKEN = /"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\[\s\S])*'|[\w.+-]+|\S/g;
const CONSTANTS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
  ["none", null],
]);

/**
 * Parses JSON as models misspell it: Python's literals, single quotes, bare keys, trailing commas,
 * and `(key=value)` for an object. Undefined when it is broken beyond that.
 */
export function parseLooseJson(source: string): unknown {
  const tokens = source.match(TOKEN) ?? [];
  let index = 0;

  function items<Item>(closer: string, item: () => Item): Item[] {
    const found: Item[] = [];
    while (tokens[index] !== closer) {
      found.push(item());
      if (tokens[index] === ",") index++;
      else if (tokens[index] !== closer) throw new SyntaxError("Expected a comma");
    }
    index++;
    return found;
  }

  function entry(depth: number): [string, unknown] {
    const key = tokens[index++] ?? "";
    if (!/^[:=]$/.test(tokens[index++] ?? "")) throw new SyntaxError("Expected a key");
    return [isQuoted(key) ? unquote(key) : key, value(depth + 1)];
  }

  function value(depth: number): unknown {
    const token = tokens[index++];
    if (token === undefined || depth > MAX_DEPTH) throw new SyntaxError("Unfinished or too deep");
    if (token === "[") return items("]", () => value(depth + 1));
    if (token === "{") return Object.fromEntries(items("}", () => entry(depth)));
    if (token === "(") return Object.fromEntries(items(")", () => entry(depth)));
    if (isQuoted(token)) return unquote(token);
    if (CONSTANTS.has(token.toLowerCase())) return CONSTANTS.get(token.toLowerCase());
    if (Number.isFinite(Number(token))) return Number(token);
    if (/^\w+$/.test(token)) return token;
    throw new SyntaxError("Expected a value");
  }

  try {
    const parsed = value(0);
    return index === tokens.length ? parsed : undefined;
  } catch {
    return undefined;
  }
}

const isQuoted = (token: string): boolean => token.length > 1 && /^["']/.test(token);

function unquote(token: string): string {
  const body = token.slice(1, -1).replace(/\\u[\da-f]{4}|\\[\s\S]|["\p{Cc}]/giu, (found) => {
    if (/^\\(?:u....|["\\/bfnrt])$/.test(found)) return found;
    return JSON.stringify(found === "\\'" ? "'" : found).slice(1, -1);
  });
  return JSON.parse(`"${body}"`);
}
