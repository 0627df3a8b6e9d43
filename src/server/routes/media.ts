import type { Media, MediaKind } from "../../core/database.ts";
import { Fault } from "../../core/fault.ts";
import { defineRoute, OK, type Route } from "../../core/route.ts";
import { ById, LIMITS, Ok } from "../../protocol/common.ts";
import type { Companion } from "../companion.ts";

/** Honours a single byte range, which a browser needs in order to seek. */
function mediaResponse({ bytes, mediaType }: Media, range: string | null): Response {
  const headers = { "content-type": mediaType, "accept-ranges": "bytes" };
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(range ?? "") ?? [];
  if (!first && !last) return new Response(bytes, { headers });
  const start = first ? Number(first) : Math.max(0, bytes.length - Number(last));
  const end = first && last ? Math.min(Number(last) + 1, bytes.length) : bytes.length;
  if (start >= end)
    return new Response(null, { status: 416, headers: { "content-range": `bytes */${bytes.length}` } });
  const span = `bytes ${start}-${end - 1}/${bytes.length}`;
  return new Response(bytes.subarray(start, end), {
    status: 206,
    headers: { ...headers, "content-range": span },
  });
}

async function uploadedBytes(request: Request): Promise<Uint8Array> {
  if (!request.headers.get("content-type")?.startsWith("multipart/")) return request.bytes();
  const form = await request.formData().catch(() => new FormData());
  return [...form.values()].find((field) => field instanceof File)?.bytes() ?? new Uint8Array();
}

export function mediaRoutes({ store: { media } }: Companion): Route[] {
  const download = (kind: MediaKind, path: string, reply: string) =>
    defineRoute({
      ...{ path, reply, method: "get" as const, summary: `Download a ${kind}`, params: ById },
      async handle({ params: { id }, request }) {
        const found = await media.get(kind, id);
        if (!found)
          throw new Fault(
            "missing",
            `no_such_${kind}`,
            `There is no ${kind} "${id}". It may have been deleted.`,
          );
        return mediaResponse(found, request.headers.get("range"));
      },
    });

  return [
    download("recording", "/api/voice/{id}", "audio/wav"),
    download("picture", "/api/pictures/{id}", "image/*"),
    defineRoute({
      method: "post",
      path: "/api/voice/{id}",
      summary: "Store a WAV recording, sent as the body or as a multipart file",
      params: ById,
      reply: Ok,
      async handle({ params, request }) {
        const bytes = await uploadedBytes(request);
        if (bytes.length === 0)
          throw new Fault("input", "empty_audio", "The recording is empty. Send a WAV file.");
        if (bytes.length > LIMITS.recordingBytes) {
          throw new Fault(
            "too_large",
            "too_large",
            `The recording is larger than ${LIMITS.recordingBytes / 2 ** 20} MB. Send a shorter one.`,
          );
        }
        await media.put("recording", params.id, { bytes, mediaType: "audio/wav" });
        return OK;
      },
    }),
    defineRoute({
      method: "delete",
      path: "/api/voice/{id}",
      summary: "Delete a recording",
      params: ById,
      reply: Ok,
      handle: ({ params }) => media.remove("recording", [params.id]).then(() => OK),
    }),
  ];
}
