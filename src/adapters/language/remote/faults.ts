import { REFUSED_PICTURE, REFUSED_TOOLS } from "../../../core/chat-model.ts";
import { codeOf, Fault, messageOf } from "../../../core/fault.ts";

/** What a server said when it failed. There is no status when it failed inside a stream. */
export class ServerError extends Error {
  readonly status: number | undefined;

  constructor(status: number | undefined, body: string) {
    super(body);
    this.status = status;
  }
}

export interface Attempt {
  address: string;
  key: string;
  model?: string;
  listedModels?: string[];
  sentPicture?: boolean;
  sentTools?: boolean;
  sentSchema?: boolean;
  /** Part of the reply has been passed on. */
  started?: boolean;
}

/** No API answers at this address, though one may at a neighbouring one. */
export const WRONG_ADDRESS = "model_server_wrong_address";
/** The same request may do without its `response_format`. */
export const REFUSED_SCHEMA = "model_refused_schema";

const MOST_QUOTED_CHARS = 200;
const MOST_NAMED_MODELS = 5;
const WEB_PAGE = /^\s*<(!doctype|html|head|body)/i;
const BAD_KEY =
  /(invalid|incorrect|missing|wrong|valid).{0,20}api.?key|api.?key.{0,20}(invalid|not valid|expired)/i;
const NO_SUCH_MODEL =
  /model.{0,120}(not found|not exist|not a valid)|(unknown|invalid|no such) model|model_not_found/i;
const OVERFLOW = /context.{0,12}(length|size|window)|too many tokens|prompt is too long/i;
const ABOUT_PICTURES = /image|vision|multi-?modal|mmproj|content.{0,30}(must|should) be a.{0,7} string/i;
const ABOUT_SCHEMAS = /response.?format|schema|structured.output|grammar|guided.(json|decoding)/i;
const ABOUT_TOOLS = /\btools?\b|tool.(choice|call|use)|function.call|--jinja/i;

const serverAt = (address: string) => `The model server at ${new URL(address).host}`;

export function notAnApi(address: string): Fault {
  const advice = `${serverAt(address)} answered with a web page or nothing at all, not as an OpenAI-compatible API. Check its address in Settings; most end in /v1.`;
  return new Fault("upstream", WRONG_ADDRESS, advice);
}

export function stalled(address: string, seconds: number): Fault {
  const advice = `${serverAt(address)} wrote nothing for ${seconds} s. Check that it is not overloaded, or allow it longer in Settings.`;
  return new Fault("upstream", "model_stalled", advice);
}

export function brokeOff(address: string): Fault {
  const advice = `${serverAt(address)} broke off before its reply was finished. Check that it is still running, and try again.`;
  return new Fault("upstream", "model_broke_off", advice);
}

/** The message in an error body, in any of the shapes that servers give it. */
function messageIn(body: unknown): string | undefined {
  if (typeof body === "string") return body;
  if (Array.isArray(body)) return messageIn(body[0]);
  if (typeof body !== "object" || body === null) return undefined;
  const { error, message, detail } = body as Record<string, unknown>;
  return messageIn(error ?? message ?? detail);
}

function wordsOf(body: string): string {
  try {
    return messageIn(JSON.parse(body)) ?? body;
  } catch {
    return WEB_PAGE.test(body) ? "" : body;
  }
}

function refusal({ status, message: body }: ServerError, attempt: Attempt): Fault {
  const { address, key, model, listedModels = [] } = attempt;
  const server = serverAt(address);
  const words = key ? wordsOf(body).replaceAll(key, "[key]") : wordsOf(body);
  const quoted = [status && `HTTP ${status}`, words.trim().slice(0, MOST_QUOTED_CHARS)]
    .filter(Boolean)
    .join(": ");
  const fault = (code: string, advice: string) => new Fault("upstream", code, advice);

  if (status === 401 || (status === 403 && !key) || BAD_KEY.test(words)) {
    // Not quoted: servers repeat part of the key.
    return fault(
      "model_bad_key",
      `${server} ${key ? "refused the API key" : "wants an API key"}. Enter a valid one in Settings.`,
    );
  }
  if (status === 402 || status === 429) {
    return fault(
      "model_limit",
      `${server} has reached a limit (${quoted}). Wait a little, or check your credit there.`,
    );
  }
  if (OVERFLOW.test(words)) {
    const advice = `This conversation is too long for the server's model (${quoted}). Start a new chat, or set the context size in Settings to the server's.`;
    return new Fault("too_large", "context_overflow", advice);
  }
  if (model && NO_SUCH_MODEL.test(words)) {
    const offer =
      listedModels.length > 0 ? ` It has ${listedModels.slice(0, MOST_NAMED_MODELS).join(", ")}.` : "";
    return fault(
      "model_unknown",
      `${server} has no model "${model}".${offer} Name one of its models in Settings.`,
    );
  }
  if (!attempt.started && attempt.sentPicture && ABOUT_PICTURES.test(words)) {
    return fault(
      REFUSED_PICTURE,
      `${server} does not take pictures (${quoted}). Choose a vision model to show it any.`,
    );
  }
  // Some servers do not say which field they dislike.
  if (
    !attempt.started &&
    attempt.sentSchema &&
    (ABOUT_SCHEMAS.test(words) || status === 400 || status === 422)
  )
    return fault(REFUSED_SCHEMA, `${server} does not take a schema for its reply (${quoted}).`);
  if (!attempt.started && attempt.sentTools && ABOUT_TOOLS.test(words)) {
    return fault(
      REFUSED_TOOLS,
      `${server} does not take tools (${quoted}). Choose a model that does to use them.`,
    );
  }
  if (status === 404 || status === 405) {
    return fault(
      WRONG_ADDRESS,
      `${server} has no such API or model (${quoted}). Check its address and the model's name in Settings.`,
    );
  }
  return fault(
    "model_failed",
    `${server} failed (${quoted}). Try again; if it repeats, look at the server's log.`,
  );
}

function innermost(error: unknown): unknown {
  return error instanceof Error && error.cause ? innermost(error.cause) : error;
}

/** Any failure of a request as a Fault. None carries its cause, in which the key could reach a log. */
export function explain(error: unknown, attempt: Attempt): Fault {
  if (error instanceof Fault) return error;
  if (error instanceof ServerError) return refusal(error, attempt);
  const cause = innermost(error);
  if (cause instanceof Fault) return cause;
  if (attempt.started || codeOf(cause) === "UND_ERR_SOCKET") return brokeOff(attempt.address);
  const reason = codeOf(cause) ?? messageOf(cause).slice(0, MOST_QUOTED_CHARS);
  const advice = `${serverAt(attempt.address)} could not be reached (${attempt.key ? reason.replaceAll(attempt.key, "[key]") : reason}). Start it, or check its address in Settings.`;
  return new Fault("upstream", "model_unreachable", advice);
}
