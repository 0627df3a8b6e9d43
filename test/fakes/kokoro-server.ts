import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { writePcm16 } from "../../src/protocol/audio-frames.ts";

const RATE = 24_000;

/** 200 ms of silence, half a second of tone and 700 ms of silence. */
function toneBytes() {
  const samples = new Float32Array(RATE * 1.4).map((_, index) =>
    index >= RATE * 0.2 && index < RATE * 0.7 ? 0.4 * Math.sin((2 * Math.PI * 300 * index) / RATE) : 0,
  );
  const bytes = new Uint8Array(samples.length * 2);
  writePcm16(bytes, samples);
  return bytes;
}

/**
 * Kokoro-FastAPI's speech and voice routes, on loopback. Set `fault` to "empty", "stall", "break",
 * "error" or "page" to make it misbehave, and `legacy` for the older shape of the voice list.
 */
export async function startKokoroServer({
  voices = ["af_heart", "am_adam", "bf_emma", "ef_dora", "em_alex", "jf_alpha"],
} = {}) {
  const server = createServer(async (request, response) => {
    const reply = (status, body) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    const refuse = (status, error, message) => reply(status, { detail: { error, message, type: "error" } });

    if (request.method === "GET" && request.url === "/v1/audio/voices") {
      return reply(200, { voices: fake.legacy ? voices : voices.map((id) => ({ id, name: id })) });
    }
    if (request.method !== "POST" || request.url !== "/v1/audio/speech")
      return reply(404, { detail: "Not Found" });

    const body = await json(request);
    fake.requests.push(body);
    const unknown = body.voice.split("+").find((part) => !voices.includes(part.replace(/\(.*/, "")));
    if (body.model !== "kokoro") return refuse(400, "invalid_model", `Unsupported model: ${body.model}`);
    if (unknown) return refuse(400, "validation_error", `Voice '${unknown}' not found`);
    if (body.speed < 0.25 || body.speed > 4)
      return reply(422, { detail: [{ msg: "speed is out of range" }] });
    if (body.response_format !== "pcm") return refuse(400, "validation_error", "This fake speaks only pcm");
    if (fake.fault === "error") return refuse(500, "processing_error", "out of memory");
    if (fake.fault === "page")
      return response.writeHead(200, { "content-type": "text/html" }).end("<p>Log in</p>");

    response.writeHead(200, { "content-type": "audio/pcm" });
    if (fake.fault === "empty") return response.end();
    response.on("close", () => {
      if (!response.writableEnded) fake.hangUps++;
    });
    if (fake.fault === "stall") return;
    const bytes = toneBytes();
    // An odd length, since a network chunk can end in the middle of a sample.
    response.write(bytes.subarray(0, 12_001), () => {
      if (fake.fault === "break") response.destroy();
      else response.end(bytes.subarray(12_001));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const fake = {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests: [],
    hangUps: 0,
    fault: undefined,
    legacy: false,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  return fake;
}
