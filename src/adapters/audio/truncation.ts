/**
 * The decoders return whatever they could read and say nothing of the rest. These checks compare a file
 * with what its own headers promise.
 */

/** A program that writes to a pipe cannot know the length, and claims a gigabyte or more. */
const PLACEHOLDER_BYTES = 2 ** 30;
const OGG_PAGE_HEADER_BYTES = 27;

function wavIsCut(file: Buffer): boolean {
  for (let at = 12; at + 8 <= file.length; ) {
    const size = file.readUInt32LE(at + 4);
    if (file.toString("latin1", at, at + 4) === "data") {
      // Some writers count a header or a padding byte in the length.
      return size < PLACEHOLDER_BYTES && size > file.length;
    }
    at += 8 + size + (size % 2);
  }
  return true;
}

function oggIsCut(file: Buffer): boolean {
  let at = 0;
  while (file.toString("latin1", at, at + 4) === "OggS") {
    const table = at + OGG_PAGE_HEADER_BYTES;
    const body = table + (file[table - 1] ?? 0);
    at = file.subarray(table, body).reduce((end, segmentBytes) => end + segmentBytes, body);
  }
  // A later page that the walk did not reach means that there is a hole.
  return at > file.length || file.includes("OggS", at);
}

/** Only an MP3 that opens with a Xing or Info frame states its length. */
function mp3IsCut(file: Buffer): boolean {
  const tag = file.toString("latin1", 0, 48).search(/Xing|Info/);
  if (tag < 0 || tag + 16 > file.length) return false;
  const statesFramesAndBytes = (file.readUInt32BE(tag + 4) & 3) === 3;
  // Tag editors shift the count by a few bytes.
  return statesFramesAndBytes && file.readUInt32BE(tag + 12) * 0.98 > file.length;
}

/** Zero when the encoder did not know. */
const flacSamples = (file: Buffer): number => (file.length < 26 ? 0 : file.readUIntBE(21, 5) % 2 ** 36);

/** `file` starts at the audio, after any ID3 tag. */
export function isCutShort(file: Buffer, decodedSamples: number): boolean {
  switch (file.toString("latin1", 0, 4)) {
    case "RIFF":
      return wavIsCut(file);
    case "OggS":
      return oggIsCut(file);
    case "fLaC":
      return decodedSamples < flacSamples(file);
    default:
      return mp3IsCut(file);
  }
}
