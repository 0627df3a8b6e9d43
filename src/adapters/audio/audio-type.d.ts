declare module "audio-type" {
  export default function audioType(bytes: Uint8Array): string | undefined;
  /** The length of the ID3 tag that opens the file, or 0. */
  export function skipId3(bytes: Uint8Array): number;
}
