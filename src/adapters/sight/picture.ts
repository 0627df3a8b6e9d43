import type { Sharp } from "sharp";
import type { Picture } from "../../core/chat-model.ts";
import { Fault, messageOf } from "../../core/fault.ts";
import { LIMITS } from "../../protocol/common.ts";

/** Twice an 8K screen, and more than a phone's camera. */
const MAX_PIXELS = 70_000_000;
const FORMATS = ["png", "jpeg", "webp"];
const JPEG_MAX_SIDE = 65_500;

async function loadSharp() {
  try {
    const { default: sharp } = await import("sharp");
    // Its cache would keep screenshots in memory, and its threads would take every core.
    sharp.cache(false);
    sharp.concurrency(1);
    return sharp;
  } catch (error) {
    const cause = messageOf(error).split("\n")[0];
    throw new Fault(
      "unavailable",
      "no_pictures",
      `Pictures cannot be opened (${cause}). Install Tagalong again.`,
    );
  }
}

/** The picture as a viewer shows it. Transparency lies on a backdrop that leaves its content visible. */
export async function upright({ bytes }: Picture): Promise<Sharp> {
  const sharp = await loadSharp();
  const image = sharp(bytes, { autoOrient: true, failOn: "error", limitInputPixels: MAX_PIXELS });
  if (!(await image.metadata()).hasAlpha) return image;
  // Some screen grabbers leave the alpha channel at zero all over.
  if ((await image.clone().stats()).channels.at(-1)?.max === 0) return image.removeAlpha();
  const thumbnail = await image
    .clone()
    .resize(64, 64, { fit: "fill" })
    .toColourspace("srgb")
    .raw()
    .toBuffer();
  let brightness = 0;
  for (let at = 0; at < thumbnail.length; at += 4) {
    brightness += ((thumbnail[at + 1] ?? 0) - 128) * (thumbnail[at + 3] ?? 0);
  }
  return image.flatten({ background: brightness > 0 ? "black" : "white" });
}

/** Checks that the bytes are a whole PNG, JPEG or WebP picture of a size that can be worked on. */
export async function openPicture(bytes: Uint8Array, name: string): Promise<Picture> {
  if (bytes.length === 0) throw new Fault("input", "empty_picture", `${name} is empty. Save it again.`);
  const tooLarge = (limit: string) =>
    new Fault("too_large", "picture_too_large", `${name} is over the limit of ${limit}. Crop or shrink it.`);
  if (bytes.length > LIMITS.pictureBytes) throw tooLarge(`${LIMITS.pictureBytes / 2 ** 20} MB`);

  const sharp = await loadSharp();
  const notPicture = () =>
    new Fault(
      "input",
      "not_a_picture",
      `${name} is not a PNG, JPEG or WebP picture. Save it as one of those.`,
    );
  try {
    const image = sharp(bytes, { failOn: "error", limitInputPixels: false });
    const { format, width, height } = await image.metadata();
    if (!FORMATS.includes(format)) throw notPicture();
    if (width * height > MAX_PIXELS) throw tooLarge(`${MAX_PIXELS / 1e6} million pixels`);
    // A sound header says nothing of the rest, so it is all decoded once.
    await image.resize(8, 8, { fit: "fill" }).raw().toBuffer();
    return { bytes, mediaType: `image/${format}` };
  } catch (error) {
    if (error instanceof Fault) throw error;
    if (messageOf(error).includes("unsupported image format")) throw notPicture();
    const cause = messageOf(error).split("\n")[0]?.replace(/:\s*$/, "");
    throw new Fault("input", "bad_picture", `${name} is damaged (${cause}). Save it again.`);
  }
}

/** A JPEG without metadata, such as where a photo was taken. `quality` is from 1 to 100. */
export async function shrinkForModel(
  picture: Picture,
  { maxWidth, quality }: { maxWidth: number; quality: number },
): Promise<Picture> {
  const bytes = await (await upright(picture))
    .resize({ width: maxWidth, height: JPEG_MAX_SIDE, fit: "inside", withoutEnlargement: true })
    .jpeg({ quality })
    .toBuffer();
  return { bytes, mediaType: "image/jpeg" };
}
