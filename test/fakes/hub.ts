import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const gitBlobId = (bytes) => createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
const LARGE_BYTES = 1_000;

async function listen(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, origin: `http://127.0.0.1:${server.address().port}` };
}

/**
 * A model hub on loopback that redirects as Hugging Face does: large files to a second host, whose own
 * etag is not their checksum, and small ones to a relative address. `files` maps "owner/name/path" to bytes.
 *
 * `upset(path, ...mishaps)` spoils that file's next downloads, one each, with `{cutAfter}`, `{stallAfter}`
 * (in bytes), `{hold: promise}`, `{status}`, `{corrupt: true}` or `{ignoreRange: true}`.
 */
export async function startHub(files = {}) {
  const mishaps = new Map();
  const downloads = [];

  async function send(request, response, path, etag) {
    const headers = { etag: `"${etag}"`, "content-length": files[path].length };
    if (request.method === "HEAD") return response.writeHead(200, headers).end();
    const mishap = mishaps.get(path)?.shift() ?? {};
    const from = Number(/^bytes=(\d+)-$/.exec(request.headers.range ?? "")?.[1] ?? 0);
    downloads.push({ path, from });
    await mishap.hold;
    if (mishap.status) return response.writeHead(mishap.status).end();
    const start = mishap.ignoreRange ? 0 : from;
    const body = Buffer.from(files[path].subarray(start));
    if (mishap.corrupt) body[0] ^= 1;
    if (start) headers["content-range"] = `bytes ${start}-${files[path].length - 1}/${files[path].length}`;
    response.writeHead(start ? 206 : 200, { ...headers, "content-length": body.length });
    if (mishap.stallAfter !== undefined) response.write(body.subarray(0, mishap.stallAfter));
    else if (mishap.cutAfter) response.write(body.subarray(0, mishap.cutAfter), () => response.destroy());
    else response.end(body);
  }

  const storage = await listen((request, response) =>
    send(request, response, request.url.slice(1), sha256(request.url)),
  );
  const hub = await listen((request, response) => {
    const cached = /^\/api\/resolve-cache\/(.+)$/.exec(request.url)?.[1];
    if (cached) return send(request, response, cached, gitBlobId(files[cached]));
    const path = request.url.slice(1).replace(/\/resolve\/[^/]+/, "");
    const bytes = files[path];
    if (!bytes) return response.writeHead(403).end("Forbidden");
    if (bytes.length < LARGE_BYTES)
      return response.writeHead(307, { location: `/api/resolve-cache/${path}` }).end();
    const linked = { "x-linked-etag": `"${sha256(bytes)}"`, "x-linked-size": bytes.length };
    response.writeHead(302, { location: `${storage.origin}/${path}`, ...linked }).end();
  });

  return {
    url: hub.origin,
    files,
    /** `{path, from}` for each download that was asked for. */
    downloads,
    upset: (path, ...list) => void mishaps.set(path, list),
    close() {
      for (const { server } of [hub, storage]) server.close().closeAllConnections();
    },
  };
}
