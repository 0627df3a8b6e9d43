import { once } from "node:events";
import { createServer } from "node:http";
import { text as readBody } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const delta = (fields, finish = null) => ({
  id: "chatcmpl-fake",
  object: "chat.completion.chunk",
  choices: [{ index: 0, delta: fields, finish_reason: finish }],
});
const words = (text = "") => (Array.isArray(text) ? text : (text.match(/\s*\S+|\s+/g) ?? []));

function* deltasOf({ reasoning, text, calls = [] }, requestNumber) {
  for (const word of words(reasoning)) yield { reasoning_content: word };
  for (const word of words(text)) yield { content: word };
  for (const [index, { name, args = {}, id = `call_${requestNumber}_${index}` }] of calls.entries()) {
    const json = typeof args === "string" ? args : JSON.stringify(args);
    yield { tool_calls: [{ index, id, type: "function", function: { name, arguments: json.slice(0, 3) } }] };
    yield { tool_calls: [{ index, function: { arguments: json.slice(3) } }] };
  }
}

/** Memory's own work asks for JSON other than a title. */
const isBackground = ({ response_format }) =>
  response_format !== undefined && !JSON.stringify(response_format).includes('"title"');

function sendWhole(response, status, body, contentType) {
  const isText = typeof body === "string";
  response.writeHead(status, { "content-type": contentType ?? (isText ? "text/plain" : "application/json") });
  response.end(isText ? body : JSON.stringify(body));
}

async function play(reply, response, requestNumber) {
  if (reply.stall === "before") return;
  if (reply.status || reply.body !== undefined) {
    const body = reply.body ?? { error: { message: reply.error ?? "The request failed." } };
    return sendWhole(response, reply.status ?? 200, body, reply.contentType);
  }
  const send = (data) => new Promise((sent) => response.write(`data: ${JSON.stringify(data)}\n\n`, sent));
  response.writeHead(200, { "content-type": "text/event-stream" });
  await send(delta({ role: "assistant" }));
  // Paced against the start, so that timer lateness does not add up.
  let dueAt = performance.now() + (reply.firstTokenMs ?? 0);
  for (const fields of deltasOf(reply, requestNumber)) {
    if (dueAt > performance.now()) await sleep(dueAt - performance.now());
    if (response.destroyed) return;
    await send(delta(fields));
    dueAt += reply.tokenMs ?? 0;
  }
  await reply.hold;
  if (reply.stall) return;
  if (reply.cut) return reply.cut === "quietly" ? response.end() : response.destroy();
  if (reply.error) await send({ error: { message: reply.error } });
  else await send(delta({}, reply.calls?.length ? "tool_calls" : "stop"));
  response.end("data: [DONE]\n\n");
}

/**
 * An OpenAI-compatible streaming server on loopback. `reply(...)` queues answers; when none is queued,
 * `fallback` answers. An answer is a string, a function of the request's body, or an object of:
 *
 * - `text`, `reasoning`: a string (sent word by word) or an array of chunks; `calls`: `[{name, args}]`
 * - `firstTokenMs`, `tokenMs`: pacing; `hold`: a promise that the end of the stream waits for
 * - after the text: `stall: true`, `error: "message"`, `cut: true` (reset) or `cut: "quietly"` (clean close)
 * - in place of a stream: `stall: "before"`, or `status` with `error`, or `body` with `contentType`
 *
 * `requests` holds `{body, headers, closed}` for each chat request; `closed` settles when its reply ends
 * or the client hangs up. `models` may be null (404) or "stall". Background requests can come at any time, so
 * they take no queued answer: `think` answers them, and `thoughts` holds them.
 */
export async function startOpenAiServer({
  fallback = "Okay.",
  think = '{"facts": []}',
  models = [{ id: "fake-model" }],
  key = "",
  basePath = "/v1",
} = {}) {
  const queue = [];
  const server = createServer(async (request, response) => {
    const raw = await readBody(request).catch(() => undefined);
    if (raw === undefined) return;
    const offered = request.headers.authorization;
    if (key && offered !== `Bearer ${key}`) {
      return sendWhole(response, 401, { error: { message: `Incorrect API key provided: ${offered}` } });
    }
    if (request.url === `${basePath}/models` && fake.models) {
      if (fake.models !== "stall") sendWhole(response, 200, { object: "list", data: fake.models });
      return;
    }
    if (request.url !== `${basePath}/chat/completions`) return sendWhole(response, 404, "404 page not found");
    const body = JSON.parse(raw);
    const closed = new Promise((resolve) => response.on("close", resolve));
    const background = isBackground(body);
    const requestNumber = (background ? fake.thoughts : fake.requests).push({
      body,
      headers: request.headers,
      closed,
    });
    const next = background ? fake.think : (queue.shift() ?? fake.fallback);
    const reply = typeof next === "function" ? await next(body) : next;
    await play(typeof reply === "string" ? { text: reply } : reply, response, requestNumber);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const fake = {
    origin,
    url: origin + basePath,
    requests: [],
    thoughts: [],
    think,
    fallback,
    models,
    reply: (...replies) => void queue.push(...replies),
    close: () =>
      new Promise((closed) => {
        server.close(closed);
        server.closeAllConnections();
      }),
  };
  return fake;
}
