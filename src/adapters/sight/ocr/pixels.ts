import { Tensor } from "onnxruntime-node";
import sharp, { type Region, type Sharp } from "sharp";

/** Rows of red, green and blue bytes. */
export interface Pixels {
  data: Uint8Array;
  width: number;
  height: number;
}

export async function pixelsOf(image: Sharp): Promise<Pixels> {
  const { data, info } = await image.toColourspace("srgb").raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

/** A part of the picture, stretched to a size. */
export const stretch = ({ data, ...size }: Pixels, part: Region, width: number, height: number) =>
  pixelsOf(
    sharp(data, { raw: { ...size, channels: 3 } })
      .extract(part)
      .resize(width, height, { fit: "fill", kernel: "cubic" }),
  );

/** As PP-OCR takes it: planes of blue, green and red, from -1 to 1. Beyond the picture's edge is grey. */
export function tensorOf(pixels: Pixels, { left, top, width, height }: Region): Tensor {
  const planes = new Float32Array(3 * width * height);
  const columns = Math.min(width, pixels.width - left);
  for (let plane = 0; plane < 3; plane++) {
    for (let y = 0; y < Math.min(height, pixels.height - top); y++) {
      const from = ((top + y) * pixels.width + left) * 3 + 2 - plane;
      const to = (plane * height + y) * width;
      for (let x = 0; x < columns; x++) planes[to + x] = (pixels.data[from + x * 3] ?? 0) / 127.5 - 1;
    }
  }
  return new Tensor("float32", planes, [1, 3, height, width]);
}
