export { decodeRecording } from "./decode-recording.ts";
export { encodeWav } from "./encode-wav.ts";
export { resample } from "./resample.ts";
