import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/protocol/common.ts";
import { createApi } from "../../src/server/http/api.ts";
import { startApp } from "../support/app.ts";

const ERROR = { detail: expect.any(String), code: expect.any(String), request_id: expect.any(String) };
const UPGRADE = {
  connection: "upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==",
};

/** `fetch` does not let its caller choose the Host header. */
function statusOf(url, headers) {
  return new Promise((resolve, reject) => {
    request(url, { headers, agent: false })
      .on("response", (response) => resolve(response.resume().statusCode))
      .on("upgrade", (response, socket) => {
        socket.destroy();
        resolve(response.statusCode);
      })
      .on("error", reject)
      .end();
  });
}

test("OpenAPI lists every route, and each that is not open refuses a stranger", async () => {
  const app = await startApp();
  const { openapi, paths } = await app.api("GET", "/api/openapi.json");
  expect(openapi).toMatch(/^3\.1/);
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, entry]) => ({ ...entry, path, method: method.toUpperCase() })),
  );
  const names = (list) => list.map(({ method, path }) => `${method} ${path}`).sort();
  const open = routes.filter(({ security }) => security.length === 0);
  expect(names(open)).toEqual(["GET /api/health", "POST /api/session"]);

  const mounted = createApi(app.companion, {}).routes.filter(({ path }) => path.startsWith("/api/"));
  expect(names(routes)).toEqual(
    names(mounted)
      .map((name) => name.replace(/:(\w+)/g, "{$1}"))
      .sort(),
  );

  for (const { method, path } of [
    ...routes.filter((route) => !open.includes(route)),
    { path: "/api/none" },
  ]) {
    const response = await fetch(app.url + path.replace(/\{\w+\}/g, "x"), { method });
    expect([path, response.status, await response.json()]).toEqual([path, 401, ERROR]);
  }
});

test.for([
  ["HTTP", "/api/memory", {}, 200],
  ["the WebSocket", "/api/socket", UPGRADE, 101],
])("%s admits only the owner, from this machine's own page", async ([, path, basics, admitted]) => {
  const { url, token } = await startApp();
  const { host, port } = new URL(url);
  const session = await fetch(`${url}/api/session`, { method: "POST", body: JSON.stringify({ token }) });
  const [cookie] = session.headers.get("set-cookie").split(";");
  const authorization = `Bearer ${token}`;
  for (const [status, headers, query = ""] of [
    [admitted, { authorization }],
    [admitted, { "x-lyko-token": token }],
    [admitted, {}, `?token=${token}`],
    [admitted, { cookie, origin: url }],
    [admitted, { authorization, host: `localhost:${port}`, origin: `http://localhost:${port}` }],
    [401, {}],
    [401, { authorization: `${authorization}x` }],
    [401, { cookie: `${cookie}x` }],
    [401, { cookie, "sec-fetch-site": "same-site" }],
    [403, { authorization, host: `rebound.example:${port}` }],
    [403, { authorization, host: `127.0.0.1.example:${port}` }],
    [403, { cookie, origin: "https://site.example" }],
    [403, { cookie, origin: "http://127.0.0.1:1" }],
    [403, { cookie, origin: `https://${host}` }],
    [403, { authorization, origin: "null" }],
  ]) {
    expect([headers, await statusOf(url + path + query, { ...basics, ...headers })]).toEqual([
      headers,
      status,
    ]);
  }
});

test("the cookie is out of a page's reach, is not the token, and ends with a random token", async () => {
  const app = await startApp({ env: { TAGALONG_TOKEN: "" } });
  const { token } = app;
  expect(token.length).toBeGreaterThan(40);
  const cookie = (await app.send("POST", "/api/session", { token })).headers.get("set-cookie");
  expect(cookie).toMatch(/; HttpOnly; SameSite=Strict/);
  expect(cookie).not.toContain(token);
  await app.restart();
  expect(await app.refusal("POST", "/api/session", { token })).toEqual({ status: 401, ...ERROR });
});

test("every reply has the strict policy, and nothing private may be cached", async () => {
  const app = await startApp();
  for (const [path, headers] of [
    ["/"],
    ["/api/chats"],
    ["/api/chats/none"],
    ["/api/chats", { authorization: "" }],
    ["/api/chats", { origin: "https://site.example" }],
  ]) {
    const { headers: given } = await app.send("GET", path, undefined, { headers });
    expect(given.get("cache-control")).toBe("no-store");
    expect(given.get("x-content-type-options")).toBe("nosniff");
    expect(given.get("access-control-allow-origin")).toBeNull();
    expect(given.get("content-security-policy")).toMatch(/default-src 'self'.*frame-ancestors 'none'/);
    expect(given.get("content-security-policy")).not.toMatch(/unsafe|\*|https?:/);
  }
  for (const path of ["/..%2f..%2fpackage.json", "/%2e%2e%5c%2e%2e%5cpackage.json", "/%E0%A4%A"])
    expect(await app.refusal("GET", path)).toEqual({ status: 404, ...ERROR });
});

test("a malformed or oversized request is refused with its cause", async () => {
  const app = await startApp();
  const deep = `{"extra":${"[".repeat(50_000)}${"]".repeat(50_000)}}`;
  const long = { messages: [{ role: "user", content: "x".repeat(LIMITS.messageChars + 1) }] };
  for (const [status, detail, ...call] of [
    [400, "not JSON", "POST", "/api/chat", "{oops"],
    [422, '"messages"', "POST", "/api/chat", {}],
    [422, '"messages.0.content"', "POST", "/api/chat", long],
    [422, '"audio"', "POST", "/api/chat/voice", {}],
    [422, '"limit"', "GET", "/api/search?q=a&limit=many"],
    [413, "nests deeper", "PUT", "/api/chats/c", deep],
    [404, "openapi.json", "PATCH", "/api/memory"],
  ]) {
    expect(await app.refusal(...call)).toEqual({ ...ERROR, status, detail: expect.stringContaining(detail) });
  }

  const headers = { authorization: `Bearer ${app.token}`, "content-length": LIMITS.requestBytes + 1 };
  const huge = request(`${app.url}/api/chat`, { method: "POST", headers }).on("error", () => {});
  huge.write("{");
  const [response] = await once(huge, "response");
  expect([response.statusCode, await json(response)]).toEqual([413, ERROR]);
  huge.destroy();
  expect(app.logs).toEqual([]);
});

test("a bad message on the WebSocket is named, and the connection goes on", async () => {
  const app = await startApp();
  const { socket, send, until } = await app.socket();
  for (const [code, data] of [
    ["bad_message", "{oops"],
    ["bad_message", '{"type":"dance"}'],
    ["bad_message", Buffer.alloc(7)],
    ["empty_message", '{"type":"say","text":" "}'],
    ["no_such_chat", '{"type":"select_chat","chat_id":"none"}'],
    ["too_large", JSON.stringify({ type: "say", text: "x".repeat(LIMITS.messageChars + 1) })],
  ]) {
    socket.send(data);
    expect((await until("problem")).code).toBe(code);
  }
  send({ type: "say", text: "Hello" });
  expect((await until("reply_text")).text).toContain("Okay");
});
